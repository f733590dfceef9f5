#pragma once

#include "world/store/state.hpp"

/// Which slab lifts an item or carries a wall.
namespace plumb {

struct Lift {
    BodyId slab = no_body;
    double elevation = 0;  ///< Above the level's plane.
};

/// The rectangle by which a floor item finds its slab.
Quad lifting_footprint(const Item& item, const MeshShape* mesh, const Mat3& rotation);

/// The highest slab that `footprint` overlaps, unless its middle is over a hole; or the `pinned` one, if it
/// is such a slab.
Lift lift_of(const WorldState& world, std::uint32_t level, const Quad& footprint, std::string_view pinned);
Lift lift_of(const WorldState& world, const Wall& wall);

SlabElevation named(const WorldState& world, const Lift& lift);

}  // namespace plumb
