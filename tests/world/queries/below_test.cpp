#include <doctest/doctest.h>

#include <plumb/runtime.hpp>

#include "support/brute_force.hpp"
#include "support/scenes.hpp"
#include "world/store/state.hpp"

using namespace plumb;
using namespace plumb::testing;

namespace {

constexpr double drop_step = 0.004;

/// Lowers something a step at a time until it `has_landed`, or reaches the ground from `height`.
template <class HasLanded>
double stepped_drop(double height, const HasLanded& has_landed) {
    double drop = 0;
    while (drop < height && !has_landed(Vec3(0, drop, 0))) drop += drop_step;
    return std::min(drop, height);
}

/// The same item as a mesh.
Item meshed(Item item, int cuts) {
    const Vec3 size = item.dimensions.value_or(Vec3(1));
    item.mesh = std::make_shared<const Mesh>(
        Mesh{boxes_mesh({{Vec3(-0.5, 0, -0.5) * size, Vec3(0.5, 1, 0.5) * size}}, cuts)});
    return item;
}

std::string told(const Below& answer) {
    return fmt::format("{} {:.4g}", answer.below.value_or("nothing"), answer.gap.value_or(-1));
}

std::string below_a(Scene scene, BelowMethod method = BelowMethod::box) {
    return told(World(std::move(scene)).below("a", {method}));
}

constexpr std::array sweeps{BelowMethod::box, BelowMethod::ray, BelowMethod::sphere};

}  // namespace

TEST_CASE("each sweep agrees with a step-by-step drop, for boxes and meshes") {
    Random random(1);
    int landed_on_something = 0;
    for (int trial = 0; trial < 120; ++trial) {
        Item falling =
            box("a", {random.real(-1, 1), 4, random.real(-1, 1)}, random.point(0.2, 1.5), random.real(-3, 3));
        const bool is_tipped = trial % 4 == 0;
        if (is_tipped) falling.rotation = random.point(-0.6, 0.6);
        Scene scene = scene_of(trial % 3 == 0 ? meshed(falling, 2) : falling);
        std::vector<PlainBox> obstacles;
        for (int n = 0; n < 3; ++n) {
            Item obstacle = box(fmt::format("o{}", n), {random.real(-1.2, 1.2), 1, random.real(-1.2, 1.2)},
                                random.point(0.3, 1.2));
            obstacle.rotation = random.point(-3, 3);
            obstacles.push_back(plain_box(obstacle));
            scene.items.push_back(random.chance(0.5) ? meshed(obstacle, 3) : obstacle);
        }
        const World world(scene);
        const auto agrees = [&](BelowMethod method, double height, const auto& meets) {
            const double stepped = stepped_drop(height, [&](const Vec3& drop) {
                return std::any_of(obstacles.begin(), obstacles.end(),
                                   [&](const PlainBox& other) { return meets(other, drop); });
            });
            landed_on_something += stepped < height ? 1 : 0;
            return std::abs(world.below("a", {method, infinity, {}, {0, 0.01}}).gap.value_or(-1) - stepped) <=
                   drop_step;
        };
        CAPTURE(trial);
        const PlainBox shape = plain_box(falling);
        REQUIRE(agrees(BelowMethod::box, shape.middle.y - shape.reach_along({0, 1, 0}),
                       [&](const PlainBox& other, const Vec3& drop) {
                           return plain_depth({shape.middle - drop, shape.axes, shape.half}, other) >= 0;
                       }));
        if (is_tipped) continue;
        const double radius = std::min(shape.half.x, shape.half.z);
        REQUIRE(agrees(BelowMethod::sphere, 4, [&](const PlainBox& other, const Vec3& drop) {
            return other.distance_to(falling.position + Vec3(0, radius, 0) - drop) <= radius;
        }));
        REQUIRE(agrees(BelowMethod::ray, 4, [&](const PlainBox& other, const Vec3& drop) {
            return other.distance_to(falling.position - drop) == 0;
        }));
    }
    CHECK(landed_on_something > 150);
}

