#include "solids/deepest_point.hpp"

#include <queue>

#include "geometry/separating_axes.hpp"
#include "solids/curved_translation.hpp"
#include "solids/surface.hpp"

namespace plumb {
namespace {

enum class Under : std::uint8_t { the_surface, the_back_of_a_sheet, the_front_of_a_sheet };

/// Branch and bound over the surface of `own`. The distance to one triangle is convex, so no point of a cell
/// is deeper than its farthest corner is from any one triangle of `other` (Barton and others, "Precise
/// Hausdorff distance computation between polygonal meshes").
class DeepestSearch {
public:
    DeepestSearch(const Solid& own, const Solid& other, Under under, double most)
        : own_(own), other_(other), under_(under), most_(most), is_round_(is_finely_curved(other)) {}

    double run() && {
        const Vec3 shared_middle = middle_of(common_part(own_.bounds, other_.bounds));
        // A deep point known early spares most of the samples.
        if (is_round_ && under_ == Under::the_surface) climb_from(sample_at(shared_middle));
        const double climbed = deepest_.depth;
        const auto shallowness = [&](const Bounds& box) {
            if (distance_to_other(box) > (under_ == Under::the_surface ? 0 : most_)) return infinity;
            const double radius = glm::length(size_of(box)) / 2;
            const Sample middle = sample_at(middle_of(box), -limit_ - radius);
            return -(std::copysign(middle.distance, middle.depth) + radius);
        };
        walk_pieces(own_, limit_, shallowness, [&](const Piece& piece) {
            for_facets_of(own_, piece, [&](const Facet& facet) {
                add({try_at(facet.corners[0]), try_at(facet.corners[1]), try_at(facet.corners[2])});
            });
        });
        for_lids_near(own_, other_.bounds, [&](const Facet& lid) {
            const auto& [a, b, c] = lid.corners;
            if (contains(own_, (a + b + c) / 3.0 - lid.front * tolerances::same_pose))
                add({try_at(a), try_at(b), try_at(c)});
            return limit_ > -infinity;
        });
        // Only a long, even overlap between finely cut faces takes more, and its first points have its depth.
        constexpr int splits = 2000;
        for (int split = 0; split < splits && !cells_.empty() && is_within(-cells_.top().bound, limit_);
             ++split)
            split_best();
        if (under_ == Under::the_surface && limit_ > -infinity) {
            if (deepest_.depth > climbed) climb_from(deepest_);
            if (!is_round_) climb_from(sample_at(shared_middle));
            climb_from_facets();
        }
        return std::min(deepest_.depth, most_);
    }

private:
    struct Sample {
        Vec3 point{0};
        double depth = 0;  ///< Negative on the wrong side.
        double distance = 0;
        Vec3 nearest{0};
        TriangleCorners facet{};
    };
    struct Cell {
        std::array<Sample, 3> corners;
        double bound = 0;

        bool operator<(const Cell& other) const { return bound < other.bound; }
    };

    [[nodiscard]] double distance_to_other(const Bounds& box) const {
        return -std::min(depth_of(box, other_.bounds), 0.0);
    }

    /// For a point that is less deep than `too_shallow`, it may give any depth up to that.
    [[nodiscard]] Sample sample_at(const Vec3& point, double too_shallow = 0) const {
        const bool is_inside = under_ == Under::the_surface && contains(other_, point);
        // From outside, the nearest face cannot be a covered one, and asking about each is slow.
        const Surfaces which = under_ != Under::the_surface ? Surfaces::sheets
                               : is_inside                  ? Surfaces::outer
                                                            : Surfaces::solid;
        const std::optional<SurfacePoint> near =
            nearest_surface(other_, point, which, infinity, is_inside ? too_shallow : 0);
        if (!near) return {point, -infinity, infinity};
        const double height = glm::dot(point - near->point, near->facet.front);
        const double depth = under_ == Under::the_surface ? (is_inside ? near->distance : -near->distance)
                             : under_ == Under::the_back_of_a_sheet ? -height
                                                                    : height;
        return {point, depth, near->distance, near->point, near->facet.corners};
    }

    /// A climb need not know the depth of a point that is less deep than this.
    [[nodiscard]] double worth_a_climb() const { return is_round_ ? 1.02 * deepest_.depth : 0; }

    void offer(const Sample& sample) {
        if (sample.depth <= deepest_.depth) return;
        deepest_ = sample;
        const double worth_it = sample.depth + std::max(0.0005, 0.05 * sample.depth);
        limit_ = worth_it >= most_ && sample.depth >= 0.99 * most_ ? -infinity : -worth_it;
    }

    Sample try_at(const Vec3& point) {
        const Sample sample = sample_at(point);
        offer(sample);
        return sample;
    }

