#include "index/triangles/checked_mesh.hpp"

#include <fmt/format.h>

#include <plumb/runtime.hpp>

#include "base/limits.hpp"
#include "geometry/tolerances.hpp"

namespace plumb::mesh_index {
namespace {

/// The ray test multiplies three coordinates, which must not overflow.
constexpr double largest_coordinate = 1e100;

void check_vertices(const TriangleMesh& mesh) {
    for (std::size_t n = 0; n < mesh.vertices.size(); ++n) {
        const Vec3 size = glm::abs(mesh.vertices[n]);
        if (size.x <= largest_coordinate && size.y <= largest_coordinate && size.z <= largest_coordinate)
            continue;
        throw Error(fmt::format("vertex {} is not finite, or is beyond {}", n, largest_coordinate));
    }
}

Bounds checked_triangle_bounds(const TriangleMesh& mesh) {
    if (mesh.triangles.size() > limits::triangles) {
        throw Error(fmt::format("the mesh has {} triangles; the limit is {}", mesh.triangles.size(),
                                limits::triangles));
    }
    Bounds bounds;
    for (std::size_t n = 0; n < mesh.triangles.size(); ++n) {
        for (const std::uint32_t vertex : mesh.triangles[n]) {
            if (vertex >= mesh.vertices.size()) {
                throw Error(fmt::format("triangle {} names vertex {}, but the mesh has {} vertices", n,
                                        vertex, mesh.vertices.size()));
            }
            extend(bounds, mesh.vertices[vertex]);
        }
    }
    return bounds;
}

}  // namespace

CheckedMesh::CheckedMesh(std::shared_ptr<const TriangleMesh> mesh) : mesh_(std::move(mesh)) {
    if (!mesh_) throw Error("there is no mesh to index");
    check_vertices(*mesh_);
    bounds_ = checked_triangle_bounds(*mesh_);
    if (is_empty(bounds_)) return;

    // A ray may bring rounding from the frame of a distant scene, though never enough to blur a tiny mesh.
    const double from_placing = std::min(tolerances::rounding, 1e-7 * largest(size_of(bounds_)));
    own_slack_ = from_placing + largest(glm::max(-bounds_.min, bounds_.max)) * relative_slack;
}

}  // namespace plumb::mesh_index
