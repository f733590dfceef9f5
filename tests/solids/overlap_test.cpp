#include <doctest/doctest.h>

#include "support/brute_force.hpp"
#include "support/shapes.hpp"

using namespace plumb;
using namespace plumb::testing;

namespace {

const CheckSettings overlaps_only = only({Rule::collision, Rule::graze, Rule::duplicate});

/// The depth of the one collision between two items, or 0.
double depth_between(Item a, Item b) {
    const std::vector<Finding> found = findings_in(scene_of(std::move(a), std::move(b)), overlaps_only);
    return found.empty() ? 0 : found[0].depth.value_or(-1);
}

/// Boxes on a lattice, so that faces often touch or line up, and which do not overlap each other.
std::vector<Bounds> lattice_boxes(Random& random) {
    std::vector<Bounds> boxes;
    for (int count = random.whole(1, 3); count > 0; --count) {
        const Vec3 corner = glm::round(random.point(-3, 2)) * 0.25;
        const Bounds next{corner, corner + glm::round(random.point(1, 5)) * 0.25};
        if (std::all_of(boxes.begin(), boxes.end(),
                        [&](const Bounds& other) { return depth_of(next, other) <= 0; }))
            boxes.push_back(next);
    }
    return boxes;
}

}  // namespace

TEST_CASE("the collisions among turned boxes are those of all pairs, near the origin and far from it") {
    for (const Vec3& around : {Vec3(0), Vec3(528980.85, 0, 183526.1)}) {
        Random random(1);
        Scene scene = scene_of();
        for (int n = 0; n < 250; ++n) {
            scene.items.push_back(box(fmt::format("i{:03}", n), around + random.point(0, 11),
                                      random.point(0.05, 2), random.real(-3, 3)));
            if (n % 2 == 0) scene.items.back().rotation = random.point(-3, 3);
        }
        const std::vector<Finding> found = findings_in(scene, overlaps_only);
        std::size_t next = 0;
        for (std::size_t i = 0; i < scene.items.size(); ++i) {
            for (std::size_t k = i + 1; k < scene.items.size(); ++k) {
                const double depth = plain_depth(plain_box(scene.items[i]), plain_box(scene.items[k]));
                if (depth <= 0.001) continue;
                const Finding& finding = found.at(next++);
                REQUIRE(finding.ids == std::vector{scene.items[i].id, scene.items[k].id});
                REQUIRE(std::abs(finding.depth.value_or(0) - depth) < 1e-8);
                REQUIRE(finding.exact);
            }
        }
        CHECK(next == found.size());
        CHECK(next > 100);
    }
}

TEST_CASE("meshes made of boxes collide just when two of their boxes do") {
    Random random(2);
    std::array<int, 3> apart_touching_colliding{};
    for (int trial = 0; trial < 900; ++trial) {
        const std::array<std::vector<Bounds>, 2> parts{lattice_boxes(random), lattice_boxes(random)};
        Item a = model("a", boxes_mesh(parts[0], random.whole(1, 3)));
        Item b = model("b", random.chance(0.3) ? inside_out(boxes_mesh(parts[1], 2)) : boxes_mesh(parts[1]));
        a.rotation = b.rotation = trial % 3 == 0 ? Vec3(0) : random.point(-3, 3);
        if (trial % 3 == 2) b.rotation = random.point(-3, 3);
        double deepest = -infinity;
        for (const Bounds& first : parts[0]) {
            for (const Bounds& second : parts[1])
                deepest = std::max(deepest, plain_depth(plain_box(a, first), plain_box(b, second)));
        }
        if (deepest > 1e-6 && deepest < 0.003) continue;
        ++apart_touching_colliding[deepest < -1e-6 ? 0 : deepest < 1e-6 ? 1 : 2];
        const std::vector<Finding> found = findings_in(scene_of(a, b), only({Rule::collision}));
        CAPTURE(trial);
        REQUIRE(found.size() == (deepest > 0.001 ? 1U : 0U));
        if (found.empty()) continue;
        // Parting the meshes parts each two of their boxes, so it cannot take less.
        const double depth = found[0].depth.value_or(0);
        REQUIRE(depth >= deepest - 0.002);
        if (parts[0].size() + parts[1].size() == 2)
            REQUIRE(depth <= (found[0].exact ? deepest + 1e-5 : deepest * 1.25));
    }
    for (const int count : apart_touching_colliding) CHECK(count > 50);
}

