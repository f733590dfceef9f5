#include "solids/minimum_translation.hpp"

#include "geometry/separating_axes.hpp"
#include "solids/curved_translation.hpp"
#include "solids/piece_pairs.hpp"
#include "solids/surface.hpp"

namespace plumb {
namespace {

/// The moves on the free side of a contact: `dot(move, normal) >= offset`.
struct ContactPlane {
    Vec3 normal;
    double offset;
};

/// The shortest move that is on the free side of all `planes`, of which there are a few.
std::optional<Vec3> shortest_past(std::span<const ContactPlane> planes) {
    std::optional<Vec3> shortest;
    const auto offer = [&](const Vec3& move) {
        const auto is_past = [&](const ContactPlane& plane) {
            return glm::dot(move, plane.normal) >= plane.offset - tolerances::threshold_slack;
        };
        if (std::all_of(planes.begin(), planes.end(), is_past) &&
            (!shortest || glm::length(move) < glm::length(*shortest)))
            shortest = move;
    };
    const auto offer_meeting = [&](const ContactPlane& a, const ContactPlane& b, const ContactPlane& c) {
        const Mat3 normals = glm::transpose(Mat3(a.normal, b.normal, c.normal));
        if (std::abs(glm::determinant(normals)) > 1e-9)
            offer(glm::inverse(normals) * Vec3(a.offset, b.offset, c.offset));
    };
    offer(Vec3(0));
    for (std::size_t i = 0; i < planes.size(); ++i) {
        offer(planes[i].normal * planes[i].offset);
        for (std::size_t j = 0; j < i; ++j) {
            offer_meeting(planes[i], planes[j], {glm::cross(planes[i].normal, planes[j].normal), 0});
            for (std::size_t k = 0; k < j; ++k) offer_meeting(planes[i], planes[j], planes[k]);
        }
    }
    return shortest;
}

/// Unless it is nothing, or `lines` has it already one way or the other.
void add_line(std::vector<Vec3>& lines, const Vec3& direction) {
    if (glm::length(direction) < tolerances::same_pose) return;
    const Vec3 unit = glm::normalize(direction);
    if (std::none_of(lines.begin(), lines.end(),
                     [&](const Vec3& line) { return std::abs(glm::dot(line, unit)) > 0.9999; }))
        lines.push_back(unit);
}

/// The normals of a solid's large faces, or of those of its pieces that meet `box`.
std::vector<Vec3> face_lines(const Solid& solid, const Bounds& box) {
    std::vector<Vec3> lines;
    if (solid.is_mesh()) {
        for (const Vec3& normal : solid.mesh->normals())
            add_line(lines, glm::normalize(normal * glm::inverse(solid.frame.axes)));
        return lines;
    }
    constexpr std::size_t plenty = 12;
    for_pieces_near(solid, box, [&](const Piece& piece) {
        for (const Vec3& normal : piece.shape.normals()) add_line(lines, unit_or_zero(normal));
        return lines.size() < plenty;
    });
    return lines;
}

/// From a move that is free, it slides back along the faces that it meets until no slide shortens it (Je and
/// others, "PolyDepth"). It starts from the likeliest way out, and then from each direction of a compass, and
/// each normal of a large face, that leads somewhere new. The solids themselves set all of these, so the
/// answer turns with the scene.
class MinimumTranslationSearch {
public:
    MinimumTranslationSearch(const Solid& a, const Solid& b, double tolerance, const Witness& witness,
                             Ways ways)
        : a_(a), b_(b), tolerance_(tolerance), witness_(witness), ways_(ways) {}

    Vec3 run(double decisive_depth) {
        for (const Vec3& way : witness_.ways_out) {
            const Vec3 move = unit_or_zero(way) * witness_.depth;
            if (may_take(move) && is_free(move)) return move;
        }
        const std::vector<Vec3> directions = compass();
        // Two curves have many ways out that are nearly as good, and a slide between them ends at each facet.
        if (witness_.depth > decisive_depth && is_finely_curved(a_) && is_finely_curved(b_))
            return estimate(directions);
        const std::vector<Vec3> lines = likely_lines();
        best_ = move_past_bounds();
        start_from_the_likeliest(directions);
        // A narrow way out shows only farther off, and a gap between two faces only nearer.
        for (double known = infinity; !is_exact() && glm::length(best_) < 0.9 * known;) {
            known = glm::length(best_);
            for (const double share : {0.3, 0.6, 1.15, 1.6}) {
                for (const Vec3& direction : directions) try_from(direction * (known * share));
            }
            for (const double share : {0.25, 0.5, 0.75, 0.99}) {
                for (const Vec3& line : lines) {
                    for (const double side : {1, -1})
                        try_from(line * (side * share * std::min(known, glm::length(best_))));
                }
            }
            look_between(directions);
        }
        return best_;
    }

private:
    [[nodiscard]] bool is_exact() const {
        return glm::length(best_) <= witness_.depth + tolerances::same_pose;
    }
    [[nodiscard]] bool may_take(const Vec3& move) const {
        return !is_null(move) && (ways_ == Ways::any || move.y >= -tolerances::rounding);
    }
    [[nodiscard]] bool is_free(const Vec3& move) const {
        return !find_witness(moved(a_, move), b_, tolerance_, Effort::any);
    }

