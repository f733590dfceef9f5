#pragma once

#include <array>
#include <cstdint>
#include <glm/ext/vector_double2.hpp>
#include <glm/ext/vector_double3.hpp>
#include <limits>
#include <vector>

/// Lengths are metres and Y is up. Turning by a positive angle about Y takes +X toward -Z.
namespace plumb {

using Vec2 = glm::dvec2;  ///< A point of the plan: its `y` is the scene's Z.
using Vec3 = glm::dvec3;

inline constexpr double infinity = std::numeric_limits<double>::infinity();

/// A box along the axes, faces included. The default one is empty.
struct Bounds {
    Vec3 min{infinity};
    Vec3 max{-infinity};
};

/// The points along `direction` from `origin`, between two distances, both included. To a `World` these
/// are metres. To a `TriangleIndex` they are lengths of `direction`, so that a ray keeps them when it is
/// taken into a mesh's frame. With a unit direction the two agree.
struct Ray {
    Vec3 origin{0};
    Vec3 direction{0, -1, 0};
    double min_distance = 0;
    double max_distance = infinity;
};

/// Takes a point p to `origin + p.x * axes[0] + p.y * axes[1] + p.z * axes[2]`.
struct Transform {
    Vec3 origin{0};
    std::array<Vec3, 3> axes{Vec3(1, 0, 0), Vec3(0, 1, 0), Vec3(0, 0, 1)};
};

struct TriangleMesh {
    std::vector<Vec3> vertices;
    std::vector<std::array<std::uint32_t, 3>> triangles;  ///< Indices into `vertices`.
};

}  // namespace plumb