TEST_CASE("what touches a side or the top is not below, and what it is sunk into is") {
    for (const BelowMethod method : sweeps) {
        for (const int cuts : {0, 1, 3}) {
            CAPTURE(name_of(method));
            CAPTURE(cuts);
            const auto shaped = [&](Item item) { return cuts == 0 ? item : meshed(std::move(item), cuts); };
            const Item a = shaped(box("a", {0, 0.5, 0}));
            CHECK(below_a(scene_of(a, shaped(box("beside", {1, 0, 0}))), method) == "ground 0.5");
            CHECK(below_a(scene_of(a, shaped(box("beside", {0.9995, 0, 0}))), method) == "ground 0.5");
            CHECK(below_a(scene_of(a, shaped(box("on top", {0, 1.5, 0}))), method) == "ground 0.5");
            CHECK(below_a(scene_of(a, shaped(box("under", {0, -0.5, 0}))), method) == "under 0");
            CHECK(below_a(scene_of(a, shaped(box("under", {0, -0.3, 0}, {3, 1, 3}))), method) == "under 0");
            CHECK(below_a(scene_of(a, shaped(box("aligned", {0, -0.45, 0}))), method) == "aligned 0");
            CHECK(below_a(scene_of(a, shaped(box("overlapping", {0.7, 0.5, 0}))), method) == "ground 0.5");
            CHECK(below_a(scene_of(a, shaped(box("around", {0, 0.2, 0}, Vec3(3)))), method) == "around 0");
        }
    }
}

TEST_CASE("the floor is named before a neighbour that it overlaps, and an object before the ground") {
    CHECK(below_a(scene_of(box("a", Vec3(0)), box("b", {0.7, 0, 0}, {1, 0.8, 1}),
                           slab("floor", rectangle(-3, -3, 3, 3)))) == "floor 0");
    CHECK(below_a(scene_of(box("a", Vec3(0)), wall("w", {0.5, -2}, {0.5, 2}))) == "ground 0");
    CHECK(below_a(scene_of(box("a", {0, 1, 0}), slab("flush", rectangle(-3, -3, 3, 3), 0))) == "flush 1");
}

TEST_CASE("open boxes stack rim to rim, flat terrain holds what is sunk in it, and a wall does not") {
    CHECK(below_a(scene_of(model("a", bottomless_cube(), {0, 1, 0}), model("b", bottomless_cube()))) ==
          "b 0");
    CHECK(below_a(scene_of(model("a", bottomless_cube(), {0, 1, 0}),
                           model("b", bottomless_cube(), {1, 0, 0}))) == "ground 1");
    CHECK(below_a(scene_of(box("a", {0, 4.3, 0}), model("terrain", sheet_mesh({-9, 5, -9}, {18, 0, 0},
                                                                              {0, 0, 18})))) == "terrain 0");
    CHECK(below_a(scene_of(box("a", {0, 1, 0}), wall("w", {0.5, -2}, {0.5, 2}))) == "ground 1");
}

TEST_CASE("a mesh lands on its legs, past what stands between them") {
    const TriangleMesh bridge =
        boxes_mesh({{{-1, 0, -1}, {-0.8, 1, 1}}, {{0.8, 0, -1}, {1, 1, 1}}, {{-1, 1, -1}, {1, 1.1, 1}}});
    for (const BelowMethod method : sweeps)
        CHECK(below_a(scene_of(model("a", bridge, {0, 0.3, 0}), box("crate", Vec3(0), Vec3(0.5))), method) ==
              "ground 0.3");
    CHECK(below_a(scene_of(model("a", bridge, {0, 0.3, 0}), box("crate", Vec3(0), {0.5, 1.2, 0.5}))) ==
          "crate 0.1");
}

