#pragma once

#include "scene/validate.hpp"
#include "world/state.hpp"

/// The bookkeeping that loading and editing share: bodies, their links, and their entries in the level's
/// grids.
namespace plumb {

/// Where each type of object is kept.
template <class Type>
struct Shelf;
template <>
struct Shelf<Item> {
    static constexpr Role role = Role::item;
    static constexpr auto authored = &Scene::items;
    static constexpr auto placed = &WorldState::items;
};
template <>
struct Shelf<Wall> {
    static constexpr Role role = Role::wall;
    static constexpr auto authored = &Scene::walls;
    static constexpr auto placed = &WorldState::walls;
};
template <>
struct Shelf<Slab> {
    static constexpr Role role = Role::slab;
    static constexpr auto authored = &Scene::slabs;
    static constexpr auto placed = &WorldState::slabs;
};
template <>
struct Shelf<Ceiling> {
    static constexpr Role role = Role::ceiling;
    static constexpr auto authored = &Scene::ceilings;
    static constexpr auto placed = &WorldState::ceilings;
};
template <>
struct Shelf<Blocks> {
    static constexpr Role role = Role::grid;
    static constexpr auto authored = &Scene::blocks;
};

inline Kind kind_of(const Item& item) {
    return item.kind;
}
inline Kind kind_of(const Wall& /*wall*/) {
    return Kind::wall;
}
inline Kind kind_of(const Slab& /*slab*/) {
    return Kind::slab;
}
inline Kind kind_of(const Ceiling& /*ceiling*/) {
    return Kind::ceiling;
}
inline Kind kind_of(const Blocks& /*blocks*/) {
    return Kind::block;
}

/// What is wrong with an object, short of its id being taken and of its parent.
template <class Type>
Fault own_fault(const WorldState& world, const Type& object) {
    if (object.id.empty()) return "has an empty id";
    if (object.level >= world.levels.size()) return "is on a level that the scene does not have";
    return fault_in(object);
}
/// What is wrong with an item's mesh, or with its size as the item scales it.
Fault mesh_fault(const WorldState& world, const Item& item);
/// What is wrong with `parent`, which may be `no_body`, as the parent that `item` names.
Fault parent_fault(const WorldState& world, const Item& item, BodyId parent);

/// Makes a body, without entering its id.
BodyId new_body(WorldState& world, Role role, Kind kind, std::uint32_t slot, std::uint32_t level);
/// Frees a body that has no links and whose id is not entered.
void free_body(WorldState& world, BodyId body);

/// Shares the shape of the item's mesh, which has no fault, with the item's slot.
void acquire_mesh(WorldState& world, std::uint32_t item_slot);
void release_mesh(WorldState& world, std::uint32_t item_slot);

/// Makes an item or an opening a child of `parent`, and enters it in a wall's intervals if it is attached
/// there.
void link(WorldState& world, BodyId body, BodyId parent);
void unlink(WorldState& world, BodyId body);
/// Makes the body of a wall's opening, enters its id and links it.
BodyId add_opening(WorldState& world, BodyId wall, std::uint32_t slot);

enum class Listing : std::uint8_t { enter, withdraw };
/// Enters a placed slab or any wall in its level's grid, or withdraws it. Other bodies are in none.
void list_on_level(WorldState& world, BodyId body, Listing listing);

/// The occupancy grids, which are built when first asked for.
Occupancy& occupancy_of(const WorldState& world);
Occupancy::Spot spot_of(const WorldState& world, BodyId body);

}  // namespace plumb
