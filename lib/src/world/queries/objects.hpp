#pragma once

#include "world/store/placed_solid.hpp"

/// What a world says about each of its objects. Rules learn of a world through this folder alone, so the
/// store is free to change how it keeps things.
namespace plumb {

/// Bodies are numbered from 0 up to this. Those that were removed have `Role::free`.
inline BodyId body_count(const WorldState& world) {
    return static_cast<BodyId>(world.bodies.size());
}
/// As a saved scene would list them.
inline std::vector<BodyId> bodies_with(const WorldState& world, Role role) {
    return world.listed(role);
}
/// `no_body` if there is none.
inline BodyId body_called(const WorldState& world, std::string_view id) {
    return world.find_body(id);
}

inline Role role_of(const WorldState& world, BodyId body) {
    return world.bodies[body].role;
}
inline Kind kind_of(const WorldState& world, BodyId body) {
    return world.bodies[body].kind;
}
inline std::uint32_t level_of(const WorldState& world, BodyId body) {
    return world.bodies[body].level;
}
inline BodyId parent_of(const WorldState& world, BodyId body) {
    return world.bodies[body].parent;
}
inline bool has_children(const WorldState& world, BodyId body) {
    return world.bodies[body].first_child != no_body;
}
template <class Visit>
void for_children_of(const WorldState& world, BodyId body, const Visit& visit) {
    for (BodyId child = world.bodies[body].first_child; child != no_body;
         child = world.bodies[child].next_sibling)
        visit(child);
}

/// Each as it was authored. The body has that role.
inline const Object& object_of(const WorldState& world, BodyId body) {
    return world.object(body);
}
inline const Item& item_of(const WorldState& world, BodyId body) {
    return world.item(body);
}
/// Of an item or a collider; else `NodeId::none`.
inline NodeId node_id_of(const WorldState& world, BodyId body) {
    const Role role = world.bodies[body].role;
    return (role == Role::item || role == Role::collider) && !world.scene.nodes.empty()
               ? world.item(body).node
               : NodeId::none;
}
/// Null if it has none.
inline const Node* node_of(const WorldState& world, BodyId body) {
    const auto index = static_cast<std::size_t>(node_id_of(world, body));
    return index < world.scene.nodes.size() ? &world.scene.nodes[index] : nullptr;
}
inline const Wall& wall_of(const WorldState& world, BodyId body) {
    return world.wall(body);
}
inline const Slab& slab_of(const WorldState& world, BodyId body) {
    return world.scene.slabs[world.bodies[body].slot];
}
inline const Opening& opening_of(const WorldState& world, BodyId body) {
    return world.opening(body);
}
inline const BlockGrid& cells_of(const WorldState& world, BodyId grid) {
    return world.grid(grid);
}

/// The scene, for what has no body: its levels, flaws, `allow` entries and unchecked objects.
inline const Scene& authored(const WorldState& world) {
    return world.scene;
}
/// The drop that counts as resting: the scene's own, unless the user has chosen one.
inline double resting_drop(const WorldState& world, const Distances& chosen) {
    const bool is_chosen = chosen.insist_on_gap || chosen.gap != Distances().gap;
    return is_chosen ? chosen.gap : world.scene.gap.value_or(chosen.gap);
}
inline bool has_meshes(const WorldState& world) {
    return !world.meshes.empty();
}
/// Whether a few of its objects may take longer to judge than a thread takes to start.
bool has_heavy_meshes(const WorldState& world);
inline bool has_static_colliders(const WorldState& world) {
    return !world.collider_tree.empty();
}
/// A bare opening has none, nor has a wall of no length.
inline bool has_solid(const WorldState& world, BodyId body, Purpose purpose = Purpose::drawn) {
    return world.tree_for(purpose).holds(body);
}
/// World Y of the ground for a body, if its level has one.
inline std::optional<double> ground_under(const WorldState& world, BodyId body) {
    return world.levels[world.bodies[body].level].ground;
}
/// From its base to its top.
inline double height_of_wall(const WorldState& world, BodyId wall) {
    return world.height_of(wall);
}

/// The wall that has this opening or to which this item is attached; `no_body` for anything else.
BodyId host_wall(const WorldState& world, BodyId body);
/// How many objects, or blocks, of each kind are on `level`, or on all.
std::map<Kind, std::size_t> count_objects(const WorldState& world, std::optional<std::uint32_t> level);
/// Where in the world an unchecked object may be; empty if nothing is known.
Bounds extent_of(const WorldState& world, const Unchecked& object);

}  // namespace plumb