TEST_CASE("descendants, ceilings, other layers and what is too far are passed over") {
    const Item crate = with(box("crate", Vec3(0)), [](Item& item) {
        item.labels = std::make_shared<Labels>(Labels{"", "props"});
    });
    const World world(scene_of(box("a", {0, 3, 0}), hung(box("child", {0, -1, 0}), "a", Attachment::none),
                               crate, ceiling("c", rectangle(-2, -2, 2, 2))));
    CHECK(told(world.below("a")) == "crate 2");
    CHECK(told(world.below("a", {.filter = {.exclude_layers = {"props"}}})) == "ground 3");
    CHECK(told(world.below("a", {.filter = {.layers = {"props"}}})) == "crate 2");
    CHECK(told(world.below("a", {.max_distance = 2})) == "crate 2");
    CHECK(told(world.below("a", {.max_distance = 1.99})) == "nothing -1");
    CHECK(world.below("a", {.distances = {0.001, 2}}).supported);
    CHECK_FALSE(world.below("a", {.distances = {0.001, 1.99}}).supported);
}

TEST_CASE("the four methods agree on blocks, and the grid method refuses anything else") {
    const World world(scene_of(with(blocks({{0, 0, 0}, {0, 1, 0}, {0, 9, 0}, {1, 8, 0}, {-7, 2, -7}}),
                                    [](Blocks& grid) { grid.size = 0.5; }),
                               box("a", {9, 0, 9})));
    for (const BelowMethod method :
         {BelowMethod::grid, BelowMethod::box, BelowMethod::ray, BelowMethod::sphere}) {
        CHECK(told(world.below("b[0,1,0]", {method})) == "b[0,0,0] 0");
        CHECK(told(world.below("b[0,9,0]", {method})) == "b[0,1,0] 3.5");
        CHECK(told(world.below("b[-7,2,-7]", {method})) == "ground 1");
    }
    CHECK_THROWS_WITH_AS(static_cast<void>(world.below("a", {BelowMethod::grid})),
                         doctest::Contains("is for blocks"), Error);
    CHECK_THROWS_AS(static_cast<void>(world.below("b[5,5,5]")), Error);
}

TEST_CASE("a repeat is served from the cache, and an edit drops only the answers near it") {
    World world(scene_of(box("a", {0, 2, 0}), box("far", {50, 2, 0}), box("base", {20, 0, 0}),
                         box("top", {20, 1.005, 0})));
    const auto is_cached = [&](std::string_view id, const BelowOptions& options = {}) {
        return world.state().below_cache.find({world.state().find_body(id)}, options).has_value();
    };
    CHECK(told(world.below("a")) == "ground 2");
    CHECK(told(world.below("far")) == "ground 2");
    CHECK(told(world.below("top")) == "base 0.005");
    CHECK(is_cached("a"));
    CHECK_FALSE(is_cached("a", {.max_distance = 1}));
    world.create(box("crate", Vec3(0)));
    CHECK_FALSE(is_cached("a"));
    CHECK(is_cached("far"));
    CHECK(is_cached("top"));
    CHECK(told(world.below("a")) == "crate 1");

    world.update(box("base", {80, 0, 0}));
    CHECK(is_cached("a"));
    CHECK_MESSAGE(is_cached("far"), "it lies between the old place and the new");
    CHECK(told(world.below("top")) == "ground 1.005");
}

TEST_CASE("of two sheets thinner than the tolerance, the upper is not below the lower") {
    const Vec3 sheet(0.2, 0.0005, 0.3);
    const World world(
        scene_of(box("table", Vec3(0)), box("a", {0, 1, 0}, sheet), box("b", {0, 1.0005, 0}, sheet)));
    for (const BelowMethod method : sweeps) CHECK(told(world.below("a", {method})) == "table 0");
}

TEST_CASE("copies do not hold each other up, however many they are") {
    for (const double height : {0.0005, 1.0}) {
        Scene pile = scene_of(box("a", {0, 2, 0}, {1, height, 1}));
        for (int n = 0; n < 60; ++n)
            pile.items.push_back(box(fmt::format("s{}", n), {0, 2, 0}, {1, height, 1}));
        CHECK(below_a(pile) == "ground 2");
    }
}

TEST_CASE("a mesh with no bottom rests on what is within its rim") {
    CHECK(below_a(scene_of(model("a", bottomless_cube(), {0, 1.25, 0}),
                           box("post", Vec3(0), {0.2, 1, 0.2}))) == "post 0.25");
}
