#pragma once

#include <glm/matrix.hpp>

#include "geometry/frame.hpp"
#include "geometry/tolerances.hpp"
#include "index/triangles/ray_triangle.hpp"

/// A test is one ray against one triangle of a placed mesh. `SimdPath::run_triangle_tests` does several at a
/// time, by the very steps of `MeshView`, `distance_to` and `place_of_hit`, so its answers are theirs to the
/// bit.
namespace plumb::mesh_index {

/// Takes rays into a mesh's own frame, where their distances stay the same, and its normals back out.
struct MeshView {
    Vec3 origin;
    Mat3 back;
    double slack;  ///< The mesh's `slack(0)`, which only these tests need.

    explicit MeshView(const Frame& frame, double own_slack = 0)
        : origin(frame.origin), back(glm::inverse(frame.axes)), slack(own_slack) {}

    [[nodiscard]] Ray local(const Ray& ray) const {
        // A ray that starts on the surface may land a rounding error past it here.
        return {back * (ray.origin - origin), back * ray.direction, ray.min_distance - tolerances::rounding,
                ray.max_distance + tolerances::rounding};
    }
    [[nodiscard]] Vec3 normal_of(const Corners& corners) const {
        return glm::cross(corners[1] - corners[0], corners[2] - corners[0]) * back;
    }
};

struct HitPlace {
    double distance;  ///< In metres.
    Vec3 point;
    Vec3 normal;  ///< Of unit length, and against the ray.
};

/// `distance` is in lengths of the ray's direction. `normal` may have any length, or none.
inline HitPlace place_of_hit(const Ray& ray, double distance, const Vec3& normal) {
    const Vec3 way = glm::dot(normal, normal) > 0 ? normal : ray.direction;
    return {distance * glm::length(ray.direction), ray.origin + ray.direction * distance,
            way / std::copysign(glm::length(way), 0 - glm::dot(way, ray.direction)) + 0.0};
}

struct RayTriangleTests {
    static constexpr std::size_t most = 32;

    struct Given {
        const Ray* ray;
        const MeshView* view;
        std::array<const Vec3*, 3> corners;
    };
    std::array<Given, most + 3> given;

    /// Minus infinity for a miss, and NaN for a close call, which is left to `distance_to`.
    std::array<double, most> distances;
    std::array<std::array<double, most>, 7> places;  ///< The numbers of a `HitPlace`.

    void set(std::size_t row, const Ray& ray, const MeshView& view, const Vec3* vertices,
             const std::array<std::uint32_t, 3>& triangle) {
        given[row] = {&ray, &view, {vertices + triangle[0], vertices + triangle[1], vertices + triangle[2]}};
    }
    void read_place(std::size_t row, double& distance, Vec3& point, Vec3& normal) const {
        distance = places[0][row];
        for (int axis = 0; axis < 3; ++axis) {
            point[axis] = places[1 + axis][row];
            normal[axis] = places[4 + axis][row];
        }
    }
};

}  // namespace plumb::mesh_index
