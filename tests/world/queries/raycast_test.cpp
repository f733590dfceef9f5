#include <doctest/doctest.h>

#include <plumb/runtime.hpp>
#include <set>

#include "support/plain_yard.hpp"
#include "world/queries/drawing.hpp"

using namespace plumb;
using namespace plumb::testing;

namespace {

std::string crossings_of(const World& world, const Ray& ray) {
    std::string text;
    for (const RayHit& hit : world.raycast_all(ray)) text += fmt::format("{} {:.4g}; ", hit.id, hit.distance);
    return text;
}

}  // namespace

TEST_CASE("rays hit what a plain test of every solid hits, on both indexes and any number of threads") {
    Random random(1);
    const PlainYard yard(random);
    std::vector<Ray> rays(5000);
    for (Ray& ray : rays) ray = PlainYard::ray_into(random);
    for (const IndexKind kind : {IndexKind::bvh, IndexKind::grid}) {
        set_thread_count(kind == IndexKind::bvh ? 3 : 1);
        const World world(yard.scene(), {kind});
        REQUIRE(world.flaws().empty());
        const std::vector<std::optional<RayHit>> hits = world.raycast(rays);
        std::set<char> kinds_hit;
        for (std::size_t i = 0; i < rays.size(); i += 7) {
            CAPTURE(i);
            const double wanted = yard.distance(rays[i]);
            REQUIRE(hits[i].has_value() == (wanted < infinity));
            if (!hits[i]) continue;
            REQUIRE(hits[i]->distance == doctest::Approx(wanted).epsilon(1e-9));
            REQUIRE(yard.distance(rays[i], hits[i]->id) == doctest::Approx(wanted).epsilon(1e-9));
            kinds_hit.insert(hits[i]->id[0]);
        }
        CHECK(std::string(kinds_hit.begin(), kinds_hit.end()) == "bcdghikmsw");
    }
    set_thread_count(0);
}

TEST_CASE("the surfaces that are drawn are those that a plain test of every solid hits") {
    Random random(2);
    const PlainYard yard(random);
    std::vector<TriangleMesh> surfaces;
    for_each_surface(World(yard.scene()), [&](const Object& /*object*/, Kind /*kind*/,
                                              const TriangleMesh& surface) { surfaces.push_back(surface); });
    for (int n = 0; n < 200; ++n) {
        const Ray ray = PlainYard::ray_into(random);
        double drawn = 99;
        for (const TriangleMesh& surface : surfaces) drawn = std::min(drawn, plain_mesh_hit(surface, ray));
        REQUIRE(drawn == doctest::Approx(std::min(99.0, yard.distance(ray))).epsilon(1e-9));
    }
}

TEST_CASE("a curved wall is as far from the centre of its arc all the way round") {
    // A chord of 8 m that bulges by 2 m lies 3 m from the centre of a circle of 5 m.
    const World world(scene_of(with(wall("w", {-4, 0}, {4, 0}, 0.2), [](Wall& w) { w.curve_offset = 2; })));
    for (int step = -9; step <= 9; ++step) {
        const Ray ray{{0, 1, 3}, {std::sin(step / 10.0), 0, -std::cos(step / 10.0)}};
        CHECK(std::abs(world.raycast(ray).value_or(RayHit{}).distance - 4.9) < 0.001);
    }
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
