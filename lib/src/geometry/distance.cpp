#include "geometry/distance.hpp"

#include "geometry/separating_axes.hpp"
#include "geometry/tolerances.hpp"
#include "geometry/triangle.hpp"

namespace plumb {
namespace {

/// The distance between two segments if it is least away from their ends; otherwise infinity.
double distance_across_edges(const Vec3& a_from, const Vec3& a_to, const Vec3& b_from, const Vec3& b_to) {
    const Vec3 a = a_to - a_from;
    const Vec3 b = b_to - b_from;
    const Vec3 normal = glm::cross(a, b);
    if (is_null(normal)) return infinity;
    const Vec3 side = glm::cross(normal, b_from - a_from) / glm::dot(normal, normal);
    const double on_a = glm::dot(side, b);
    const double on_b = glm::dot(side, a);
    if (on_a < 0 || on_a > 1 || on_b < 0 || on_b > 1) return infinity;
    return glm::distance(a_from + a * on_a, b_from + b * on_b);
}

}  // namespace

double distance_between(const Bounds& a, const Bounds& b) {
    return glm::length(glm::max(glm::max(a.min - b.max, b.min - a.max), 0.0));
}

double distance_between(const Convex& piece, const Vec3& point) {
    // If the nearest point is on a face, it is the face whose plane the point is farthest outside.
    Vec3 to_plane{0};
    for (const Vec3& normal : piece.normals()) {
        if (is_null(normal)) continue;
        const Interval range = piece.projection(normal);
        const double at = glm::dot(point, normal);
        const Vec3 step =
            normal * ((std::min(std::max(at, range.low), range.high) - at) / glm::dot(normal, normal));
        if (glm::dot(step, step) > glm::dot(to_plane, to_plane)) to_plane = step;
    }
    if (piece.inset_of(point + to_plane) >= -tolerances::rounding) return glm::length(to_plane);
    double nearest = infinity;
    for (const auto [from, to] : piece.edges()) {
        nearest = std::min(nearest, glm::distance(point, nearest_on_edge(point, piece.corners()[from],
                                                                         piece.corners()[to])));
    }
    return nearest;
}

double distance_between(const Convex& a, const Convex& b, double most) {
    const double at_least = -penetration(a, b, -most).depth;
    if (at_least <= 0) return 0;
    if (at_least > most) return at_least;
    double nearest = infinity;
    const auto settled = [&](double distance) {
        nearest = std::min(nearest, distance);
        return nearest <= at_least + tolerances::rounding;
    };
    for (const Vec3& corner : a.corners()) {
        if (settled(distance_between(b, corner))) return nearest;
    }
    for (const Vec3& corner : b.corners()) {
        if (settled(distance_between(a, corner))) return nearest;
    }
    for (const auto [a_from, a_to] : a.edges()) {
        for (const auto [b_from, b_to] : b.edges()) {
            if (settled(distance_across_edges(a.corners()[a_from], a.corners()[a_to], b.corners()[b_from],
                                              b.corners()[b_to])))
                return nearest;
        }
    }
    return nearest;
}

}  // namespace plumb
