#include "world/solids/drop.hpp"

#include "geometry/ball_drop.hpp"
#include "geometry/clipping.hpp"
#include "geometry/separating_axes.hpp"
#include "geometry/tolerances.hpp"
#include "world/solids/piece_pairs.hpp"

namespace plumb {
namespace {

double gap_from(double travel) {
    return travel < tolerances::rounding ? 0 : travel;
}

/// The upward part of a closed mesh's outward normal, as a fraction; 0 for any other piece.
double upwardness(const Piece& piece) {
    return is_null(piece.outward()) ? 0 : glm::normalize(piece.outward()).y;
}

std::optional<Landing> landing_of(const Piece& falling, const Piece& fixed, const NearOrigin& solids,
                                  double tolerance) {
    if (upwardness(falling) > tolerances::same_pose || upwardness(fixed) < -tolerances::same_pose)
        return std::nullopt;
    const std::optional<Passage> met = passage(falling.shape, fixed.shape, {0, -1, 0}, tolerance);
    if (!met) return std::nullopt;
    const auto [first, last] = met->travel;
    const Bounds& own = solids.a.bounds;
    const Bounds& other = solids.b.bounds;
    if (first >= -tolerance) {
        // Two faces that touch do not show which is on top, but one at the very bottom of its solid is not a
        // top.
        const double height = fixed.shape.bounds().max.y;
        const bool is_an_underside = height <= other.min.y + tolerance && other.max.y > height + tolerance &&
                                     own.min.y < height - tolerance;
        if (last <= tolerance && is_an_underside) return std::nullopt;
        return Landing{gap_from(first)};
    }
    if (last <= tolerance) return std::nullopt;
    if (-first <= std::min(last, met->sideways)) return Landing{0, -first};
    if (other.min.y < own.min.y - tolerance) return Landing{0, -first, true};
    return std::nullopt;
}

/// No surface of a closed mesh marks a solid that is buried in it.
std::optional<Landing> landing_inside(const Solid& a, const Solid& b, double tolerance) {
    if (depth_of(a.bounds, b.bounds) <= tolerance || !b.is_closed_mesh()) return std::nullopt;
    const std::optional<SurfaceNearby> surface = depth_inside(b, lowest_corner(a));
    if (!surface || surface->distance <= tolerance) return std::nullopt;
    return Landing{0, surface->distance};
}

}  // namespace

std::optional<Landing> drop_onto(const Solid& a, const Solid& b, double most, double tolerance) {
    tolerance += tolerances::threshold_slack;
    const auto least_gap = [&](const Bounds& falling, const Bounds& fixed) {
        const bool is_in_the_way =
            meet(in_plan(falling), in_plan(fixed)) && fixed.min.y <= falling.max.y + tolerance;
        return is_in_the_way ? falling.min.y - fixed.max.y : infinity;
    };
    if (!is_within(least_gap(a.bounds, b.bounds), most)) return std::nullopt;
    const NearOrigin near(a, b);
    std::optional<Landing> best;
    double limit = most;
    walk_piece_pairs(near.a, near.b, limit, least_gap, [&](const Piece& falling, const Piece& fixed) {
        const std::optional<Landing> landing = landing_of(falling, fixed, near, tolerance);
        if (!landing || landing->gap > most) return;
        if (!best || std::pair(landing->gap, landing->is_sideways) < std::pair(best->gap, best->is_sideways))
            best = landing;
        limit = best->gap == 0 && !best->is_sideways ? -infinity
                                                     : std::max(best->gap - tolerances::rounding, 0.0);
    });
    if (best && best->gap == 0) return best;
    const std::optional<Landing> buried = landing_inside(near.a, near.b, tolerance);
    return buried ? buried : best;
}

std::optional<Landing> drop_onto(const Probe& probe, const Solid& a, const Solid& b, double most,
                                 double tolerance) {
    const double slack = tolerance + tolerances::threshold_slack;
    const Solid fixed = moved(b, -probe.foot);
    const Vec3 centre(0, probe.radius, 0);
    const double top = a.bounds.max.y - probe.foot.y;
    const Rect path = grown(Rect{Vec2(0), Vec2(0)}, probe.radius + tolerances::rounding);
    const auto least_gap = [&](const Bounds& box) {
        return meet(path, in_plan(box)) && box.min.y <= top + slack ? -box.max.y : infinity;
    };

    std::optional<Landing> best;
    bool starts_within = false;
    double limit = most;
    walk_pieces(fixed, limit, least_gap, [&](const Piece& piece) {
        const double drop = ball_drop(centre, probe.radius, piece.shape);
        if (!is_within(drop, limit)) return;
        if (probe.radius > 2 * slack && ball_drop(centre, probe.radius - slack, piece.shape) == infinity)
            return;
        if (drop < -slack || piece.shape.bounds().min.y > slack) {
            starts_within = true;
        } else if (upwardness(piece) >= -tolerances::same_pose) {
            limit = gap_from(drop);
            best = Landing{limit};
        }
    });
    if (best && best->gap == 0) return best;
    if (!starts_within &&
        !(meet(fixed.bounds, {Vec3(0), Vec3(0)}) && fixed.is_closed_mesh() && depth_inside(fixed, Vec3(0))))
        return best;
    const std::optional<Landing> by_shape = drop_onto(a, b, limit, tolerance);
    // A shape that overhangs something lower than its probe's foot says nothing about the probe.
    return by_shape && (by_shape->sunk > 0 || !best) ? by_shape : best;
}

void add_contacts(const Solid& a, const Solid& b, double reach, std::vector<Vec2>& contacts) {
    const NearOrigin near(moved(a, {0, -reach, 0}), b);
    std::vector<Vec3> corners;
    for_touching_pieces(near.a, near.b, [&](const Piece& first, const Piece& second) {
        common_corners(first.shape, second.shape, corners);
        return true;
    });
    for (const Vec3& corner : corners) contacts.push_back(in_plan(corner + near.origin));
}

}  // namespace plumb
