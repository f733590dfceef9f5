#pragma once

#include "geometry/convex.hpp"

namespace plumb {

/// 0 if they meet.
double distance_between(const Bounds& a, const Bounds& b);
/// 0 if the point is inside.
double distance_between(const Convex& piece, const Vec3& point);
/// 0 if they meet. Stops early, with some distance over `most`, once it is clear that the true one is over it
/// too.
double distance_between(const Convex& a, const Convex& b, double most = infinity);

}  // namespace plumb
