#pragma once

#include "rules/analyses/node_tree.hpp"
#include "rules/analyses/surface_samples.hpp"

namespace plumb {

/// Of a node's mesh along its own axes, in metres.
inline Vec3 size_of_mesh(const NodeTree& tree, const SurfaceSamples& sampler, NodeId node) {
    const Mat3& axes = tree.frame(node).axes;
    return size_of(sampler.bounds_of(tree[node].mesh->geometry)) *
           Vec3(glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2]));
}

/// The same for the nodes that draw copies of one mesh. A plain box or sheet is a copy only at the same size,
/// and as a tile only with the same look.
using MeshLikeness = std::array<std::int64_t, 5>;

inline MeshLikeness likeness_of(const NodeTree& tree, const SurfaceSamples& sampler, NodeId node) {
    const TriangleMesh& mesh = tree[node].mesh->geometry;
    const Vec3 size = glm::round(
        (mesh.triangles.size() <= 12 ? size_of_mesh(tree, sampler, node) : size_of(sampler.bounds_of(mesh))) *
            100.0 +
        0.01);
    const auto whole = [](double length) { return static_cast<std::int64_t>(std::fmin(length, 1e18)); };
    return {std::ssize(mesh.triangles), whole(size.x), whole(size.y), whole(size.z),
            tree[node].is_generated ? static_cast<std::int64_t>(material_of(tree[node], 0).identity) : 0};
}

}  // namespace plumb
