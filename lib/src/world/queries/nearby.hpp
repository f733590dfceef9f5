#pragma once

#include "index/crowding.hpp"
#include "world/store/placed_solid.hpp"

/// The broad phase: which bodies are worth a closer look.
namespace plumb {

/// Calls `visit` with each body whose bounds meet `box`, and a few more, until it returns false. Returns
/// whether none did.
template <class Visit>
bool for_bodies_near(const WorldState& world, const Bounds& box, const Visit& visit) {
    return world.tree.query(box, visit);
}

/// As `BoxTree::walk`, over the bodies and blocks that `sees`.
template <class Score, class Sees, class Visit>
void walk_things(const WorldState& world, Purpose purpose, const double& limit, const Score& score,
                 const Sees& sees, const Visit& visit) {
    world.tree_for(purpose).walk(limit, score, [&](BodyId body) {
        walk_body(world, body, limit, score, [&](const Ref& ref) {
            if (sees(ref)) visit(ref);
        });
    });
}
template <class Score, class Visit>
void walk_things(const WorldState& world, const double& limit, const Score& score, const Visit& visit) {
    walk_things(
        world, Purpose::drawn, limit, score, [](const Ref& /*ref*/) { return true; }, visit);
}

/// Calls `visit` with what a wall carries that overlaps `patch`, and with some that only touch it.
inline void for_bodies_on_wall(const WorldState& world, BodyId wall, const WallPatch& patch,
                               FunctionRef<void(BodyId)> visit) {
    if (const auto& intervals = world.walls[world.bodies[wall].slot].intervals)
        intervals->query(patch, visit);
}

/// A hair larger than `body_bounds`, and quicker.
inline Bounds rough_bounds(const WorldState& world, BodyId body) {
    return world.tree.bounds_of(body);
}

/// The bodies whose bounds overlap another's by more than `depth`, and those too thin to tell.
inline std::vector<BodyId> crowded_bodies(const WorldState& world, double depth) {
    return crowded_entries(world.tree, depth);
}

}  // namespace plumb
