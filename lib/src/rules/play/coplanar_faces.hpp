#pragma once

#include "rules/analyses/node_tree.hpp"

namespace plumb {

/// Where opaque faces of two items lie in one plane, look the same way and would look different.
struct CoplanarOverlap {
    /// A convex piece of it.
    struct Patch {
        Vec3 middle;
        Vec3 normal;
        double area;
        Bounds bounds;
    };

    std::array<NodeId, 2> nodes;  ///< That draw them.
    std::vector<Patch> patches;
    bool is_one_material = true;  ///< Which has a texture.
};

/// Those of `least_area` or more in one plane, by their nodes.
std::vector<CoplanarOverlap> coplanar_overlaps(const NodeTree& tree, double least_area,
                                               FunctionRef<bool(BodyId)> is_placed_by_hand);

}  // namespace plumb
