#pragma once

#include <cstdint>
#include <memory>

#include "geometry/bounds.hpp"
#include "index/triangles/ray_triangle.hpp"

namespace plumb::mesh_index {

/// A mesh that is fit to index, and the measures of it that every index needs.
class CheckedMesh {
public:
    /// Throws `Error` if a triangle names no vertex or a vertex is not finite.
    explicit CheckedMesh(std::shared_ptr<const TriangleMesh> mesh);

    [[nodiscard]] const TriangleMesh& data() const { return *mesh_; }
    [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(mesh_->triangles.size()); }
    /// Around the triangles; a vertex that none uses does not count.
    [[nodiscard]] const Bounds& bounds() const { return bounds_; }

    [[nodiscard]] Corners corners(std::uint32_t triangle) const {
        const auto& [a, b, c] = mesh_->triangles[triangle];
        return {mesh_->vertices[a], mesh_->vertices[b], mesh_->vertices[c]};
    }
    [[nodiscard]] Bounds bounds_of(std::uint32_t triangle) const {
        const auto [a, b, c] = corners(triangle);
        return {glm::min(glm::min(a, b), c), glm::max(glm::max(a, b), c)};
    }

    /// What rounding may have moved the mesh by, against a ray whose origin has coordinates this large.
    [[nodiscard]] double slack(double magnitude) const { return own_slack_ + magnitude * relative_slack; }
    static constexpr double relative_slack = 0x1p-49;  ///< Eight units in the last place of a double.

private:
    std::shared_ptr<const TriangleMesh> mesh_;
    Bounds bounds_;
    double own_slack_ = 0;
};

}  // namespace plumb::mesh_index
