#pragma once

#include <array>

#include "geometry/bounds.hpp"

/// One triangle, or one edge, on its own.
namespace plumb {

using TriangleCorners = std::array<Vec3, 3>;

/// Along its normal.
inline Vec3 area_of(const TriangleCorners& corners) {
    return glm::cross(corners[1] - corners[0], corners[2] - corners[0]) / 2.0;
}

inline Bounds bounds_of(const TriangleCorners& corners) {
    return {glm::min(glm::min(corners[0], corners[1]), corners[2]),
            glm::max(glm::max(corners[0], corners[1]), corners[2])};
}

inline Vec3 unit_or_zero(const Vec3& direction) {
    const double length = glm::length(direction);
    return length > 0 ? direction / length : Vec3(0);
}

inline Vec3 nearest_on_edge(const Vec3& point, const Vec3& from, const Vec3& to) {
    const Vec3 step = to - from;
    const double square = glm::dot(step, step);
    return square > 0 ? from + step * std::clamp(glm::dot(point - from, step) / square, 0.0, 1.0) : from;
}

inline Vec3 nearest_on_triangle(const Vec3& point, const TriangleCorners& corners) {
    const Vec3 normal = area_of(corners);
    const double square = glm::dot(normal, normal);
    Vec3 nearest = square > 0 ? point - normal * (glm::dot(point - corners[0], normal) / square) : corners[0];
    double least = infinity;
    for (std::size_t k = 0; k < 3; ++k) {
        const Vec3& to = corners[(k + 1) % 3];
        const bool is_on_its_inner_side =
            glm::dot(glm::cross(to - corners[k], point - corners[k]), normal) > 0;
        if (is_on_its_inner_side) continue;
        const Vec3 on_edge = nearest_on_edge(point, corners[k], to);
        const double away = glm::dot(point - on_edge, point - on_edge);
        if (away < least) {
            least = away;
            nearest = on_edge;
        }
    }
    return nearest;
}

}  // namespace plumb
