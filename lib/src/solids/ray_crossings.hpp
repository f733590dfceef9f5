#pragma once

#include <vector>

#include "geometry/tolerances.hpp"
#include "geometry/triangle.hpp"
#include "index/triangles/ray_triangle_tests.hpp"
#include "solids/face_pairs.hpp"

/// Where a ray crosses a solid's surface. Distances are in lengths of the ray's direction, which is about a
/// metre.
namespace plumb {

struct Crossing {
    static constexpr std::uint32_t no_triangle = 0xffffffff;

    double distance = infinity;
    Vec3 normal{0};  ///< Of any length, and pointing either way.
    std::uint32_t triangle = no_triangle;
};

std::optional<Crossing> nearest_crossing(const Solid& solid, const Ray& ray);
/// Nearest first. The faces between a solid's own pieces are not crossings.
std::vector<Crossing> all_crossings(const Solid& solid, const Ray& ray);

/// These two are for a look that is no close call.
inline bool is_a_hit(const QuickLook& look, const Ray& ray) {
    return look.verdict != QuickLook::miss && look.distance <= ray.max_distance + tolerances::rounding;
}
inline Crossing crossing_of(const QuickLook& look) {
    return {look.distance, look.piece->normal(look.pair)};
}

/// Scores boxes for a walk along a ray: by the distance at which it enters them.
class RayEntry {
public:
    /// A box counts as `margin` larger on each side.
    explicit RayEntry(const Ray& ray, double margin = 0)
        : origin_(ray.origin), least_(ray.min_distance), slack_(1e-8 + margin) {
        // Any huge number does for a ray that never moves along an axis, and unlike infinity it is safe to
        // multiply by 0.
        constexpr double least_speed = 1e-200;
        for (int axis = 0; axis < 3; ++axis) {
            slowness_[axis] =
                1 / (std::abs(ray.direction[axis]) < least_speed ? least_speed : ray.direction[axis]);
        }
    }

    double operator()(const Bounds& box) const {
        const Vec3 first = (box.min - origin_ - slack_) * slowness_;
        const Vec3 second = (box.max - origin_ + slack_) * slowness_;
        const double entry = std::max(largest(glm::min(first, second)), least_);
        return entry <= smallest(glm::max(first, second)) * (1 + 1e-14) ? entry : infinity;
    }

private:
    Vec3 origin_;
    Vec3 slowness_{0};
    double least_;
    double slack_;
};

}  // namespace plumb
