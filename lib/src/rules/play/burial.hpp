#pragma once

#include "rules/play/physics_bodies.hpp"

namespace plumb {

/// How something upright is caught in the colliders of a level.
struct Burial {
    BodyId collider = no_body;
    bool is_inside = false;      ///< Or else under it, with nothing below.
    std::optional<double> rise;  ///< The move up that stands it on top.
};

/// For a thing that reaches `height` up from `feet`, of which the middle must be free and over something.
/// Only layers in `mask` count, and none of the colliders at or under `own`.
std::optional<Burial> burial_of(const WorldState& world, const NodeTree& tree, const PhysicsBodies& bodies,
                                NodeId own, const Vec3& feet, double height, std::uint32_t mask);

}  // namespace plumb