TEST_CASE("every pair of shapes has the same boundary between touching and colliding") {
    const std::vector<Item> shapes{box("", Vec3(0)), model("", cube_mesh()),
                                   model("", inside_out(cube_mesh(4))),
                                   with(model("", cube_mesh(3)), [](Item& item) {
                                       item.scale = {-1, 1, 1};
                                   })};
    const auto placed = [&](std::size_t shape, const char* id, const Vec3& position, double scale = 1) {
        Item item = shapes[shape];
        item.id = id;
        item.position = position;
        item.scale *= scale;
        return item;
    };
    for (std::size_t pair = 0; pair < shapes.size() * shapes.size(); ++pair) {
        CAPTURE(pair);
        const std::size_t second = pair % shapes.size();
        const Item a = placed(pair / shapes.size(), "a", Vec3(0));
        for (const Vec3& touching :
             {Vec3(1, 0, 0), Vec3(0.999, 0, 0), Vec3(0, 1, 0), Vec3(1, 1, 1), Vec3(0.3, 0.9995, 0.2)})
            CHECK(depth_between(a, placed(second, "b", touching)) == 0);
        CHECK(depth_between(a, placed(second, "b", {0.998, 0, 0})) == doctest::Approx(0.002));
        CHECK(depth_between(a, placed(second, "b", {0.3, 0.9, 0.2})) == doctest::Approx(0.1));
        CHECK(depth_between(a, placed(second, "b", {0.1, 0.4, 0}, 0.2)) == doctest::Approx(0.5));
        CHECK(depth_between(a, placed(second, "b", Vec3(0))) != 0);
    }
}

TEST_CASE("a snug fit is not a collision, though no short move parts it") {
    const Item cabinet =
        model("cabinet", boxes_mesh({{{-1, 0, -1}, {-0.5, 1, 1}}, {{0.5, 0, -1}, {1, 1, 1}}}));
    CHECK(depth_between(cabinet, model("drawer", cube_mesh())) == 0);
    CHECK(depth_between(cabinet, box("drawer", Vec3(0), {1.001, 1, 1})) == 0);
    CHECK(depth_between(cabinet, box("drawer", Vec3(0), {1.1, 0.6, 1})) == doctest::Approx(0.6));
}

TEST_CASE("open meshes collide where they pass through each other") {
    const Item floor = model("floor", sheet_mesh({-2, 0, -2.1}, {4.3, 0, 0}, {0, 0, 4}));
    const auto fence = [](double bottom, std::uint32_t cuts) {
        return model("fence", sheet_mesh({-0.5, bottom, 0.3}, {1, 0, 0}, {0, 1, 0}, cuts));
    };
    CHECK(depth_between(floor, fence(0, 2)) == 0);
    CHECK(depth_between(floor, fence(-0.0005, 2)) == 0);
    CHECK(depth_between(floor, fence(-0.2, 1)) == doctest::Approx(0.2));
    CHECK_MESSAGE(depth_between(floor, fence(-0.25, 4)) == doctest::Approx(0.25), "along a loop of edges");
    CHECK_MESSAGE(depth_between(floor, model("patch", sheet_mesh({0, 0, 0}, {1, 0, 0}, {0, 0, 1}))) == 0,
                  "in one plane");

    const auto fine = [](double bottom) {
        return model("fine", sheet_mesh({0.5, bottom, 0.3}, {0.02, 0, 0}, {0, 0.02, 0}, 31));
    };
    CHECK(depth_between(floor, fine(-0.0005)) == 0);
    CHECK(depth_between(floor, fine(-0.005)) == doctest::Approx(0.005));
}

