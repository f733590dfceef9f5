#include "solids/surface_samples.hpp"

#include <glm/matrix.hpp>

#include "solids/surface.hpp"

namespace plumb {
namespace {

/// Calls `visit` with the area of each face, and a function that gives its corners. Few of a mesh's faces get
/// a point, so the rest are never placed.
template <class Visit>
void for_areas_of(const Solid& solid, const Visit& visit) {
    if (!solid.is_mesh()) {
        return for_facets_of(solid, [&](const Facet& facet) {
            visit(glm::length(area_of(facet.corners)), [&] { return facet.corners; });
        });
    }
    const Mat3& axes = solid.frame.axes;
    const Mat3 cofactors(glm::cross(axes[1], axes[2]), glm::cross(axes[2], axes[0]),
                         glm::cross(axes[0], axes[1]));
    const std::optional<double> scale = uniform_scale(axes);
    for (const FaceArea& face : solid.mesh->face_areas())
        visit(scale ? face.size * (*scale * *scale) : glm::length(cofactors * face.area),
              [&] { return corners_in(solid.frame, solid, face.triangle); });
}

/// Steps of the plastic number fill a square evenly, and its upper half is folded onto the triangle.
Vec3 nth_point_of(const TriangleCorners& corners, std::size_t n) {
    Vec2 at = glm::fract(0.5 + Vec2(0.7548776662, 0.5698402910) * static_cast<double>(n));
    if (at.x + at.y > 1) at = 1.0 - at;
    const auto& [a, b, c] = corners;
    return a + (b - a) * at.x + (c - a) * at.y;
}

}  // namespace

std::vector<Vec3> surface_samples(std::span<const Solid> solids, std::size_t count) {
    assert(count > 0);
    double whole = 0;
    for (const Solid& solid : solids)
        for_areas_of(solid, [&](double area, const auto& /*corners*/) { whole += area; });
    std::vector<Vec3> points;
    if (whole == 0) return points;
    points.reserve(count);
    const double step = whole / static_cast<double>(count);
    double passed = 0;
    double next = step / 2;
    for (const Solid& solid : solids) {
        for_areas_of(solid, [&](double area, const auto& corners) {
            for (passed += area; next < passed; next += step)
                points.push_back(nth_point_of(corners(), points.size()));
        });
    }
    return points;
}

}  // namespace plumb
