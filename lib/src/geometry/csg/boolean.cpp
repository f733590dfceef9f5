#include "geometry/csg/boolean.hpp"

#include "base/parallel.hpp"
#include "geometry/csg/stitch.hpp"
#include "geometry/tolerances.hpp"

namespace plumb {
namespace {

double flush_distance_of(std::span<const CsgNode> nodes) {
    double farthest = 0;
    for (const CsgNode& node : nodes) {
        for (const Vec3& vertex : node.brush.vertices)
            farthest = std::max(farthest, largest(glm::abs(vertex)));
    }
    // A rotation written with six digits is out by this much for each metre.
    constexpr double slant = 5e-7;
    return std::min(tolerances::least_flush + slant * farthest, tolerances::most_flush);
}

}  // namespace

std::vector<TriangleMesh> csg_surface(std::span<const CsgNode> nodes, CsgJoints joints, BoxIndexer indexer) {
    constexpr std::size_t grain = 16;
    CsgContext context(flush_distance_of(nodes), indexer);
    CsgModel model{nodes, CsgTree(nodes, joints), std::vector<CsgBrush>(nodes.size()), {}};
    std::vector<Bounds> boxes(nodes.size());
    parallel_for(nodes.size(), grain, [&](std::size_t begin, std::size_t end) {
        for (std::size_t node = begin; node < end; ++node) {
            model.brushes[node] = CsgBrush(nodes[node].brush, context);
            boxes[node] = model.brushes[node].bounds;
        }
    });
    model.brushes_near = context.search_over(std::move(boxes));

    std::vector<std::vector<CsgPatch>> by_source(nodes.size());
    parallel_for(nodes.size(), grain, [&](std::size_t begin, std::size_t end) {
        for (std::size_t node = begin; node < end; ++node)
            by_source[node] = patches_from(model, static_cast<std::uint32_t>(node), context);
    });
    std::vector<std::vector<CsgPatch>> by_owner(nodes.size());
    for (std::vector<CsgPatch>& patches : by_source) {
        for (CsgPatch& patch : patches) by_owner[patch.owner].push_back(std::move(patch));
        patches = std::vector<CsgPatch>();
    }

    std::vector<TriangleMesh> parts(nodes.size());
    parallel_for(nodes.size(), grain, [&](std::size_t begin, std::size_t end) {
        for (std::size_t node = begin; node < end; ++node) parts[node] = stitched(by_owner[node], context);
    });
    return parts;
}

}  // namespace plumb
