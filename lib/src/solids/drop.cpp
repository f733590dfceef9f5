#include "solids/drop.hpp"

#include "geometry/ball_drop.hpp"
#include "geometry/clipping.hpp"
#include "geometry/separating_axes.hpp"
#include "geometry/tolerances.hpp"
#include "solids/overlap.hpp"
#include "solids/piece_pairs.hpp"
#include "solids/sinking.hpp"
#include "solids/surface.hpp"

namespace plumb {
namespace {

double gap_from(double travel) {
    return travel < tolerances::rounding ? 0 : travel;
}

/// Whether a triangle of a solid mesh faces up (1) or down (-1), and not just to the side.
bool faces(const Piece& piece, double upward) {
    const Vec3 outward = piece.outward();
    return outward.y * upward > tolerances::same_pose * largest(glm::abs(outward));
}

bool is_open_and_upright(const Piece& piece) {
    const Vec3& normal = piece.shape.normals()[0];
    return piece.shape.is_triangle() && piece.facing == 0 &&
           std::abs(normal.y) <= tolerances::same_pose * largest(glm::abs(normal));
}

/// Sweeps one solid's pieces down onto another's.
class Sweep {
public:
    Sweep(const Solid& a, const Solid& b, double tolerance) : near_(a, b), tolerance_(tolerance) {
        const Bounds& own = near_.a.bounds;
        const Bounds& other = near_.b.bounds;
        const auto is_over = [&](const Bounds& one, const Bounds& two) {
            return meet(grown(in_plan(two), -tolerance),
                        Rect{in_plan(middle_of(one)), in_plan(middle_of(one))});
        };
        is_stacked_ = other.max.y <= own.min.y + tolerance && (is_over(own, other) || is_over(other, own));
    }

    /// With `from_underside`, only what lies under all of the falling solid counts.
    [[nodiscard]] std::optional<Landing> run(const DropRange& range, bool from_underside) const {
        const double highest = from_underside ? near_.a.bounds.min.y + tolerance_ : infinity;
        // The trees' boxes are floats, so with less slack no face that is level with the best would be ruled
        // out.
        const double worth_it = std::min(0x1p-19 * largest(size_of(merged(near_.a.bounds, near_.b.bounds))),
                                         10 * tolerances::same_pose);
        const auto score = [&](const Bounds& falling, const Bounds& fixed) {
            return fixed.min.y > highest ? infinity : least_gap(falling, fixed, tolerance_);
        };
        std::optional<Landing> best;
        double limit = range.most;
        const auto offer = [&](const Piece& fixed, const std::optional<Landing>& landing) {
            if (from_underside && fixed.shape.bounds().max.y > highest) return;
            if (!landing || landing->gap > range.most) return;
            if (!best ||
                std::pair(landing->gap, landing->is_sideways) < std::pair(best->gap, best->is_sideways))
                best = landing;
            limit = best->gap <= range.near_enough && !best->is_sideways
                        ? -infinity
                        : std::max(best->gap - worth_it, 0.0);
        };
        const Rect path = grown(in_plan(near_.a.bounds), tolerances::same_pose);
        walk_piece_pairs(
            near_.a, cropped(near_.b, at_heights(path, -infinity, infinity)), limit, score,
            [&](const Piece& falling, const Piece& fixed) { offer(fixed, landing_of(falling, fixed)); },
            Vec3(0, -1, 0));
        for_lids_near(near_.a, at_heights(in_plan(near_.b.bounds), -infinity, infinity),
                      [&](const Facet& lid) {
                          if (lid.front.y >= 0) return true;
                          const Convex falling(lid.corners[0], lid.corners[1], lid.corners[2]);
                          const auto to_box = [&, bounds = falling.bounds()](const Bounds& fixed) {
                              return score(bounds, fixed);
                          };
                          walk_pieces(near_.b, limit, to_box, [&](const Piece& fixed) {
                              offer(fixed, landing_of_lid(falling, lid.front, fixed));
                          });
                          return limit > -infinity;
                      });
        return best;
    }

    static double least_gap(const Bounds& falling, const Bounds& fixed, double tolerance) {
        const bool is_in_the_way = meet(grown(in_plan(falling), tolerances::same_pose), in_plan(fixed)) &&
                                   fixed.min.y <= falling.max.y + tolerance;
        return is_in_the_way ? falling.min.y - fixed.max.y : infinity;
    }

private:
    /// A mesh with no bottom lands with its lid. Lids also span what is outside it, as within a ring.
    [[nodiscard]] std::optional<Landing> landing_of_lid(const Convex& lid, const Vec3& front,
                                                        const Piece& fixed) const {
        const std::optional<Landing> landing = landing_of({lid}, fixed);
        if (!landing || landing->sunk > 0) return std::nullopt;
        const std::optional<Vec3> point = common_point(lid, fixed.shape.moved({0, landing->gap, 0}));
        return point && contains(near_.a, *point - front * tolerances::same_pose) ? landing : std::nullopt;
    }

