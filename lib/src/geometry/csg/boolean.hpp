#pragma once

#include "geometry/csg/context.hpp"
#include "geometry/csg/tree.hpp"

namespace plumb {

/// The surface of a tree's solid, in a part for each node. A face belongs to the adding brush whose volume is
/// behind it, or to the first of them. Faces that single precision
/// leaves nearly flush are flush, but see `exact_normals`. Coordinates are within `limits::coordinate`.
/// Throws `Error` past `limits::csg_steps`.
std::vector<TriangleMesh> csg_surface(std::span<const CsgNode> nodes, CsgJoints joints, BoxIndexer indexer);

}  // namespace plumb
