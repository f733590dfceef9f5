#include <doctest/doctest.h>

#include <plumb/runtime.hpp>

#include "support/random_scene.hpp"
#include "world/queries/drawing.hpp"

using namespace plumb;
using namespace plumb::testing;

namespace {

double plain_hit(const TriangleMesh& mesh, const Ray& ray) {
    double nearest = infinity;
    for (const auto& [i, j, k] : mesh.triangles) {
        const std::array<Vec3, 3> at{mesh.vertices[i] - ray.origin, mesh.vertices[j] - ray.origin,
                                     mesh.vertices[k] - ray.origin};
        const Vec3 sides(glm::dot(glm::cross(at[0], at[1]), ray.direction),
                         glm::dot(glm::cross(at[1], at[2]), ray.direction),
                         glm::dot(glm::cross(at[2], at[0]), ray.direction));
        const double distance = glm::dot(glm::cross(at[0], at[1]), at[2]) / (sides.x + sides.y + sides.z);
        if ((smallest(sides) > 0 || largest(sides) < 0) && distance >= 0)
            nearest = std::min(nearest, distance);
    }
    return nearest;
}

std::string crossings_of(const World& world, const Ray& ray) {
    std::string text;
    for (const RayHit& hit : world.raycast_all(ray)) text += fmt::format("{} {:.4g}; ", hit.id, hit.distance);
    return text;
}

}  // namespace

TEST_CASE(
    "rays hit what a test of every triangle of every solid hits, on both indexes and any number of threads") {
    Random random(1);
    const Scene scene = RandomScene(random).whole();
    std::vector<TriangleMesh> surfaces;
    for_each_surface(World(scene), [&](const Object& /*object*/, Kind /*kind*/, const TriangleMesh& surface) {
        surfaces.push_back(surface);
    });
    std::vector<Ray> rays(5000);
    for (Ray& ray : rays) {
        const Vec3 origin = Vec3(6, 3, 6) + random_direction(random) * 30.0;
        ray = {origin, glm::normalize(random.point(0, 12) * Vec3(1, 0.4, 1) - origin)};
    }
    for (const IndexKind kind : {IndexKind::bvh, IndexKind::grid}) {
        set_thread_count(kind == IndexKind::bvh ? 3 : 1);
        const std::vector<std::optional<RayHit>> hits = World(scene, {kind}).raycast(rays);
        for (std::size_t i = 0; i < rays.size(); i += 17) {
            double wanted = 99;
            for (const TriangleMesh& surface : surfaces)
                wanted = std::min(wanted, plain_hit(surface, rays[i]));
            REQUIRE(hits[i].value_or(RayHit{"", 99}).distance == doctest::Approx(wanted).epsilon(1e-9));
        }
    }
    set_thread_count(0);
}

TEST_CASE("a solid of many pieces is crossed once on the way in and once on the way out") {
    const Wall pierced = with(wall("w", {0, 0}, {6, 0}), [](Wall& w) {
        w.openings = {{{"gap"}, Kind::opening, 2, 1, 2}, {{"pane"}, Kind::window, 4, 1, 1, 1}};
    });
    const World world(scene_of(pierced, slab("s", {{0, 1}, {3, 2}, {6, 1}, {6, 5}, {0, 5}}),
                               ceiling("c", rectangle(0, 1, 6, 5))));
    CHECK(crossings_of(world, {{-1, 2.2, 0}, {1, 0, 0}}) == "w 1; w 7; ");
    CHECK(crossings_of(world, {{-1, 1.5, 0}, {2, 0, 0}}) ==
          "w 1; w 2.5; w 3.5; pane 4.5; w 4.5; pane 5.5; w 5.5; w 7; ");
    CHECK(crossings_of(world, {{3, 5, 3}}) == "c 2.5; s 4.95; s 5; ");
    CHECK(crossings_of(world, {{1, 0.02, 3}, {1, 0, 0}}) == "s 5; ");
}

TEST_CASE("a ray that starts on a surface hits it at once, whichever way it points") {
    for (const Item& cube : {box("a", Vec3(0)), model("a", cube_mesh())}) {
        const World world(scene_of(cube));
        for (const Vec3& direction : {Vec3(0, 1, 0), Vec3(0, -1, 0), Vec3(1, 0, 0)})
            CHECK(world.raycast({{0.1, 1, 0.2}, direction}).value_or(RayHit{"", 9}).distance == 0);
        CHECK(world.raycast({{0.1, 1, 0.2}, {0, -1e-200, 0}, 0.001}).value_or(RayHit{}).distance ==
              doctest::Approx(1));
        CHECK_FALSE(world.raycast({{0, 3, 0}, {0, -7, 0}, 0, 1.999}));
        CHECK(world.raycast({{0, 3, 0}, {0, -7, 0}, 0, 2}));
        CHECK_THROWS_AS(static_cast<void>(world.raycast({Vec3(0), Vec3(0)})), Error);
    }
}

TEST_CASE("walls that share an end have no notch and no spike") {
    const auto is_solid_at = [](const Vec2& second_end, const Vec2& point) {
        return World(scene_of(wall("a", {-4, 0}, {0, 0}, 0.4), wall("b", {0, 0}, second_end, 0.2)))
            .raycast({at_height(point, 9)})
            .has_value();
    };
    CHECK(is_solid_at({0, 4}, {0.099, -0.199}));
    CHECK_FALSE(is_solid_at({0, 4}, {0.101, -0.1}));
    CHECK(is_solid_at({0, -4}, {0.099, 0.199}));
    CHECK(is_solid_at({4, 1}, {0.005, -0.09}));
    CHECK_FALSE(is_solid_at({-4, 0.1}, {1, 0}));
}

TEST_CASE("a box query finds solids by their true shape, and a mesh's faces") {
    const World world(scene_of(box("plank", Vec3(0), {4, 1, 0.2}, 0.785),
                               model("cube", cube_mesh(), {9, 0, 0}), blocks({{20, 0, 0}, {21, 0, 0}})));
    using Ids = std::vector<std::string>;
    CHECK(world.overlap({{0.8, 0.2, 0.8}, {1.2, 0.4, 1.2}}).ids.empty());
    CHECK(world.overlap({{0.8, 0.2, -1.2}, {1.2, 0.4, -0.8}}).ids == Ids{"plank"});
    CHECK(world.overlap({{8.9, 0.4, 0}, {9.1, 0.6, 0.1}}).ids == Ids{"cube"});
    CHECK(world.overlap({{21.5, 1, 0}, {30, 2, 1}}).ids == Ids{"b[21,0,0]"});
    CHECK(world.overlap({{9.5, 0.1, -0.1}, {10, 0.9, 0.1}}, {}, true).faces.at("cube") ==
          std::vector<std::uint32_t>{2, 3});
}
