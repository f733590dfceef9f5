#include "solids/overlap.hpp"

#include "geometry/distance.hpp"
#include "geometry/separating_axes.hpp"
#include "geometry/tolerances.hpp"
#include "solids/piece_pairs.hpp"
#include "solids/witness.hpp"

namespace plumb {
namespace {

/// Looks for a short move that parts two solids which are not both convex. It tries ever longer moves in a
/// few directions until one is free, slides that one back until it touches, and then turns toward the
/// contact's normal.
class PartingSearch {
public:
    PartingSearch(const Solid& a, const Solid& b, double tolerance, const Witness& witness)
        : a_(a),
          b_(b),
          tolerance_(tolerance),
          least_(witness.depth),
          shortest_(depth_of(a.bounds, b.bounds)) {
        for (const Vec3& direction : witness.ways_out) add_direction(direction);
        add_direction(middle_of(a.bounds) - middle_of(b.bounds));
        for (const Mat3& axes : {Mat3(1), a.frame.axes, b.frame.axes}) {
            for (const int axis : {1, 0, 2}) {
                add_direction(axes[axis]);
                add_direction(-axes[axis]);
            }
        }
    }

    [[nodiscard]] bool is_exact() const { return shortest_ <= least_ + tolerances::same_pose; }

    double run() {
        constexpr double growth = 2;
        constexpr int most_turns = 4;
        // A move that is too long slides back, so the very short ones that a weak witness suggests can be
        // skipped.
        const double first_reach = least_ > 2 * (tolerance_ + tolerances::threshold_slack)
                                       ? least_
                                       : std::max(4 * least_, shortest_ / 64);
        for (double reach = first_reach; !is_exact() && !normal_;
             reach = std::min(reach * growth, shortest_)) {
            const bool is_last = reach >= shortest_;
            for (const Vec3& direction : directions_) {
                if (!is_exact()) try_move(direction, std::min(reach, shortest_));
            }
            if (is_last) break;
        }
        for (int turn = 0; turn < most_turns && normal_ && !is_exact(); ++turn) {
            const Vec3 direction = glm::normalize(*normal_);
            normal_.reset();
            try_move(direction, shortest_);
        }
        return std::max(shortest_, least_);
    }

private:
    void add_direction(const Vec3& direction) {
        if (is_null(direction)) return;
        const Vec3 unit = glm::normalize(direction);
        const auto is_same = [&](const Vec3& other) {
            return glm::dot(unit, other) > 1 - tolerances::rounding;
        };
        if (std::none_of(directions_.begin(), directions_.end(), is_same)) directions_.push_back(unit);
    }

    [[nodiscard]] bool is_free(const Vec3& move) const {
        return !find_witness(moved(a_, move), b_, tolerance_, Effort::any);
    }

    /// Sheets that meet edge to edge stop no slide, so where one ends is tested, and if need be found by
    /// halving.
    [[nodiscard]] double shortest_free(const Vec3& direction, double slid, double free) const {
        if (slid >= free || is_free(direction * slid)) return slid;
        const double known = free;
        while (free - slid > std::max(tolerance_ / 4, free * 1e-4))
            (is_free(direction * ((slid + free) / 2)) ? free : slid) = (slid + free) / 2;
        return std::min(free + tolerance_, known);
    }

    void try_move(const Vec3& direction, double reach) {
        const Solid away = moved(a_, direction * reach);
        if (!is_free(direction * reach)) return;
        // It is free only within the tolerance, so the first contact may lie a little behind it.
        const double behind = -4 * (tolerance_ + tolerances::threshold_slack);
        double slide = reach - least_;
        Vec3 normal = direction;
        const auto travel_to = [&](const Bounds& first, const Bounds& second) {
            const Interval travel = time_within(
                grown(Bounds{second.min - first.max, second.max - first.min}, tolerances::rounding), Vec3(0),
                -direction);
            return travel.empty() || travel.high < behind ? infinity : travel.low;
        };
        walk_piece_pairs(
            away, cropped(b_, grown(merged(a_.bounds, away.bounds), -behind)), slide, travel_to,
            [&](const Piece& first, const Piece& second) {
                if (glm::dot(first.outward(), direction) > 0 || glm::dot(second.outward(), direction) < 0)
                    return;
                const std::optional<Passage> met = passage(first.shape, second.shape, -direction, tolerance_);
                if (!met || met->travel.low < behind || met->travel.low >= slide) return;
                slide = met->travel.low;
                normal = met->normal;
            },
            -direction);
        const double length = shortest_free(direction, reach - slide, reach);
        if (length >= shortest_ + tolerances::rounding) return;
        shortest_ = length;
        normal_ = normal;
    }

    const Solid& a_;
    const Solid& b_;
    double tolerance_;
    double least_;
    double shortest_;
    std::vector<Vec3> directions_;
    std::optional<Vec3> normal_;  ///< Of the contact that ends the shortest move so far.
};

/// The least distance between pieces, but stopping at the first that is `enough`.
double nearest_pieces(const Solid& first, const Solid& second, double most, double enough) {
    if (distance_between(first.bounds, second.bounds) > most) return infinity;
    const NearOrigin near(first, second);
    double nearest = infinity;
    double limit = most;
    walk_piece_pairs(
        cropped(near.a, grown(near.b.bounds, most)), cropped(near.b, grown(near.a.bounds, most)), limit,
        [](const Bounds& a, const Bounds& b) { return distance_between(a, b); },
        [&](const Piece& a, const Piece& b) {
            const double distance = distance_between(a.shape, b.shape, limit);
            if (distance > limit) return;
            nearest = distance;
            limit = distance <= enough ? -infinity : distance - tolerances::rounding;
        });
    return nearest;
}

}  // namespace

bool overlaps(const Solid& a, const Solid& b, double tolerance) {
    if (depth_of(a.bounds, b.bounds) <= tolerance) return false;
    const NearOrigin near(a, b);
    return find_witness(near.a, near.b, tolerance, Effort::any).has_value();
}

std::optional<Overlap> overlap_of(const Solid& a, const Solid& b, double tolerance) {
    if (depth_of(a.bounds, b.bounds) <= tolerance) return std::nullopt;
    const NearOrigin near(a, b);
    const std::optional<Witness> witness = find_witness(near.a, near.b, tolerance, Effort::deepest);
    if (!witness) return std::nullopt;
    if (a.is_convex() && b.is_convex()) return Overlap{witness->depth, true, witness->point + near.origin};
    PartingSearch search(near.a, near.b, tolerance, *witness);
    const double depth = search.run();
    return Overlap{depth, search.is_exact(), witness->point + near.origin};
}

Overlap rough_overlap_of(const Solid& a, const Solid& b) {
    Overlap around = overlap_of(box_around(a), box_around(b), 0).value_or(Overlap{});
    around.exact = false;
    return around;
}

double distance_between(const Solid& a, const Solid& b, double most) {
    return nearest_pieces(a, b, most, 0);
}

bool in_contact(const Solid& a, const Solid& b, double reach) {
    if (nearest_pieces(a, b, reach, reach) <= reach) return true;
    return (a.is_closed_mesh() || b.is_closed_mesh()) && overlaps(a, b, 0);
}

}  // namespace plumb
