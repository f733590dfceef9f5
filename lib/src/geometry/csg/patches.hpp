#pragma once

#include "geometry/csg/brush.hpp"
#include "geometry/csg/tree.hpp"

namespace plumb {

/// A convex piece of the surface of a tree's solid.
struct CsgPatch {
    std::vector<Vec3> corners;  ///< Counter-clockwise.
    CsgPlane plane;
    std::uint32_t owner = 0;
    bool is_intact = false;  ///< It is a whole face of its owner's brush.
};

/// A tree, with a brush for each of its nodes.
struct CsgModel {
    std::span<const CsgNode> nodes;
    CsgTree tree;
    std::vector<CsgBrush> brushes;
    BoxSearch brushes_near;
};

/// What the faces of one node's brush give to the surface. Each face is parted along the other brushes, and a
/// piece stays if the solid differs on its two sides: boundary evaluation, as in Requicha and Voelcker,
/// "Boolean operations in solid modeling". Of faces that coincide, one stays.
std::vector<CsgPatch> patches_from(const CsgModel& model, std::uint32_t node, CsgContext& context);

}  // namespace plumb
