#pragma once

#include "world/store/state.hpp"

/// Making and freeing bodies, and the mesh shapes that they share.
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

/// Makes a body, without entering its id.
BodyId new_body(WorldState& world, Role role, Kind kind, std::uint32_t slot, std::uint32_t level);
/// Frees a body that has no links and whose id is not entered.
void free_body(WorldState& world, BodyId body);

/// Shares the shape of the item's mesh, which has no fault, with the item's slot.
void acquire_mesh(WorldState& world, std::uint32_t item_slot, ShapeCache* shapes = nullptr,
                  Role role = Role::item);
void release_mesh(WorldState& world, std::uint32_t item_slot);

}  // namespace plumb
