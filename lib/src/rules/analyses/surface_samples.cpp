#include "rules/analyses/surface_samples.hpp"

#include <glm/matrix.hpp>

#include "formats/swept_meshes.hpp"
#include "geometry/triangle.hpp"

namespace plumb {

const SurfaceSamples::Chosen& SurfaceSamples::chosen_on(const TriangleMesh& mesh) const {
    std::unique_lock lock(mutex_);
    Chosen& chosen = chosen_[&mesh];
    lock.unlock();
    std::call_once(chosen.once, [&] {
        for (const Vec3& vertex : mesh.vertices) extend(chosen.bounds, vertex);
        const auto triangles = static_cast<std::uint32_t>(mesh.triangles.size());
        double area = 0;
        for (std::uint32_t triangle = 0; triangle < triangles; ++triangle)
            area += glm::length(area_of(corners_of(mesh, triangle)));
        double passed = 0;
        for (std::uint32_t triangle = 0; triangle < triangles && area > 0; ++triangle) {
            const auto [a, b, c] = corners_of(mesh, triangle);
            const Vec3 own = area_of({a, b, c});
            for (passed += glm::length(own) / area * count;
                 static_cast<double>(chosen.samples.size()) + 0.5 < passed;) {
                // Steps of the plastic number fill a square evenly, and its upper half is folded onto the
                // triangle.
                Vec2 at = glm::fract(0.5 + Vec2(0.7548776662, 0.5698402910) *
                                               static_cast<double>(chosen.samples.size()));
                if (at.x + at.y > 1) at = 1.0 - at;
                chosen.samples.push_back(
                    {a + (b - a) * at.x + (c - a) * at.y, glm::normalize(own), area / count, triangle});
            }
        }
    });
    return chosen;
}

std::vector<SurfaceSample> SurfaceSamples::on(const TriangleMesh& mesh, const Frame& frame,
                                              std::size_t step) const {
    const std::vector<SurfaceSample>& all = chosen_on(mesh).samples;
    const Mat3& axes = frame.axes;
    const Mat3 cofactors =
        Mat3(glm::cross(axes[1], axes[2]), glm::cross(axes[2], axes[0]), glm::cross(axes[0], axes[1])) *
        (glm::determinant(axes) < 0 ? -1.0 : 1.0);
    std::vector<SurfaceSample> placed;
    placed.reserve(all.size() / step + 1);
    for (std::size_t at = step / 2; at < all.size(); at += step) {
        const Vec3 area = cofactors * all[at].normal * (all[at].area * static_cast<double>(step));
        placed.push_back(
            {frame.point(all[at].point), unit_or_zero(area), glm::length(area), all[at].triangle});
    }
    return placed;
}

std::vector<SurfaceSample> SurfaceSamples::on(const Solid& solid, std::size_t step) const {
    if (solid.is_mesh()) return on(solid.mesh->geometry(), solid.frame, step);
    static const TriangleMesh cube = extruded_along_z({{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}, 2);
    const Solid box = box_around(solid);
    const Mat3& axes = box.frame.axes;
    return on(cube,
              {box.frame.origin, Mat3(axes[0] * box.half.x, axes[1] * box.half.y, axes[2] * box.half.z)},
              step);
}

}  // namespace plumb
