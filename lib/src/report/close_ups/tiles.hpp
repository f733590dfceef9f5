#pragma once

#include <memory>
#include <string>

#include "base/function_ref.hpp"
#include "geometry/bounds.hpp"

namespace plumb {

/// Fills `thin` with about `triangles` of a mesh's triangles, in its own frame, and returns about how far
/// that moves its surface once it is stretched by `scale`.
double thin_out(const TriangleMesh& mesh, const Vec3& scale, std::size_t triangles, TriangleMesh& thin);

/// A mesh cut into patches of neighbouring triangles, so that a page need hold only those near a finding.
/// It is cut only where it is asked about.
class TiledMesh {
public:
    struct Tile {
        std::size_t begin = 0;
        std::size_t end = 0;
        Bounds bounds;
        std::array<std::unique_ptr<Tile>, 2> halves;
    };

    /// `mesh` must outlive it. `scale` is the most by which each of its axes is stretched in the world.
    TiledMesh(const TriangleMesh& mesh, const Vec3& scale);

    /// Calls `visit` with each tile that meets `box`, which is in the mesh's own frame.
    void for_tiles_near(const Bounds& box, FunctionRef<void(const Tile&)> visit);

    /// Vertices are written as whole numbers of steps from the middle, in the mesh's own frame. All tiles
    /// share these, so they meet without cracks.
    [[nodiscard]] Vec3 middle() const { return is_empty(root_.bounds) ? Vec3(0) : middle_of(root_.bounds); }
    [[nodiscard]] const Vec3& step() const { return step_; }

    /// The tile's corners in turn, for `decodeTile` in page/solids.js. Each is how many vertices back it was
    /// first written, or 0 and then its X, Y and Z less those of the last vertex. A number is zigzag coded,
    /// and written five bits to a letter of base 64, lowest first, with 32 added to all but the last.
    [[nodiscard]] std::string encoded(const Tile& tile) const;

private:
    [[nodiscard]] Tile tile_of(std::size_t begin, std::size_t end) const;
    void walk(Tile& tile, const Bounds& box, FunctionRef<void(const Tile&)> visit);

    const TriangleMesh& mesh_;
    std::vector<std::uint32_t> order_;  ///< Of the triangles. Each tile has a stretch of it.
    Tile root_;
    Vec3 step_{1};
};

}  // namespace plumb
