#include "commands/rays/ray_checks.hpp"

#include <fmt/core.h>

#include <cmath>
#include <plumb/runtime.hpp>

#include "base/limits.hpp"
#include "geometry/bounds.hpp"

namespace plumb {

void check_ray_range(const RayRange& range) {
    if (!(range.min_distance >= 0 && range.max_distance >= 0))
        throw Error("a ray's distances cannot be negative");
    if (range.min_distance > range.max_distance)
        throw Error("a ray's least distance is more than its greatest");
}

Ray checked_ray(const Vec3& origin, Vec3 direction, const RayRange& range, double own_limit) {
    for (int axis = 0; axis < 3; ++axis) {
        if (!std::isfinite(direction[axis])) throw Error("the ray's direction is not finite");
        if (std::abs(origin[axis]) <= limits::coordinate) continue;
        throw Error(
            fmt::format("the ray starts past the limit of {:.0f} m from the origin", limits::coordinate));
    }
    if (own_limit < 0) throw Error("the ray's greatest distance is negative");
    const double size = largest(glm::abs(direction));
    if (size == 0) throw Error("the ray's direction is zero");
    // Its length must survive being squared.
    if (size < 1e-100 || size > 1e100) direction /= size;
    return {origin, direction, range.min_distance, std::min(range.max_distance, own_limit)};
}

}  // namespace plumb
