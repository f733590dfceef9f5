#pragma once

#include <plumb/geometry.hpp>

namespace plumb {

/// The limits that apply to every ray of a run.
struct RayRange {
    double min_distance = 0;
    double max_distance = infinity;
};

/// Throws `Error`, without a place, unless the range runs forward from 0 or more.
void check_ray_range(const RayRange& range);

/// A ray that a user gave, perhaps with a limit of its own. Throws `Error`, without a place, if it is bad.
Ray checked_ray(const Vec3& origin, Vec3 direction, const RayRange& range, double own_limit = infinity);

}  // namespace plumb