    [[nodiscard]] Vec3 estimate(std::span<const Vec3> compass_points) const {
        std::vector<Vec3> directions;
        for (const Vec3& way : witness_.ways_out) directions.push_back(unit_or_zero(way));
        directions.insert(directions.end(), compass_points.begin(), compass_points.end());
        const auto parts = [&](const Vec3& move) { return may_take(move) && is_free(move); };
        const Vec3 move = shortened_by_trial(move_past_bounds(), directions, witness_.depth,
                                             std::max(tolerance_ / 2, tolerances::same_pose), parts);
        // It is free only within the tolerance.
        const Vec3 clear = move + glm::normalize(move) * tolerance_;
        return is_free(clear) ? clear : move;
    }

    /// Toward the faces, edges and corners of an upright cube that faces from one solid's centre to the
    /// other's.
    [[nodiscard]] std::vector<Vec3> compass() const {
        Vec2 heading = in_plan(centre_of_mass(a_) - centre_of_mass(b_));
        for (int axis = 0; axis < 3 && glm::length(heading) < tolerances::same_pose; ++axis)
            heading = in_plan(a_.frame.axes[axis]);
        const Mat3 rotation = rotation_toward(glm::normalize(heading));
        std::vector<Vec3> directions;
        for (int step = 0; step < 27; ++step) {
            const Vec3 direction =
                unit_or_zero(rotation * Vec3(step % 3 - 1, 1 - step / 9, step / 3 % 3 - 1));
            if (may_take(direction)) directions.push_back(direction);
        }
        return directions;
    }

    /// Two boxes part soonest along a face's normal, or square to an edge of each.
    [[nodiscard]] std::vector<Vec3> likely_lines() const {
        const std::vector<Vec3> first = face_lines(a_, b_.bounds);
        const std::vector<Vec3> second = face_lines(b_, a_.bounds);
        std::vector<Vec3> lines = first;
        for (const Vec3& line : second) add_line(lines, line);
        constexpr std::size_t of_a_box = 3;
        for (std::size_t i = 0; i < std::min(first.size(), of_a_box); ++i) {
            for (std::size_t k = 0; k < std::min(second.size(), of_a_box); ++k)
                add_line(lines, glm::cross(first[i], second[k]));
        }
        return lines;
    }

    /// A faceted curve has many ways out that are nearly as good. They differ by enough to matter only if
    /// they are long.
    void look_between(std::span<const Vec3> directions) {
        constexpr double long_enough = 0.2;
        for (std::size_t i = 0; i < directions.size() && glm::length(best_) > long_enough; ++i) {
            for (std::size_t k = 0; k < i; ++k) {
                const bool are_neighbours = glm::dot(directions[i], directions[k]) > 0.7;
                if (are_neighbours)
                    try_from(glm::normalize(directions[i] + directions[k]) * (1.04 * glm::length(best_)));
            }
        }
    }

    [[nodiscard]] Vec3 move_past_bounds() const {
        Vec3 shortest{infinity};
        for (int axis = 0; axis < 3; ++axis) {
            for (const double length :
                 {b_.bounds.max[axis] - a_.bounds.min[axis], b_.bounds.min[axis] - a_.bounds.max[axis]}) {
                const Vec3 move = Mat3(1)[axis] * length;
                if (may_take(move) && glm::length(move) < glm::length(shortest)) shortest = move;
            }
        }
        return shortest;
    }

    /// Tries ever longer moves until one is free.
    void start_from_the_likeliest(std::span<const Vec3> directions) {
        const Vec3 fallback = best_;
        const double longest = glm::length(fallback);
        for (double reach = std::max(2 * witness_.depth, longest / 256); reach < longest && ends_.empty();
             reach *= 2) {
            for (const Vec3& way : witness_.ways_out) try_from(unit_or_zero(way) * reach);
            for (std::size_t next = 0;
                 next < directions.size() && ends_.empty() && reach > 8 * witness_.depth; ++next)
                try_from(directions[next] * reach);
        }
        if (ends_.empty()) descend(fallback);
    }

