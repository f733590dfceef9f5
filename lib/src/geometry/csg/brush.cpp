#include "geometry/csg/brush.hpp"

#include "geometry/tolerances.hpp"
#include "geometry/triangle.hpp"

namespace plumb {
namespace {

/// Makes a quad of a triangle, if `next` shares an edge with it and leaves it flat and convex.
bool join_into_quad(BrushFace& face, const TriangleCorners& next) {
    if (face.count != 3) return false;
    for (std::size_t own = 0; own < 3; ++own) {
        const Vec3 from = face.room[own];
        const Vec3 to = face.room[(own + 1) % 3];
        const Vec3 back = face.room[(own + 2) % 3];
        for (std::size_t other = 0; other < 3; ++other) {
            if (next[other] != to || next[(other + 1) % 3] != from) continue;
            const Vec3& tip = next[(other + 2) % 3];
            const auto turns_left = [&](const TriangleCorners& corners) {
                return glm::dot(area_of(corners), face.plane.normal) > 0;
            };
            if (std::abs(face.plane.height_of(tip)) > tolerances::rounding || !turns_left(next) ||
                !turns_left({back, from, tip}) || !turns_left({tip, to, back}))
                return false;
            face.room = {back, from, tip, to};
            face.count = 4;
            return true;
        }
    }
    return false;
}

}  // namespace

Bounds BrushFace::bounds() const {
    Bounds box;
    for (const Vec3& corner : corners()) extend(box, corner);
    return box;
}

CsgBrush::CsgBrush(const TriangleMesh& mesh, const CsgContext& context) {
    double volume = 0;
    faces.reserve(mesh.triangles.size() / 2);
    for (const auto& [a, b, c] : mesh.triangles) {
        const TriangleCorners corners{mesh.vertices[a], mesh.vertices[b], mesh.vertices[c]};
        const Vec3 area = area_of(corners);
        volume += glm::dot(area, corners[0] - mesh.vertices[0]);
        if (glm::length(area) <= tolerances::rounding * largest(size_of(bounds_of(corners)))) continue;
        if (!faces.empty() && join_into_quad(faces.back(), corners)) continue;
        const Vec3 normal = glm::normalize(area);
        faces.push_back(
            {{corners[0], corners[1], corners[2], corners[2]}, 3, {normal, glm::dot(normal, corners[0])}});
    }
    winding_in_front = volume < 0 ? -1 : 0;
    std::vector<Bounds> boxes;
    boxes.reserve(faces.size());
    for (const BrushFace& face : faces) bounds = merged(bounds, boxes.emplace_back(face.bounds()));
    faces_near = context.search_over(std::move(boxes));
}

bool are_nearly_parallel(const CsgPlane& a, const CsgPlane& b) {
    constexpr double least_sine = 0.01;
    const double cosine = glm::dot(a.normal, b.normal);
    return 1 - cosine * cosine < least_sine * least_sine;
}

AxisCrossing crossing_of(const BrushFace& face, const Vec3& point, int axis) {
    const int x = (axis + 1) % 3;
    const int y = (axis + 2) % 3;
    AxisCrossing crossing;
    Vec3 from = face.room[face.count - 1] - point;
    for (const Vec3& corner : face.corners()) {
        const Vec3 to = corner - point;
        if ((from[y] > 0) != (to[y] > 0)) {
            // The face that runs this edge the other way gets exactly the opposite.
            const double turn = from[x] * to[y] - from[y] * to[x];
            crossing.sign += to[y] > 0 ? (turn > 0 ? 1 : 0) : (turn < 0 ? -1 : 0);
        }
        from = to;
    }
    if (crossing.sign == 0) return crossing;
    const double slope = face.plane.normal[axis];
    const Bounds box = face.bounds();
    crossing.along = std::clamp(point[axis] - (slope == 0 ? 0 : face.plane.height_of(point) / slope),
                                box.min[axis], box.max[axis]);
    return crossing;
}

}  // namespace plumb
