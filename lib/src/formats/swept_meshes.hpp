#pragma once

#include <plumb/geometry.hpp>

/// Meshes that are made by sweeping an outline. They are wound outward.
namespace plumb {

/// Turns a profile of (radius, height), listed from the top down, about Y. The first side starts at `start`
/// radians from +Z toward +X.
TriangleMesh lathed(std::vector<Vec2> profile, std::uint32_t sides, double start = 0);

/// An outline in X and Y, wound either way, drawn out along Z by half of `depth` to each side.
TriangleMesh extruded_along_z(std::vector<Vec2> outline, double depth);

}  // namespace plumb