    void add(const std::array<Sample, 3>& corners) {
        Cell cell{corners, infinity};
        bool is_outside = true;
        for (const Sample& from : corners) {
            if (from.distance == infinity) return;
            double from_facet = 0;
            double from_corner = 0;
            for (const Sample& to : corners) {
                from_facet =
                    std::max(from_facet, glm::distance(to.point, nearest_on_triangle(to.point, from.facet)));
                from_corner = std::max(from_corner, glm::distance(to.point, from.point));
            }
            cell.bound = std::min(cell.bound, std::copysign(from.distance, from.depth) + from_corner);
            // Where parts of a mesh meet, one may cover a face of another, which then bounds only a small
            // cell.
            constexpr double small_cell = 3;
            const bool may_be_covered =
                under_ == Under::the_surface && other_.is_mesh() && other_.mesh->tree().has_inner_faces();
            cell.bound = std::min(
                cell.bound, may_be_covered ? std::max(from_facet, from_corner / small_cell) : from_facet);
            is_outside = is_outside && from.depth < -tolerances::rounding;
        }
        if (is_within(-cell.bound, limit_) && !(is_outside && misses_other(corners))) cells_.push(cell);
    }

    [[nodiscard]] bool misses_other(const std::array<Sample, 3>& corners) const {
        const Convex cell(corners[0].point, corners[1].point, corners[2].point);
        return for_pieces_near(
                   other_, cell.bounds(),
                   [&](const Piece& piece) { return penetration(cell, piece.shape, 0).depth < 0; }) &&
               for_lids_near(other_, cell.bounds(), [](const Facet& /*lid*/) { return false; });
    }

    void split_best() {
        assert(!cells_.empty());
        std::array<Sample, 3> corners = cells_.top().corners;
        cells_.pop();
        const auto length_of = [&](std::size_t k) {
            return glm::distance(corners[k].point, corners[(k + 1) % 3].point);
        };
        const std::size_t longest = length_of(0) >= std::max(length_of(1), length_of(2)) ? 0
                                    : length_of(1) >= length_of(2)                       ? 1
                                                                                         : 2;
        std::rotate(corners.begin(), corners.begin() + static_cast<std::ptrdiff_t>(longest), corners.end());
        const Sample middle = try_at((corners[0].point + corners[1].point) / 2.0);
        add({corners[0], middle, corners[2]});
        add({middle, corners[1], corners[2]});
    }

    /// The thickest part of `other` may lie wholly within `own`. Steps lead there, away from the nearest
    /// surface.
    void climb_from(Sample at) {
        assert(under_ == Under::the_surface);
        if (at.depth <= 0 ||
            !contains(own_, at.point + unit_or_zero(at.point - at.nearest) * tolerances::same_pose))
            return;
        offer(at);
        for (double step = at.depth / 2 + most_ / 16;
             limit_ > -infinity && step > std::max(0.0002, 0.01 * deepest_.depth);
             step *= is_round_ ? 0.87 : 0.92) {
            const Vec3 point = at.point + unit_or_zero(at.point - at.nearest) * step;
            if (!contains(own_, point)) continue;
            const Sample next = sample_at(point, worth_a_climb());
            if (next.depth >= worth_a_climb()) offer(next);
            if (next.depth > 0) at = next;
        }
    }

    /// As under a table whose legs are within `own`.
    void climb_from_facets() {
        int tries = 100;
        for_pieces_near(other_, own_.bounds, [&](const Piece& piece) {
            for_facets_of(other_, piece, [&](const Facet& facet) {
                const Vec3 point =
                    (facet.corners[0] + facet.corners[1] + facet.corners[2]) / 3.0 + facet.front * limit_;
                if (limit_ == -infinity || !facet.bounds_a_solid || !contains(own_, point)) return;
                --tries;
                if (const Sample sample = sample_at(point, worth_a_climb());
                    sample.depth > std::max(deepest_.depth, worth_a_climb()))
                    climb_from(sample);
            });
            return tries > 0 && limit_ > -infinity;
        });
    }

    const Solid& own_;
    const Solid& other_;
    Under under_;
    double most_;
    /// The middle of a round mesh is about as far from all its faces, so each exact sample there is slow.
    bool is_round_;
    double limit_ = 0;  ///< Minus the depth that a point must have to be worth finding.
    Sample deepest_;
    std::priority_queue<Cell> cells_;
};

}  // namespace

double penetration_of(const Solid& own, const Solid& other, double most) {
    assert(most >= 0);
    const NearOrigin near(own, other);
    if (own.type == Solid::Type::box && other.type == Solid::Type::box &&
        smallest(other.half) > tolerances::same_pose)
        return std::min(deepest_in_box({near.a.frame, near.a.half}, near.b.frame, near.b.half), most);
    const bool has_inside = other.is_mesh() ? other.is_solid_mesh() : size_of(other.bounds).y > 0;
    const double in_solid = has_inside ? DeepestSearch(near.a, near.b, Under::the_surface,
                                                       std::min(most, smallest(box_around(other).half)))
                                             .run()
                                       : 0;
    if (in_solid > tolerances::same_pose) return in_solid;
    const double behind = DeepestSearch(near.a, near.b, Under::the_back_of_a_sheet, most).run();
    return behind > 0 ? DeepestSearch(near.a, near.b, Under::the_front_of_a_sheet, behind).run() : 0;
}

}  // namespace plumb
