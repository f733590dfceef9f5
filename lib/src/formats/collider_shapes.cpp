#include "formats/collider_shapes.hpp"

#include <fmt/format.h>

#include <numbers>

#include "formats/mesh_cache.hpp"
#include "formats/swept_meshes.hpp"
#include "geometry/convex_hull_3d.hpp"

namespace plumb {
namespace {

struct MadeCollider {
    std::shared_ptr<const Mesh> mesh;
    std::shared_ptr<const Mesh> source;  ///< Its address is in the key, so it must stay.
};

/// Its faces lie inside the true shape, by a sagitta in each of two directions.
std::uint32_t sides_for(double radius, double error) {
    constexpr double step = 8;
    const double wanted = std::numbers::pi * std::sqrt(radius / error);
    return static_cast<std::uint32_t>(std::clamp(std::ceil(wanted / step) * step, 16.0, 704.0));
}

TriangleMesh round_collider(const ColliderShape& shape, std::uint32_t sides) {
    const double top = shape.height / 2;
    if (shape.form == ColliderShape::Form::cylinder)
        return lathed({{0, top}, {shape.top_radius, top}, {shape.bottom_radius, -top}, {0, -top}}, sides);
    const std::uint32_t bands = sides / 4;
    std::vector<Vec2> profile;
    const auto on_a_quarter = [&](std::uint32_t band) {
        const double angle = std::numbers::pi / 2 * band / bands;
        return band == bands ? Vec2(1, 0) : Vec2(std::sin(angle), std::cos(angle));
    };
    for (std::uint32_t band = 0; band <= bands; ++band)
        profile.push_back(Vec2(0, top) + on_a_quarter(band) * shape.top_radius);
    for (std::uint32_t band = bands + 1; band-- > 0;)
        profile.push_back((Vec2(0, top) + on_a_quarter(band) * shape.bottom_radius) * Vec2(1, -1));
    return lathed(std::move(profile), sides);
}

}  // namespace

ColliderShape plane_collider(const Vec3& normal, double offset) {
    constexpr double reach = 10'000;
    const Vec3 across =
        glm::normalize(glm::cross(normal, std::abs(normal.z) < 0.9 ? Vec3(0, 0, 1) : Vec3(1, 0, 0)));
    return {.form = ColliderShape::Form::box,
            .frame = {normal * (offset - reach / 2),
                      Mat3(across * (2 * reach), normal * reach, glm::cross(across, normal) * (2 * reach))}};
}

std::shared_ptr<const Mesh> mesh_of_collider(const ColliderShape& shape, double error, MeshCache& cache) {
    using Form = ColliderShape::Form;
    if (shape.form == Form::mesh) return shape.mesh;
    const bool is_round = shape.form == Form::cylinder || shape.form == Form::capsule;
    const double radius = std::max(shape.top_radius, shape.bottom_radius);
    if (is_round && !(radius > 0 && std::min({shape.top_radius, shape.bottom_radius, shape.height}) >= 0))
        return nullptr;
    const std::uint32_t sides = is_round ? sides_for(radius, error) : 0;
    const std::string key =
        fmt::format("{} {} {} {} {} {}", static_cast<int>(shape.form), fmt::ptr(shape.mesh.get()),
                    shape.top_radius, shape.bottom_radius, shape.height, sides);
    const auto make = [&] {
        TriangleMesh made = is_round ? round_collider(shape, sides)
                            : shape.form == Form::hull
                                ? hull_of_points(shape.mesh->geometry.vertices)
                                : extruded_along_z({{-0.5, -0.5}, {0.5, -0.5}, {0.5, 0.5}, {-0.5, 0.5}}, 1);
        return std::make_shared<MadeCollider>(MadeCollider{
            made.triangles.empty() ? nullptr : std::make_shared<const Mesh>(Mesh{std::move(made)}),
            shape.mesh});
    };
    return cache.once<MadeCollider>(key, make)->mesh;
}

}  // namespace plumb
