#pragma once

#include <vector>

#include "solids/solid.hpp"

namespace plumb {

/// Finds overlaps that no single pair of pieces shows and no inside can: a mesh that passes through a sheet
/// along a loop of its edges or with triangles finer than the tolerance, and open meshes whose faces line up.
/// A sheet is a triangle of an open mesh, or a piece no thicker than twice the tolerance, such as a ceiling.
class OpenCrossings {
public:
    OpenCrossings(const Solid& a, const Solid& b, double tolerance);

    /// Takes note of two pieces that touch, and returns a point where the solids overlap if that shows one.
    std::optional<Vec3> add(const Piece& first, const Piece& second);

private:
    struct Sheet {
        const Solid& solid;
        const Convex& piece;
        Vec3 normal;  ///< Of unit length.
    };
    /// A plane in which both solids have a face.
    struct SharedPlane {
        Vec3 normal;
        Vec3 point;
    };

    [[nodiscard]] std::optional<Vec3> sheet_normal(const Piece& piece) const;
    std::optional<Vec3> passage_through(const Solid& solid, const Piece& piece, const Solid& mesh,
                                        const Piece& triangle);
    [[nodiscard]] bool reaches(const Solid& mesh, const Sheet& sheet, const Vec3& contact,
                               double height) const;
    [[nodiscard]] bool is_amid(const Sheet& sheet, const Vec3& point) const;
    std::optional<Vec3> alignment(const Piece& first, const Piece& second);

    const Solid& a_;
    const Solid& b_;
    double tolerance_;
    std::vector<Vec3> tried_;  ///< The middles of the sheets already looked at.
    std::vector<SharedPlane> shared_planes_;
};

}  // namespace plumb
