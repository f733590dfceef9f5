#pragma once

#include <array>
#include <optional>
#include <plumb/geometry.hpp>

/// The one test that decides whether a ray hits a triangle. Indexes only choose what to put to it.
namespace plumb::mesh_index {

using Corners = std::array<Vec3, 3>;

/// A frame in which a ray runs along Z from the origin, after Woop, Benthin and Wald, "Watertight
/// Ray/Triangle Intersection" (2013). A vertex lands on the same point for every triangle that shares it.
struct RayFrame {
    Vec3 origin;
    std::array<int, 3> axes;  ///< Those that become X, Y and Z. The ray runs mostly along the last.
    Vec2 shear;               ///< How far the ray moves along the first two for each unit along the last.
    double slack;             ///< A ray that passes this near a border, or starts this near, touches.
};

/// No crossing lies further from its triangle, along any axis, than this many times the slack.
inline constexpr double reach_in_slacks = 8;

struct Crossing {
    double depth;  ///< From the ray's origin along the frame's last axis; negative toward its low end.
    bool shared;   ///< On an edge, a corner or the ray's origin, so neighbours may report it too.
};

/// Where the ray's whole line meets the triangle. A ray in the triangle's plane meets it only by starting
/// on it, and a triangle without area is never met.
std::optional<Crossing> find_crossing(const RayFrame& frame, const Vec3& a, const Vec3& b, const Vec3& c);

}  // namespace plumb::mesh_index
