#pragma once

#include <array>

#include "geometry/bounds.hpp"
#include "geometry/interval.hpp"
#include "geometry/tolerances.hpp"
#include "geometry/triangle.hpp"

/// Quick ways to rule out that something meets a triangle.
namespace plumb {

/// A triangle's plane. A large sloping triangle has a far larger box, so its plane rules out much that its
/// box cannot.
struct TrianglePlane {
    explicit TrianglePlane(const TriangleCorners& corners)
        : point(corners[0]), normal(glm::cross(corners[1] - corners[0], corners[2] - corners[0])) {}

    /// The heights of a box over the plane, in lengths of the normal.
    [[nodiscard]] Interval heights_of(const Vec3& middle, const Vec3& half) const {
        const double height = glm::dot(middle - point, normal);
        const double reach = glm::dot(half + tolerances::rounding, glm::abs(normal));
        return {height - reach, height + reach};
    }
    [[nodiscard]] Interval heights_of(const TriangleCorners& corners,
                                      double reach = tolerances::rounding) const {
        const Vec3 heights(glm::dot(corners[0] - point, normal), glm::dot(corners[1] - point, normal),
                           glm::dot(corners[2] - point, normal));
        const double slack = largest(glm::abs(normal)) * 2 * reach;
        return {smallest(heights) - slack, largest(heights) + slack};
    }
    /// How far something at these heights must travel along `motion`, at the least, to reach the plane.
    [[nodiscard]] double least_travel(const Interval& heights, const Vec3& motion) const {
        const double speed = glm::dot(motion, normal);
        constexpr double least_slope = 1e-6;
        if (std::abs(speed) <= least_slope * largest(glm::abs(normal))) return -infinity;
        return (speed < 0 ? heights.low : heights.high) / -speed;
    }

    Vec3 point;
    Vec3 normal;
};

inline bool straddles(const Interval& heights) {
    return heights.low <= 0 && heights.high >= 0;
}

/// The space that a triangle sweeps along a line. A triangle fills at most half of its box, so its sides too
/// rule out much that the box cannot.
class TrianglePath {
public:
    /// Other things come toward the triangle along `motion`, and travel is counted in its lengths.
    TrianglePath(const TriangleCorners& corners, const Vec3& motion) : plane_(corners), motion_(motion) {
        for (std::size_t k = 0; k < 3; ++k) {
            const Vec3 along = corners[(k + 1) % 3] - corners[k];
            const Vec3 across = glm::cross(along, motion);
            // For an edge along the motion this is only rounding, which may point anywhere.
            constexpr double least_sine = 1e-4;
            if (glm::dot(across, across) <=
                least_sine * least_sine * glm::dot(along, along) * glm::dot(motion, motion))
                continue;
            const double edge = glm::dot(corners[k] - plane_.point, across);
            const double tip = glm::dot(corners[(k + 2) % 3] - plane_.point, across);
            sides_[k] = {across, {std::min(edge, tip), std::max(edge, tip)}};
        }
    }

    [[nodiscard]] bool misses(const Vec3& middle, const Vec3& half) const {
        const Vec3 offset = middle - plane_.point;
        const Vec3 wider = half + 2 * tolerances::same_pose;
        bool is_outside = false;
        for (const Side& side : sides_) {
            const double at = glm::dot(offset, side.across);
            const double reach = glm::dot(wider, glm::abs(side.across));
            is_outside |= std::max(at - reach - side.range.high, side.range.low - (at + reach)) > 0;
        }
        return is_outside;
    }

    /// How far a box must travel, at the least, to touch the triangle; infinity if it passes by.
    [[nodiscard]] double least_travel(const Bounds& box) const {
        const Vec3 middle = middle_of(box);
        const Vec3 half = box.max - middle;
        return misses(middle, half) ? infinity
                                    : plane_.least_travel(plane_.heights_of(middle, half), motion_);
    }

private:
    struct Side {
        Vec3 across{0};
        Interval range;
    };

    TrianglePlane plane_;
    Vec3 motion_;
    std::array<Side, 3> sides_;
};

}  // namespace plumb
