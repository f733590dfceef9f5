#pragma once

#include "geometry/csg/patches.hpp"

namespace plumb {

/// One mesh of the patches: welded, with no T-junctions, and without the vertices that shape nothing.
TriangleMesh stitched(std::span<const CsgPatch> patches, CsgContext& context);

}  // namespace plumb
