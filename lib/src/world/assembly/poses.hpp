#pragma once

#include "world/assembly/slab_election.hpp"

/// Working out where each object stands, from its own fields and from what carries it.
namespace plumb {

struct ItemPose {
    Frame frame;
    Lift lift;  ///< For a floor item.
};

/// Where `item` stands as a child of `parent`, which is already placed, or as a floor item.
ItemPose pose_of(const WorldState& world, const Item& item, const MeshShape* mesh, BodyId parent);

/// A wall's frame at a point along it: X runs on toward its end, Y up from its base, and Z out of its front.
Frame wall_frame(const WorldState& world, BodyId wall, double along);

/// Places a body, once its parent is placed and its level's grids are filled. It writes only what is the
/// body's own, so different families may be placed at once.
void place(WorldState& world, BodyId body);

/// Calls `visit` with each wall of `level` that has an end at `point`.
void for_walls_ending_at(const WorldState& world, std::uint32_t level, const Vec2& point,
                         FunctionRef<void(BodyId)> visit);

}  // namespace plumb
