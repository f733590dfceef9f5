#pragma once

#include <vector>

#include "solids/solid.hpp"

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
/// `nearest_crossing` for each ray, which for a mesh is much faster than one by one.
void nearest_crossings(const Solid& solid, std::span<const Ray> rays,
                       std::span<std::optional<Crossing>> crossings);

/// Scores boxes for a walk along a ray: by the distance at which it enters them.
class RayEntry {
public:
    explicit RayEntry(const Ray& ray) : origin_(ray.origin), least_(ray.min_distance) {
        // Any huge number does for a ray that never moves along an axis, and unlike infinity it is safe to
        // multiply by 0.
        constexpr double least_speed = 1e-200;
        for (int axis = 0; axis < 3; ++axis) {
            slowness_[axis] =
                1 / (std::abs(ray.direction[axis]) < least_speed ? least_speed : ray.direction[axis]);
        }
    }

    double operator()(const Bounds& box) const {
        constexpr double slack = 1e-8;
        const Vec3 first = (box.min - origin_ - slack) * slowness_;
        const Vec3 second = (box.max - origin_ + slack) * slowness_;
        const double entry = std::max(largest(glm::min(first, second)), least_);
        return entry <= smallest(glm::max(first, second)) * (1 + 1e-14) ? entry : infinity;
    }

private:
    Vec3 origin_;
    Vec3 slowness_{0};
    double least_;
};

}  // namespace plumb
