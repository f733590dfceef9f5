#pragma once

#include "geometry/convex.hpp"

namespace plumb {

/// How far a ball must go down from `centre` to land on `piece`: negative if it would have to come from
/// higher up, infinity if it misses. A ball of radius 0 is a ray.
double ball_drop(const Vec3& centre, double radius, const Convex& piece);

}  // namespace plumb
