#pragma once

#include "geometry/shells.hpp"
#include "index/box_tree.hpp"
#include "index/point_cloud.hpp"

namespace plumb {

/// What tests between solids need of a mesh, in its own frame: a tree of its triangles, and its inside.
class MeshTree {
public:
    /// `mesh` must outlive this.
    explicit MeshTree(const TriangleMesh& mesh);

    /// Over the triangles that have an area.
    [[nodiscard]] const BoxTree& tree() const { return tree_; }
    /// 1 if the triangle is wound out of the solid, -1 if into it, 0 if it bounds no volume.
    [[nodiscard]] int facing(std::uint32_t triangle) const { return shells_.facing[triangle]; }
    [[nodiscard]] bool has_inside() const { return has_inside_; }
    /// One vertex of each connected part.
    [[nodiscard]] const std::vector<std::uint32_t>& parts() const { return shells_.parts; }

    /// Around `dot(vertex, axis)` for all vertices. It is endless for a mesh too large to say so quickly.
    [[nodiscard]] Interval shadow(const Vec3& axis) const {
        return cloud_ ? cloud_->shadow(axis) : Interval{};
    }

    /// Whether a closed part of the mesh surrounds `point`. On the surface the answer may be either.
    [[nodiscard]] bool encloses(const Vec3& point) const;

private:
    /// How many of the shells whose triangles `counts` selects surround `point`.
    [[nodiscard]] int winding(const Vec3& point, FunctionRef<bool(std::uint32_t)> counts) const;
    void hollow_out_cavities();

    const TriangleMesh* mesh_;
    Shells shells_;
    BoxTree tree_;
    std::optional<PointCloud> cloud_;
    bool has_inside_ = false;
};

}  // namespace plumb
