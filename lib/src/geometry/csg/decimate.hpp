#pragma once

#include <span>

#include "geometry/csg/context.hpp"

namespace plumb {

/// Removes vertices that lie amid a flat face, or along a straight crease or border, by collapsing an edge of
/// each. `planes` has one for each triangle, and no corner strays further than `slack` from it.
void decimate_flats(TriangleMesh& mesh, std::span<const CsgPlane* const> planes, double slack);

}  // namespace plumb
