#pragma once

#include <optional>

#include "index/box_tree.hpp"
#include "index/point_cloud.hpp"
#include "solids/mesh/shells.hpp"

namespace plumb {

/// Whether a triangle is too thin to have a plane, which makes it no part of a surface.
bool is_sliver(const TriangleMesh& mesh, std::uint32_t triangle);

/// What tests between solids need of a mesh, in its own frame: a tree of its triangles, and its inside.
/// What is inside depends on the mesh's size and on which way is up, so those questions take its `axes`.
class MeshTree {
public:
    /// `mesh` must outlive this.
    explicit MeshTree(const TriangleMesh& mesh);

    /// Over the triangles that have an area.
    [[nodiscard]] const BoxTree& tree() const { return tree_; }
    /// The other triangles, and a tree over their places in that list.
    [[nodiscard]] const std::vector<std::uint32_t>& slivers() const { return slivers_; }
    [[nodiscard]] const BoxTree& sliver_tree() const { return sliver_tree_; }
    [[nodiscard]] const Shells& shells() const { return shells_; }
    /// Over `Shells::lids`.
    [[nodiscard]] const BoxTree& lids() const { return lids_; }

    /// 1 if the shell, which may be `Shell::none`, is solid; -1 if it is a cavity in one that is; else 0.
    [[nodiscard]] int filling(std::uint32_t shell, const Mat3& axes) const {
        if (shell == Shell::none) return 0;
        const Shell& own = shells_.shells[shell];
        if (own.lies_in != Shell::none && filling(own.lies_in, axes) > 0) return -1;
        return own.openness.empty() || is_solid(own, axes) ? 1 : 0;
    }
    /// 1 if the triangle is wound out of the solid, -1 if into it, 0 if it bounds no volume.
    [[nodiscard]] int facing(std::uint32_t triangle, const Mat3& axes) const {
        return shells_.facing[triangle] * filling(shells_.shell_of[triangle], axes);
    }
    [[nodiscard]] bool has_inside(const Mat3& axes) const;
    /// Whether some faces may lie within it, as where two of its parts overlap.
    [[nodiscard]] bool has_inner_faces() const {
        return shells_.shells.size() > 1 ||
               (!shells_.shells.empty() && !shells_.shells[0].loose_edges.empty());
    }
    /// Whether `point` is in a solid part of the mesh. On the surface the answer may be either.
    [[nodiscard]] bool encloses(const Vec3& point, const Mat3& axes) const;

    /// Around `dot(vertex, axis)` for all vertices. It is endless for a mesh too large to say so quickly.
    [[nodiscard]] Interval projection(const Vec3& axis) const {
        return cloud_ ? cloud_->projection(axis) : Interval{};
    }
    /// The same for any mesh, good to a few millionths of its size. It is empty for a large one with no
    /// faces.
    [[nodiscard]] Interval extent(const Vec3& axis) const;

private:
    [[nodiscard]] double lowest_along(const Vec3& up) const;
    [[nodiscard]] bool surrounds(std::uint32_t shell, const Vec3& point) const;
    void find_cavities();

    const TriangleMesh* mesh_;
    Shells shells_;
    BoxTree tree_;
    BoxTree lids_;
    BoxTree shell_bounds_;
    std::vector<std::uint32_t> slivers_;
    BoxTree sliver_tree_;
    std::optional<PointCloud> cloud_;
};

}  // namespace plumb
