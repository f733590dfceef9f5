#pragma once

#include <plumb/geometry.hpp>
#include <span>

namespace plumb {

/// The convex hull of finite points, wound outward and true to a millionth of their span. Points in one plane
/// give a sheet, and points on one line nothing.
TriangleMesh hull_of_points(std::span<const Vec3> points);

}  // namespace plumb