    /// Unless it is not free, or lies straight past the end of an earlier descent and so would lead there
    /// again.
    void try_from(const Vec3& move) {
        const auto is_past = [&](const Vec3& end) { return glm::dot(move - end, end) >= 0; };
        if (is_exact() || glm::length(move) < witness_.depth || !may_take(move) ||
            std::any_of(ends_.begin(), ends_.end(), is_past))
            return;
        if (is_free(move)) descend(move);
    }

    void descend(Vec3 move) {
        constexpr int rounds = 16;
        const double worth_it = std::max(tolerance_ / 20, tolerances::same_pose);
        std::vector<ContactPlane> planes;
        for (int round = 0; round < rounds; ++round) {
            if (ways_ == Ways::not_down) planes.push_back({{0, 1, 0}, 0});
            const std::optional<Vec3> target = shortest_past(planes);
            if (!target || glm::distance(*target, move) < tolerances::rounding) break;
            const bool is_last = glm::length(*target) > glm::length(move) - worth_it;
            const std::optional<Vec3> normal = slide(move, *target);
            if (is_last || (!normal && move != *target)) break;
            std::erase_if(planes, [&](const ContactPlane& plane) {
                return !normal || glm::dot(move, plane.normal) > plane.offset + worth_it;
            });
            if (normal) planes.push_back({*normal, glm::dot(move, *normal)});
        }
        ends_.push_back(move);
        if (glm::length(move) < glm::length(best_)) best_ = move;
    }

    /// Takes a free `move` as far toward `target` as it stays free, and returns the normal of what stops it.
    std::optional<Vec3> slide(Vec3& move, const Vec3& target) const {
        assert(move != target);
        const double whole = glm::distance(move, target);
        const Vec3 motion = (target - move) / whole;
        const Solid away = moved(a_, move);
        // It is free only within the tolerance, so the first contact may lie a little behind it.
        const double behind = -4 * (tolerance_ + tolerances::threshold_slack);
        double travel = whole;
        double limit = whole;
        std::optional<Vec3> normal;
        const auto travel_to = [&](const Bounds& first, const Bounds& second) {
            const Interval time = time_within(
                grown(Bounds{second.min - first.max, second.max - first.min}, tolerances::rounding), Vec3(0),
                motion);
            return time.empty() || time.high < behind ? infinity : time.low;
        };
        walk_piece_pairs(
            away, cropped(b_, grown(merged(moved(a_.bounds, target), away.bounds), -behind)), limit,
            travel_to,
            [&](const Piece& first, const Piece& second) {
                if (glm::dot(first.outward(), motion) < 0 || glm::dot(second.outward(), motion) > 0) return;
                const std::optional<Passage> met = passage(first.shape, second.shape, motion, tolerance_);
                if (!met || met->travel.low < behind || met->travel.low >= travel) return;
                travel = met->travel.low;
                limit = travel - tolerances::same_pose / 4;
                normal = glm::normalize(met->normal);
            },
            motion);
        const Vec3 end = normal ? move + motion * travel : target;
        if (may_take(end) && is_free(end)) {
            move = end;
            return normal;
        }
        move += motion * free_travel(move, motion, travel);
        return std::nullopt;
    }

    /// Lids, and sheets that meet edge to edge, stop no slide. Where they should have is found by halving.
    [[nodiscard]] double free_travel(const Vec3& move, const Vec3& motion, double stuck) const {
        double free = 0;
        while (stuck - free > std::max(tolerance_ / 4, stuck * 1e-4)) {
            const double middle = (free + stuck) / 2;
            (is_free(move + motion * middle) ? free : stuck) = middle;
        }
        const double clear = std::max(free - tolerance_, 0.0);
        return is_free(move + motion * clear) ? clear : free;
    }

    const Solid& a_;
    const Solid& b_;
    double tolerance_;
    const Witness& witness_;
    Ways ways_;
    Vec3 best_{0};
    std::vector<Vec3> ends_;  ///< Of each descent.
};

}  // namespace

Vec3 minimum_translation(const Solid& a, const Solid& b, double tolerance, const Witness& witness, Ways ways,
                         double decisive_depth) {
    assert(witness.depth > tolerance && !witness.ways_out.empty());
    if (!a.is_convex() || !b.is_convex())
        return MinimumTranslationSearch(a, b, tolerance, witness, ways).run(decisive_depth);
    if (ways == Ways::any) return witness.ways_out.front() * witness.depth;
    const Penetration way = penetration_not_down(only_piece(a), only_piece(b));
    return way.direction * way.depth;
}

}  // namespace plumb
