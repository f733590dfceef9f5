#include "geometry/convex.hpp"

namespace plumb {

Convex::Convex(const Frame& frame, const Vec3& half) {
    const Vec3 x = frame.axes[0] * half.x;
    const Vec3 y = frame.axes[1] * half.y;
    const Vec3 z = frame.axes[2] * half.z;
    const std::array<Vec3, 4> around{-x - z, x - z, x + z, z - x};
    for (std::size_t i = 0; i < 4; ++i) {
        corners_[i] = frame.origin + (around[i] - y);
        corners_[i + 4] = frame.origin + (around[i] + y);
    }
    normals_[0] = directions_[0] = frame.axes[1];
    normals_[1] = directions_[1] = frame.axes[0];
    normals_[2] = directions_[2] = frame.axes[2];
}

Convex::Convex(const Prism& prism, const Vec3& offset) : normal_count_(5), direction_count_(5) {
    normals_[0] = directions_[0] = {0, 1, 0};
    for (std::size_t i = 0; i < 4; ++i) {
        corners_[i] = at_height(prism.base[i], prism.heights.low) + offset;
        corners_[i + 4] = at_height(prism.base[i], prism.heights.high) + offset;
        const Vec2 side = prism.base[(i + 1) % 4] - prism.base[i];
        directions_[i + 1] = at_height(side, 0);
        normals_[i + 1] = at_height(front_of(side), 0);
    }
}

Convex::Convex(const Vec3& a, const Vec3& b, const Vec3& c) : corner_count_(3), normal_count_(4) {
    corners_[0] = a;
    corners_[1] = b;
    corners_[2] = c;
    normals_[0] = glm::cross(b - a, c - a);
    for (std::size_t i = 0; i < 3; ++i) {
        directions_[i] = corners_[(i + 1) % 3] - corners_[i];
        normals_[i + 1] = glm::cross(normals_[0], directions_[i]);
    }
}

std::span<const Convex::Edge> Convex::edges() const {
    static constexpr std::array<Edge, 3> of_triangle{{{0, 1}, {1, 2}, {2, 0}}};
    static constexpr std::array<Edge, 12> of_prism{
        {{0, 1}, {1, 2}, {2, 3}, {3, 0}, {4, 5}, {5, 6}, {6, 7}, {7, 4}, {0, 4}, {1, 5}, {2, 6}, {3, 7}}};
    if (is_triangle()) return of_triangle;
    return of_prism;
}

Bounds Convex::bounds() const {
    Bounds box;
    for (const Vec3& corner : corners()) extend(box, corner);
    return box;
}

Convex Convex::moved(const Vec3& by) const {
    Convex copy = *this;
    for (std::size_t i = 0; i < corner_count_; ++i) copy.corners_[i] += by;
    return copy;
}

Vec3 Convex::middle() const {
    Vec3 sum{0};
    for (const Vec3& corner : corners()) sum += corner;
    return sum / static_cast<double>(corner_count_);
}

double Convex::inset_of(const Vec3& point) const {
    double inset = infinity;
    for (const Vec3& normal : normals()) {
        if (is_null(normal)) continue;
        const double at = glm::dot(point, normal);
        inset = std::min(inset, depth_of(projection(normal), {at, at}) / glm::length(normal));
    }
    return inset;
}

}  // namespace plumb