    [[nodiscard]] std::optional<Landing> landing_of(const Piece& falling, const Piece& fixed) const {
        if (faces(falling, 1) || faces(fixed, -1)) return std::nullopt;
        // An open box stacked on another meets it only rim to rim, which elsewhere would be a brush past its
        // side.
        const bool is_a_rim = is_stacked_ && (is_open_and_upright(falling) || is_open_and_upright(fixed));
        const std::optional<Passage> met =
            passage(falling.shape, fixed.shape, {0, -1, 0}, is_a_rim ? -tolerances::same_pose : tolerance_);
        if (!met) return std::nullopt;
        const auto [first, last] = met->travel;
        const Bounds& own = near_.a.bounds;
        const Bounds& other = near_.b.bounds;
        if (first < -tolerance_)
            return last <= tolerance_ ? std::nullopt : landing_within(near_.a, near_.b, *met, tolerance_);
        // Two faces that touch do not show which is on top, but one at the very bottom of its solid is not a
        // top.
        const double height = fixed.shape.bounds().max.y;
        const bool is_an_underside = height <= other.min.y + tolerance_ &&
                                     other.max.y > height + tolerance_ && own.min.y < height - tolerance_;
        if (last <= tolerance_ && is_an_underside) return std::nullopt;
        return Landing{gap_from(first)};
    }

    NearOrigin near_;
    double tolerance_;
    bool is_stacked_ = false;
};

}  // namespace

std::optional<Landing> drop_onto(const Solid& a, const Solid& b, const DropRange& range, double tolerance) {
    const double slack = tolerance + tolerances::threshold_slack;
    if (!is_within(Sweep::least_gap(a.bounds, b.bounds, slack), range.most)) return std::nullopt;
    const bool is_in_a_mesh = (a.is_mesh() || b.is_mesh()) && overlaps(a, b, tolerance);
    if (const std::optional<Landing> landing = is_in_a_mesh ? landing_by_boxes(a, b, slack) : std::nullopt)
        return landing;
    const Sweep sweep(a, b, slack);
    // Until it has a landing, a sweep wades through every pair of faces within its range. Short ones go
    // first.
    const double least = std::max(a.bounds.min.y - b.bounds.max.y, 0.0) + slack;
    for (const double most : {least, least + size_of(a.bounds).y / 2}) {
        if (!a.is_mesh() || !b.is_mesh() || range.most < most + size_of(a.bounds).y / 4) break;
        if (const std::optional<Landing> landing = sweep.run({most, range.near_enough}, is_in_a_mesh))
            return landing;
    }
    return sweep.run(range, is_in_a_mesh);
}

std::optional<Landing> drop_onto(const Probe& probe, const Solid& a, const Solid& b, const DropRange& range,
                                 double tolerance) {
    assert(probe.radius >= 0);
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
    double limit = range.most;
    walk_pieces(
        cropped(fixed, at_heights(path, -infinity, infinity)), limit, least_gap, [&](const Piece& piece) {
            const double drop = ball_drop(centre, probe.radius, piece.shape);
            if (!is_within(drop, limit)) return;
            if (probe.radius > 2 * slack && ball_drop(centre, probe.radius - slack, piece.shape) == infinity)
                return;
            if (drop < -slack || piece.shape.bounds().min.y > slack) {
                starts_within = true;
            } else if (!faces(piece, -1)) {
                limit = gap_from(drop);
                best = Landing{limit};
            }
        });
    if (starts_within && overlaps(a, b, tolerance)) return drop_onto(a, b, range, tolerance);
    if (best && best->gap <= range.near_enough) return best;
    if (!starts_within && !(fixed.is_mesh() && contains(fixed, Vec3(0)))) return best;
    const std::optional<Landing> by_shape = drop_onto(a, b, {limit, range.near_enough}, tolerance);
    // A shape that overhangs something lower than its probe's foot says nothing about the probe.
    return by_shape && (by_shape->sunk > 0 || !best) ? by_shape : best;
}

std::optional<double> top_at(const Solid& solid, const Vec2& point) {
    const Vec3 start = at_height(point, solid.bounds.max.y);
    const Solid near = moved(solid, -start);
    const Rect path = grown(Rect{Vec2(0), Vec2(0)}, tolerances::rounding);
    double drop = infinity;
    walk_pieces(
        cropped(near, at_heights(path, -infinity, infinity)), drop,
        [&](const Bounds& box) { return meet(path, in_plan(box)) ? -box.max.y : infinity; },
        [&](const Piece& piece) { drop = std::min(drop, ball_drop(Vec3(0), 0, piece.shape)); });
    return drop < infinity ? std::optional(start.y - drop) : std::nullopt;
}

std::optional<double> rise_onto(const Solid& a, const Solid& b, double tolerance) {
    const double lift = b.bounds.max.y - a.bounds.min.y + 1;
    const std::optional<Landing> landing = drop_onto(moved(a, {0, lift, 0}), b, {}, tolerance);
    return landing ? std::optional(lift - landing->gap) : std::nullopt;
}

void add_side_contacts(const Solid& a, const Solid& b, double reach, std::vector<Vec2>& contacts) {
    const NearOrigin near(a, b);
    std::vector<Vec3> corners;
    for_pieces_within(near.a, near.b, reach, [&](const Piece& first, const Piece& second) {
        const Penetration apart = penetration(first.shape, second.shape, -reach);
        if (apart.depth >= -reach)
            common_corners(first.shape.moved(apart.direction * std::min(apart.depth, 0.0)), second.shape,
                           corners);
        return true;
    });
    for (const Vec3& corner : corners) contacts.push_back(in_plan(corner + near.origin));
}

void add_contacts(const Solid& a, const Solid& b, const Vec3& push, std::vector<Vec2>& contacts) {
    const NearOrigin near(moved(a, push), b);
    std::vector<Vec3> corners;
    for_pieces_within(near.a, near.b, tolerances::rounding, [&](const Piece& first, const Piece& second) {
        common_corners(first.shape, second.shape, corners);
        return true;
    });
    for (const Vec3& corner : corners) contacts.push_back(in_plan(corner + near.origin));
}

}  // namespace plumb
