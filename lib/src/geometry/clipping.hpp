#pragma once

#include <optional>
#include <vector>

#include "geometry/convex.hpp"

/// The parts of lines and faces that lie within a convex piece.
namespace plumb {

struct LineSpan {
    Interval within;    ///< In lengths of the line's direction.
    Vec3 entry_normal;  ///< Of the faces where it goes in and out; of any length, and pointing either way.
    Vec3 exit_normal;
};

/// Where a line runs through `piece`. One that passes within `slack` of an edge or along a face counts.
std::optional<LineSpan> clip_line(const Convex& piece, const Vec3& origin, const Vec3& direction,
                                  double slack);

/// Appends the corners of what `a` and `b` have in common, some more than once.
void common_corners(const Convex& a, const Convex& b, std::vector<Vec3>& corners);

/// A point amid what `a` and `b` have in common, if they meet.
std::optional<Vec3> common_point(const Convex& a, const Convex& b);

}  // namespace plumb