TEST_CASE("a mesh through a sheet is found with its true depth, wherever its vertices fall") {
    const Ceiling overhead = ceiling("c", rectangle(-3, -3, 3, 3));
    const auto depth_through = [&](Item item) {
        return findings_in(scene_of(overhead, std::move(item)), overlaps_only).at(0).depth.value_or(0);
    };
    CHECK(depth_through(model("a", cube_mesh(4), {0, 2, 0})) == doctest::Approx(0.5));
    CHECK(depth_through(model("a", cube_mesh(4), {0, 1.75, 0})) == doctest::Approx(0.25));
    CHECK(depth_through(model("a", boxes_mesh({{{0, 2.2, 0}, {1, 2.5, 1}}, {{0, 2.5, 0}, {1, 3, 1}}}))) ==
          doctest::Approx(0.3));

    const Item floor = model("floor", sheet_mesh({-2, 0, -2}, {4, 0, 0}, {0, 0, 4}, 8));
    CHECK(depth_between(floor, model("fence", sheet_mesh({-2, -0.5, 0}, {4, 0, 0}, {0, 4, 0}, 8))) ==
          doctest::Approx(0.5).epsilon(0.002));
    CHECK(depth_between(floor, model("at the border", sheet_mesh({-2, -0.5, 2}, {4, 0, 0}, {0, 4, 0}, 8))) ==
          0);
}

TEST_CASE("open and double-sided boxes collide when aligned, and not when side by side or snug") {
    CHECK(depth_between(model("a", bottomless_cube()), model("b", bottomless_cube(), {0.5, 0, 0})) ==
          doctest::Approx(0.5).epsilon(0.002));
    CHECK(depth_between(model("a", bottomless_cube()), model("b", bottomless_cube(), {1, 0, 0})) == 0);
    CHECK(depth_between(model("a", bottomless_cube()), box("in it", Vec3(0), Vec3(0.5))) ==
          doctest::Approx(0.5).epsilon(0.004));
    CHECK(depth_between(
              model("a", bottomless_cube()),
              model("cabinet", boxes_mesh({{{-1, 0, -1}, {-0.5, 1, 1}}, {{0.5, 0, -1}, {1, 1, 1}}}))) == 0);

    TriangleMesh two_sided = cube_mesh();
    const TriangleMesh backs = inside_out(cube_mesh());
    for (const auto& triangle : backs.triangles) two_sided.triangles.push_back(triangle);
    CHECK(depth_between(model("a", two_sided), box("inside", {0, 0.1, 0}, Vec3(0.2))) ==
          doctest::Approx(0.3));
}

TEST_CASE("a depth is of the nearest way out, not of a way out past everything") {
    const Item room = fixed(model("room", boxes_mesh({{{-5, 0, -5}, {-4, 3, 5}}, {{4, 0, -5}, {5, 3, 5}}})));
    CHECK(depth_between(room, box("sofa", {3.53, 0, 0})) == doctest::Approx(0.03));
    CHECK(depth_between(room, model("sofa", cube_mesh(5), {3.53, 0, 0})) == doctest::Approx(0.03));
}

TEST_CASE("the depth in a wall or a slab does not depend on how it is cut up") {
    const Wall pierced = with(wall("w", {0, 0}, {6, 0}, 0.4), [](Wall& w) {
        w.openings.push_back({{"pane"}, Kind::window, 3, 0.2, 0.2, 2});
    });
    const std::vector<Finding> in_wall =
        findings_in(scene_of(pierced, box("a", {3, 0.5, 0.1}, Vec3(0.15))), overlaps_only);
    REQUIRE(summary_of(in_wall) == "collision a w");
    CHECK(in_wall[0].depth.value_or(0) == doctest::Approx(0.175));

    Scene sunk = scene_of(with(slab("s", {{0, 0}, {3, 0}, {3.01, -1}, {3.02, 0}, {6, 0}, {6, 6}, {0, 6}}, 1),
                               [](Slab& s) { s.thickness = 1; }),
                          box("a", {3.01, -0.3, 3}, Vec3(0.1)));
    CHECK(findings_in(sunk, overlaps_only).at(0).depth.value_or(0) == doctest::Approx(0.3));
}

