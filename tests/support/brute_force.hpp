#pragma once

#include <array>
#include <plumb/scene.hpp>

#include "geometry/frame.hpp"
#include "support/random.hpp"

/// Slow, plain geometry to hold the real thing against. It shares no tests with the library.
namespace plumb::testing {

struct PlainBox {
    Vec3 middle;
    Mat3 axes;
    Vec3 half;

    [[nodiscard]] double reach_along(const Vec3& unit) const { return glm::dot(half, glm::abs(unit * axes)); }
    [[nodiscard]] double distance_to(const Vec3& point) const {
        return glm::length(glm::max(glm::abs((point - middle) * axes) - half, 0.0));
    }
    [[nodiscard]] Vec3 nearest_to(const Vec3& point) const {
        return middle + axes * glm::clamp((point - middle) * axes, -half, half);
    }
};

/// `local` as part of a floor item that has Euler angles, no scale and no slab.
inline PlainBox plain_box(const Item& item, const Bounds& local) {
    const Mat3 axes = euler_rotation(std::get<Vec3>(item.rotation));
    return {item.position + axes * middle_of(local), axes, size_of(local) / 2.0};
}

inline PlainBox plain_box(const Item& item) {
    const Vec3 size = item.dimensions.value_or(Vec3(0));
    return plain_box(item, {Vec3(-0.5, 0, -0.5) * size, Vec3(0.5, 1, 0.5) * size});
}

inline double overlap_along(const PlainBox& a, const PlainBox& b, const Vec3& unit) {
    return a.reach_along(unit) + b.reach_along(unit) - std::abs(glm::dot(a.middle - b.middle, unit));
}

/// The difference of two boxes is a zonotope, each of whose faces is square to two of their six axes.
inline double plain_depth(const PlainBox& a, const PlainBox& b) {
    const std::array<Vec3, 6> axes{a.axes[0], a.axes[1], a.axes[2], b.axes[0], b.axes[1], b.axes[2]};
    double depth = infinity;
    for (std::size_t i = 0; i < axes.size(); ++i) {
        for (std::size_t k = 0; k < i; ++k) {
            const Vec3 normal = glm::cross(axes[i], axes[k]);
            if (glm::length(normal) > 1e-9)
                depth = std::min(depth, overlap_along(a, b, glm::normalize(normal)));
        }
    }
    return depth;
}

/// By projecting a point back and forth between the boxes.
inline double plain_distance(const PlainBox& a, const PlainBox& b) {
    Vec3 point = a.middle;
    for (int round = 0; round < 5000; ++round) point = a.nearest_to(b.nearest_to(point));
    return b.distance_to(point);
}

inline bool plain_encloses(const Polygon& polygon, const Vec2& point) {
    double angle = 0;
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        const Vec2 a = polygon[i] - point;
        const Vec2 b = polygon[(i + 1) % polygon.size()] - point;
        angle += std::atan2(a.x * b.y - a.y * b.x, glm::dot(a, b));
    }
    return std::abs(angle) > 3;
}

inline bool plain_in_a_hole(const std::vector<Polygon>& holes, const Vec2& point) {
    return std::any_of(holes.begin(), holes.end(),
                       [&](const Polygon& hole) { return plain_encloses(hole, point); });
}

inline bool plain_segments_cross(const Vec2& a, const Vec2& b, const Vec2& c, const Vec2& d) {
    const auto side = [](const Vec2& from, const Vec2& to, const Vec2& p) {
        return (to.x - from.x) * (p.y - from.y) - (to.y - from.y) * (p.x - from.x);
    };
    return side(a, b, c) * side(a, b, d) < 0 && side(c, d, a) * side(c, d, b) < 0;
}

inline bool plain_edges_cross(const Polygon& a, const Polygon& b) {
    for (std::size_t i = 0; i < a.size() * b.size(); ++i) {
        const std::size_t j = i / b.size();
        const std::size_t k = i % b.size();
        if (plain_segments_cross(a[j], a[(j + 1) % a.size()], b[k], b[(k + 1) % b.size()])) return true;
    }
    return false;
}

/// A simple polygon, usually concave, wound either way.
inline Polygon random_star(Random& random, const Vec2& middle, double radius) {
    const int corners = random.whole(4, 12);
    const double step = (random.chance(0.5) ? 6.283185307 : -6.283185307) / corners;
    Polygon star;
    for (int corner = 0; corner < corners; ++corner)
        star.push_back(middle +
                       heading_of(step * (corner + random.real(0, 0.9))) * (radius * random.real(0.3, 1)));
    return star;
}

inline Vec2 random_spot(Random& random, double low, double high) {
    return {random.real(low, high), random.real(low, high)};
}

}  // namespace plumb::testing
