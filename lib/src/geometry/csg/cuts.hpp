#pragma once

#include <optional>

#include "geometry/csg/brush.hpp"

/// The segments along which other brushes cross a face, and parting the face along them.
namespace plumb {

struct FaceCut {
    Vec3 from{0};
    Vec3 to{0};
    CsgPlane line;           ///< Through both, and square to the face.
    std::uint32_t node = 0;  ///< Whose brush it comes from.
};

/// Appends where `other` comes through `face`, ends on it, or stops being flush with it.
void add_cuts(const BrushFace& face, const BrushFace& other, std::uint32_t node, const CsgContext& context,
              std::vector<FaceCut>& cuts);

/// The part of a convex polygon on one side of a plane: above it if `side` is 1, and below it if -1. Corners
/// within `slack` count as on it.
std::vector<Vec3> polygon_beside(std::span<const Vec3> corners, const CsgPlane& plane, double side,
                                 double slack);
/// The same of some cuts, which stay in order. Those that run along the plane are on neither side.
std::vector<FaceCut> cuts_beside(std::span<const FaceCut> cuts, const CsgPlane& plane, double side,
                                 double slack);

/// A line across a face with clearly fewer than all the cuts on each side, if there are many and one is
/// found.
std::optional<CsgPlane> halving_line(std::span<const FaceCut> cuts, const Vec3& normal, double slack);

}  // namespace plumb
