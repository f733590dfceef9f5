#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/gtc/type_ptr.hpp>
#include <optional>
#include <plumb/geometry.hpp>

/// The one test that decides whether a ray hits a triangle. Indexes only choose what to put to it.
namespace plumb::mesh_index {

using Corners = std::array<Vec3, 3>;

/// A frame in which a ray runs along Z from the origin, after Woop, Benthin and Wald, "Watertight
/// Ray/Triangle Intersection" (2013). A vertex lands on the same point for every triangle that shares it.
struct RayFrame {
    std::array<int, 3> axes;  ///< Those that become X, Y and Z. The ray runs mostly along the last.
    Vec3 origin;              ///< In the order of `axes`.
    Vec2 shear;               ///< How far the ray moves along the first two for each unit along the last.
    double slack;             ///< A ray that passes this near a border, or starts this near, touches.

    [[nodiscard]] Vec3 reordered(const Vec3& v) const {
        const double* parts = glm::value_ptr(v);
        return {parts[axes[0]], parts[axes[1]], parts[axes[2]]};
    }
    [[nodiscard]] Vec3 local(const Vec3& vertex) const {
        const Vec3 offset = reordered(vertex) - origin;
        return {offset.x - shear.x * offset.z, offset.y - shear.y * offset.z, offset.z};
    }
};

/// No crossing lies further from its triangle, along any axis, than this many times the slack.
inline constexpr double reach_in_slacks = 8;

struct Crossing {
    double depth;  ///< From the ray's origin along the frame's last axis; negative toward its low end.
    bool shared;   ///< On an edge, a corner or the ray's origin, so neighbours may report it too.
};

/// How far a point is from the Z axis, by the larger of its X and Y.
inline double off_axis(const Vec3& point) {
    return std::max(std::abs(point.x), std::abs(point.y));
}

/// `sides` weigh the corners. Exact for a triangle that faces the axis squarely.
inline double weighted_depth(const Vec3& a, const Vec3& b, const Vec3& c, const Vec3& sides) {
    return a.z + (sides.y * (b.z - a.z) + sides.z * (c.z - a.z)) / (sides.x + sides.y + sides.z);
}

/// What plain arithmetic can tell. With neither margin above zero, it is a close call.
struct FirstLook {
    double depth;
    double hit_margin;
    double miss_margin;
};

/// A side beyond the doubt that these make is clear of the slack, and keeps some 30 good bits.
inline constexpr double slacks_in_doubt = 32;
inline constexpr double relative_doubt = 0x1p-20;

/// The corners are in the ray's frame. `run_triangle_tests` repeats these steps in vectors.
inline FirstLook first_look(const Vec3& a, const Vec3& b, const Vec3& c, double slack) {
    // Twice the area between the Z axis and each edge, signed by the side on which the edge passes.
    const Vec3 sides{b.x * c.y - b.y * c.x, c.x * a.y - c.y * a.x, a.x * b.y - a.y * b.x};
    const double least = std::min(std::min(sides.x, sides.y), sides.z);
    const double most = std::max(std::max(sides.x, sides.y), sides.z);
    const double radius = std::max(std::max(off_axis(a), off_axis(b)), off_axis(c));

    const double slack_area = slacks_in_doubt * slack * radius;
    const double doubt = slack_area + relative_doubt * radius * radius;
    const double depth = weighted_depth(a, b, c, sides);
    const double size = radius + std::abs(b.z - a.z) + std::abs(c.z - a.z);
    const double clear_of_origin = std::abs(depth * (sides.x + sides.y + sides.z)) - slack_area * size;
    return {depth, std::min(std::max(least, -most) - doubt, clear_of_origin), std::min(-least, most) - doubt};
}

/// Decides with exact signs, for corners in the ray's frame. A ray in the triangle's plane meets it only by
/// starting on it, and a triangle without area is never met.
std::optional<Crossing> settle_close_call(const Corners& corners, double slack);

/// The whole test: a first look, and a close one only if that leaves doubt.
inline std::optional<Crossing> cross_triangle(const Corners& corners, double slack) {
    const FirstLook look = first_look(corners[0], corners[1], corners[2], slack);
    if (look.hit_margin > 0) return Crossing{look.depth, false};
    if (look.miss_margin > 0) return std::nullopt;
    return settle_close_call(corners, slack);
}

}  // namespace plumb::mesh_index
