#pragma once

#include "geometry/polygon.hpp"

/// Where a disc can go among convex obstacles in the plan. Its centre keeps out of the obstacles grown by its
/// radius, as in Lozano-Pérez, "Spatial planning: a configuration space approach".
namespace plumb {

/// A connected part of the plan.
struct PlanPatch {
    std::vector<Ring> rings;  ///< Its outline, and then its holes.
    Rect rect;

    [[nodiscard]] bool holds(const Vec2& point) const;
    /// 0 within it.
    [[nodiscard]] double distance_to(const Vec2& point) const;
    /// A point that is well inside it.
    [[nodiscard]] Vec2 inner_point() const;
    /// The stretches of a segment that lie in it, as fractions of its length.
    [[nodiscard]] std::vector<Interval> stretches_of(const Vec2& from, const Vec2& to) const;
};

/// How obstacles are grown. Mitred corners take several times less work, and reach up to √2 radii.
enum class GrownCorners : std::uint8_t { round, mitred };

/// The parts of `domain` that are farther than `radius` from all `obstacles`. The domain is where its rings
/// wind positively. Obstacles are convex, with a positive `signed_area`, or are segments. Round their corners
/// the distance may fall short by 2% of the radius.
std::vector<PlanPatch> free_patches(std::span<const Ring> domain, std::span<const Ring* const> obstacles,
                                    double radius, GrownCorners corners = GrownCorners::round);

/// What discs with their centres in `patches` cover of `outline`. Holes have a negative `signed_area`.
std::vector<Ring> covered_from(std::span<const PlanPatch* const> patches, double radius, const Ring& outline);

/// The union of convex figures, true to a millimetre.
std::vector<PlanPatch> joined_figures(std::span<const Ring> figures);

/// The ends of the shortest segment between two convex figures that are apart, midway along any sides that
/// face each other squarely. If the figures meet, both ends are one point.
std::array<Vec2, 2> gap_between(const Ring& a, const Ring& b);

}  // namespace plumb
