#pragma once

#include "index/triangles/ray_triangle.hpp"

namespace plumb::mesh_index {

/// Touching counts, also where only rounding parts them. The box may be flat or endless.
bool triangle_meets_box(const Corners& corners, const Bounds& box);

}  // namespace plumb::mesh_index