TEST_CASE("piles under a flush deck are through the terrain, however it is cut") {
    const auto deck = [](double pile_bottom) {
        return model("deck",
                     boxes_mesh({{{-3, 0, -3}, {3, 0.2, 3}}, {{1.6, pile_bottom, 1.6}, {1.7, 0, 1.7}}}),
                     {10.15, 0, 10.1});
    };
    Random random(6);
    for (const TriangleMesh& land :
         {flat_land(20, 1), flat_land(20, 90), subdivided(flat_land(20, 7), random, 0.4)}) {
        CHECK(depth_between(fixed(model("land", land)), deck(-1)) == doctest::Approx(0.2).epsilon(0.002));
        CHECK(depth_between(fixed(model("land", land)), deck(-0.0005)) == 0);
    }
    CHECK_MESSAGE(depth_between(model("floors", joined(flat_land(4, 2), flat_land(4, 2, 1))),
                                model("between", cube_mesh(), {2, 0, 2})) == 0,
                  "snug between two sheets");
    const TriangleMesh room = inside_out(boxes_mesh({{{-2, 0, -2}, {2, 2.5, 2}}}));
    CHECK_MESSAGE(
        depth_between(model("room", room), model("pillar", boxes_mesh({{Vec3(0), {0.4, 2.5, 0.4}}}))) == 0,
        "from floor to ceiling");
}

TEST_CASE("the sunk post of a fence is found however long the fence is") {
    for (const std::uint32_t metres : {10U, 400U}) {
        TriangleMesh land;
        TriangleMesh fence = sheet_mesh({metres + 1.13, -0.25, 0.3}, {1, 0, 0}, {0, 1, 0}, 4);
        for (std::uint32_t n = 0; n < metres + 3; ++n) add_sheet(land, {n, 0, 0}, {0, 0, 1}, {1, 0, 0});
        for (std::uint32_t n = 0; n < metres; ++n) add_sheet(fence, {n + 0.13, 0, 0.3}, {1, 0, 0}, {0, 1, 0});
        CHECK(depth_between(fixed(model("land", land)), model("fence", fence)) > 0.2);
    }
}

TEST_CASE("the penetration is that of the deepest of many points tried in both") {
    Random random(7);
    int seen = 0;
    for (int trial = 0; trial < 120; ++trial) {
        CAPTURE(trial);
        const auto some_box = [&](const char* id) {
            return with(box(id, random.point(-0.4, 0.4), random.point(0.2, 1.2)),
                        [&](Item& item) { item.rotation = random.point(-3, 3); });
        };
        std::array items{some_box("own"), fixed(some_box("other"))};
        const PlainBox own = plain_box(items[0]);
        const PlainBox other = plain_box(items[1]);
        // The depth under the other's surface is concave, so ever smaller random steps climb to its top.
        const auto depth_at = [&](const Vec3& point) {
            return smallest(other.half - glm::abs((point - other.middle) * other.axes));
        };
        Vec3 deepest = own.middle;
        for (int step = 0; step < 20'000; ++step) {
            const Vec3 point =
                own.nearest_to(deepest + random.point(-1, 1) * std::pow(0.9996, step) * random.real(0, 1));
            if (depth_at(point) > depth_at(deepest)) deepest = point;
        }
        if (depth_at(deepest) < 0.003) continue;
        ++seen;
        for (int which = 0; which < 2; ++which) {
            const Vec3 size = items[which].dimensions.value_or(Vec3(0));
            if ((trial >> which & 1) != 0)
                items[which].mesh =
                    model("", boxes_mesh({{size * Vec3(-0.5, 0, -0.5), size * Vec3(0.5, 1, 0.5)}},
                                         random.whole(1, 3)))
                        .mesh;
        }
        const double found =
            findings_in(scene_of(items[0], items[1]), overlaps_only).at(0).penetration.value_or(0);
        CHECK(std::abs(found - depth_at(deepest)) <= std::max(0.001, depth_at(deepest) / 10));
    }
    CHECK(seen > 60);
}

TEST_CASE("a pane a little too wide is a little inside its wall, though far from free") {
    const Wall pierced = with(wall("w", {0, 0}, {3, 0}, 0.3), [](Wall& w) {
        w.openings = {{{"hole"}, Kind::opening, 1.5, 1, 1, 1}};
    });
    const Finding found =
        findings_in(scene_of(pierced, box("pane", {1.5, 1, 0}, {1.008, 1, 0.1})), overlaps_only).at(0);
    CHECK(std::abs(found.penetration.value_or(0) - 0.004) < 0.0005);
    CHECK(found.depth.value_or(0) == doctest::Approx(0.2).epsilon(0.01));
    CHECK(found.message.starts_with("pane reaches 4 mm into w; "));
}
