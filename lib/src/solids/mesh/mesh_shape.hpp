#pragma once

#include <memory>
#include <plumb/scene.hpp>
#include <plumb/triangle_index.hpp>

#include "base/lazy.hpp"
#include "solids/mesh/measures.hpp"
#include "solids/mesh/mesh_tree.hpp"

namespace plumb {

/// One mesh with its indexes, shared by all the items that use it. Each index is built when first asked for,
/// by whichever thread asks.
class MeshShape {
public:
    /// The mesh has no `fault_in`.
    MeshShape(std::shared_ptr<const Mesh> mesh, const IndexOptions& options)
        : mesh_(std::move(mesh)), options_(options) {
        for (const Vec3& vertex : geometry().vertices) extend(bounds_, vertex);
    }

    [[nodiscard]] const TriangleMesh& geometry() const { return mesh_->geometry; }
    [[nodiscard]] bool is_last_user() const { return mesh_.use_count() == 1; }
    [[nodiscard]] const Bounds& bounds() const { return bounds_; }
    [[nodiscard]] std::uint32_t face_of(std::uint32_t triangle) const {
        return mesh_->faces.empty() ? triangle : mesh_->faces[triangle];
    }
    [[nodiscard]] const MeshTree& tree() const {
        return tree_.get([&] { return std::make_unique<MeshTree>(geometry()); });
    }
    /// In its own frame.
    [[nodiscard]] const SurfaceArea& surface() const {
        return surface_.get([&] { return std::make_unique<SurfaceArea>(surface_area(geometry(), Mat3(1))); });
    }
    [[nodiscard]] const std::vector<Vec3>& normals() const {
        return normals_.get([&] { return std::make_unique<std::vector<Vec3>>(main_normals(geometry())); });
    }
    [[nodiscard]] const std::vector<FaceArea>& face_areas() const {
        return face_areas_.get(
            [&] { return std::make_unique<std::vector<FaceArea>>(plumb::face_areas(geometry(), tree())); });
    }
    [[nodiscard]] const TriangleIndex& ray_index() const {
        return ray_index_.get([&] {
            return TriangleIndex::build({std::shared_ptr<void>(), &geometry()}, options_);
        });
    }

private:
    std::shared_ptr<const Mesh> mesh_;
    IndexOptions options_;
    Bounds bounds_;
    Lazy<MeshTree> tree_;
    Lazy<SurfaceArea> surface_;
    Lazy<std::vector<Vec3>> normals_;
    Lazy<std::vector<FaceArea>> face_areas_;
    Lazy<TriangleIndex> ray_index_;
};

}  // namespace plumb
