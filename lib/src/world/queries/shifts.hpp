#pragma once

#include "world/store/placed_solid.hpp"

/// What a move in the world would mean to one body.
namespace plumb {

/// The slab that lifts a floor item or carries a wall; `no_body` if there is none.
inline BodyId carrying_slab(const WorldState& world, BodyId body) {
    return world.bodies[body].slab;
}
/// The one that would lift a floor item after `move`.
BodyId slab_after_move(const WorldState& world, BodyId item, const Vec3& move);

/// What to add to an item's `position` to move it so. For an opening: to its offset and its sill.
Vec3 move_in_own_frame(const WorldState& world, BodyId body, const Vec3& move);

}  // namespace plumb
