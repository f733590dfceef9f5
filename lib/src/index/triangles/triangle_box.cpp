#include "index/triangles/triangle_box.hpp"

#include "geometry/bounds.hpp"

namespace plumb::mesh_index {
namespace {

/// The box lies around the origin and reaches `half` each way.
bool axis_parts(const Vec3& axis, const Corners& corners, const Vec3& half) {
    const Vec3 along{glm::dot(axis, corners[0]), glm::dot(axis, corners[1]), glm::dot(axis, corners[2])};
    const double reach = glm::dot(glm::abs(axis), half);
    return smallest(along) > reach || largest(along) < -reach;
}

}  // namespace

// The thirteen separating axes of Akenine-Möller, "Fast 3D Triangle-Box Overlap Testing" (2001).
bool triangle_meets_box(const Corners& corners, const Bounds& box) {
    Bounds around;
    for (const Vec3& corner : corners) extend(around, corner);
    if (!meet(around, box)) return false;

    const Bounds part = common_part(around, box);
    const Vec3 middle = middle_of(part);
    const Vec3 half = size_of(part) * 0.5 + 0x1p-50 * largest(glm::max(-around.min, around.max));
    const Corners centred{corners[0] - middle, corners[1] - middle, corners[2] - middle};
    const Corners edges{corners[1] - corners[0], corners[2] - corners[1], corners[0] - corners[2]};
    for (const Vec3& edge : edges) {
        for (const Vec3& side : {Vec3{1, 0, 0}, Vec3{0, 1, 0}, Vec3{0, 0, 1}}) {
            if (axis_parts(glm::cross(edge, side), centred, half)) return false;
        }
    }
    return !axis_parts(glm::cross(edges[0], edges[1]), centred, half);
}

}  // namespace plumb::mesh_index
