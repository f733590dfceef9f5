#include <doctest/doctest.h>

#include <set>

#include "scene/names.hpp"
#include "support/brute_force.hpp"
#include "support/shapes.hpp"

using namespace plumb;
using namespace plumb::testing;

namespace {

struct PlainThing {
    std::string id;
    Bounds bounds;
    bool is_block = false;
    bool is_static = false;
};

bool plain_contact(const PlainThing& a, const PlainThing& b) {
    if (a.is_block && b.is_block) return glm::distance(a.bounds.min, b.bounds.min) == 1;
    return glm::length(glm::max(glm::max(a.bounds.min - b.bounds.max, b.bounds.min - a.bounds.max), 0.0)) <=
           0.01;
}

std::set<std::vector<std::string>> plain_floating_groups(std::vector<PlainThing> rest) {
    std::set<std::vector<std::string>> groups;
    while (!rest.empty()) {
        std::vector<PlainThing> group{rest.back()};
        rest.pop_back();
        for (std::size_t next = 0; next < group.size(); ++next) {
            const auto touching = std::partition(rest.begin(), rest.end(), [&](const PlainThing& other) {
                return !plain_contact(group[next], other);
            });
            group.insert(group.end(), touching, rest.end());
            rest.erase(touching, rest.end());
        }
        if (std::any_of(group.begin(), group.end(), [](const PlainThing& thing) {
                return thing.is_static || thing.bounds.min.y <= 0.01;
            }))
            continue;
        std::set<std::string> ids;
        for (const PlainThing& thing : group) ids.insert(thing.id);
        groups.emplace(ids.begin(), ids.end());
    }
    return groups;
}

}  // namespace

TEST_CASE("the floating groups among items and blocks are those of a plain flood fill") {
    Random random(1);
    std::size_t groups_seen = 0;
    for (int trial = 0; trial < 40; ++trial) {
        Scene scene = scene_of();
        std::vector<PlainThing> things;
        std::set<Cell> cells;
        for (int n = 0; n < 60; ++n)
            cells.insert({random.whole(-4, 4), random.whole(0, 6), random.whole(-4, 4)});
        things.reserve(cells.size());
        for (const Cell& cell : cells)
            things.push_back({block_id("b", cell),
                              {Vec3(cell[0], cell[1], cell[2]), Vec3(cell[0], cell[1], cell[2]) + 1.0},
                              true});
        add(scene, blocks({cells.begin(), cells.end()}));
        for (int n = 0; n < 40; ++n) {
            const Vec3 corner =
                glm::round(random.point(0, 18)) * 0.5 + Vec3(-4, 0.007 * random.whole(0, 2), -4);
            const Bounds bounds{corner, corner + glm::round(random.point(1, 3)) * 0.5};
            things.push_back({fmt::format("i{}", n), bounds, false, n == 0});
            scene.items.push_back(n % 3 == 0
                                      ? model(things.back().id, boxes_mesh({bounds}))
                                      : box(things.back().id, at_height(in_plan(middle_of(bounds)), corner.y),
                                            size_of(bounds)));
            scene.items.back().is_static = n == 0;
        }
        std::set<std::vector<std::string>> found;
        for (const Finding& finding : findings_in(scene, only({Rule::floating}))) found.insert(finding.ids);
        REQUIRE(found == plain_floating_groups(things));
        groups_seen += found.size();
    }
    CHECK(groups_seen > 500);
}

TEST_CASE("an item floats once its drop is more than the gap") {
    CHECK(found_in(scene_of(box("a", {0, 0.01, 0}))).empty());
    CHECK(found_in(scene_of(box("a", {0, 0.011, 0}))) == "floating a");
    CHECK(found_in(scene_of(box("base", Vec3(0)), box("a", {0, 1.01, 0}))).empty());
    CHECK(found_in(scene_of(box("base", Vec3(0)), box("a", {0, 1.011, 0}))) == "floating a");
    CHECK(found_in(scene_of(box("a", {0, -3, 0}))) == "floating a");
}

TEST_CASE("a floating stack says how far to lower it, and onto what") {
    const std::vector<Finding> found = findings_in(
        scene_of(box("a", {0, 3, 0}), box("b", {0, 4, 0}, {5, 1, 1}), box("post", {2, 0, 0}, {1, 3.5, 1})));
    REQUIRE(summary_of(found) == "floating a b");
    CHECK(found[0].message == "b and 1 other float 50 cm above post; lower them 50 cm");
    CHECK(found[0].below == "post");

    const Finding endless =
        findings_in(with(scene_of(box("a", Vec3(0))), [](Scene& scene) { scene.ground.reset(); })).at(0);
    CHECK_FALSE(endless.gap);
    CHECK_FALSE(endless.below);
}

TEST_CASE("a ceiling holds only what is under it, and an attached item holds what is on it") {
    const Ceiling overhead = ceiling("c", rectangle(-2, -2, 2, 2));
    CHECK(found_in(scene_of(overhead, box("a", {0, 1.5, 0}))) == "hanging a");
    CHECK(found_in(scene_of(overhead, box("a", {0, 2.5, 0}))) == "floating a");
    CHECK(found_in(scene_of(wall("w", {0, 0}, {4, 0}), hung(box("shelf", {2, 1, 0}, {1, 0.1, 0.4}), "w"),
                            box("cup", {2, 1.1, 0.3}, Vec3(0.1))))
              .empty());
}

TEST_CASE("an item hangs if it touches only at its side") {
    const auto sink_at = [](double z) {
        return findings_in(scene_of(wall("w", {0, 0}, {4, 0}), box("sink", {2, 0.6, z}, Vec3(0.5))));
    };
    CHECK(
        sink_at(0.31).at(0).message ==
        "sink hangs 60 cm above the ground, held only from the side or above; lower it 60 cm, or attach it");
    CHECK(summary_of(sink_at(0.311)) == "floating sink");
    CHECK_MESSAGE(
        found_in(scene_of(box("top", {0, 1, 0}), hung(box("leg", {0, -1, 0}), "top", Attachment::none)))
            .empty(),
        "its own child is under it");
}

TEST_CASE("an item is unstable once its middle is past its contacts, over a real drop") {
    const auto on_a_table = [](double x, double height) {
        return findings_in(scene_of(box("table", Vec3(0), {1, height, 1}), box("a", {x, height, 0})));
    };
    CHECK(on_a_table(0.5, 1).empty());
    CHECK(on_a_table(0.52, 1).at(0).message == "a would tip off table; move it at least 2 cm toward -X");
    CHECK(on_a_table(0.8, 0.1).empty());
    CHECK(summary_of(on_a_table(0.8, 0.11)) == "unstable a");
    CHECK(found_in(scene_of(box("left", {-1.5, 0, 0}), box("right", {1.5, 0, 0}),
                            box("plank", {0, 1, 0}, {4, 0.1, 0.5})))
              .empty());
    CHECK(found_in(scene_of(model("table", cube_mesh()), model("a", cube_mesh(2), {0.8, 1, 0}))) ==
          "unstable a");
    CHECK(found_in(scene_of(with(box("pole", {0, 0.035, 0}, {0.1, 3, 0.1}),
                                 [](Item& item) { item.rotation = Vec3(0, 0, 0.7); }))) == "unstable pole");
}

TEST_CASE("a ladder is held where it leans") {
    const Item ladder = with(box("ladder", {0, 0.025 * std::sin(0.3), 0}, {0.05, 2, 0.5}),
                             [](Item& item) { item.rotation = Vec3(0, 0, -0.3); });
    const double face = 2 * std::sin(0.3) + 0.025 * std::cos(0.3);
    CHECK(found_in(scene_of(ladder, wall("w", {face + 0.05, -2}, {face + 0.05, 2}))).empty());
    CHECK(found_in(scene_of(ladder, wall("w", {face + 0.1, -2}, {face + 0.1, 2}))) == "unstable ladder");
}

TEST_CASE("blocks hang in patches, hold by faces alone, and may rest on other things") {
    CHECK(found_in(scene_of(blocks({{0, 0, 0}, {0, 1, 0}, {1, 1, 0}, {2, 1, 0}, {-1, 1, 0}, {3, 2, 0}}))) ==
          "floating b[3,2,0]; hanging b[-1,1,0]; hanging b[1,1,0] b[2,1,0]");
    CHECK(found_in(scene_of(blocks({{0, 1, 0}}), box("plinth", {0.5, 0, 0.5}))).empty());
    CHECK(found_in(scene_of(blocks({{0, 1, 0}}), blocks({{0, 0, 0}}, "other"))).empty());
    CHECK(found_in(scene_of(with(blocks({{0, 5, 0}}), [](Blocks& grid) { grid.is_static = true; }),
                            box("a", {0.5, 6, 0.5})))
              .empty());
}

TEST_CASE("what touches an object of unknown shape is not said to lack support") {
    Scene scene = scene_of(box("on", {0, 1, 0}), box("off", {5, 1, 0}));
    scene.unchecked.push_back({{{"cabinet-1"}}, "cabinet", Bounds{{-1, 0, -1}, {1, 1, 1}}});
    CHECK(found_in(scene) == "floating off; unchecked cabinet-1");
}

TEST_CASE("a crowded room has the same findings however it is turned, and wherever it is") {
    Random random(9);
    std::size_t about_support = 0;
    for (int trial = 0; trial < 60; ++trial) {
        Scene room = scene_of(wall("w", {0, 1.5}, {3, 1.5}, 0.2));
        for (int n = 0; n < 8; ++n) {
            const Vec3 position = glm::round(random.point(0, 30) * Vec3(1, 0.3, 1)) / 10.0;
            room.items.push_back(trial % 2 == 0 ? box(fmt::format("i{}", n), position)
                                                : model(fmt::format("i{}", n), cube_mesh(), position));
            room.items.back().scale = random.point(0.3, 1.5);
            room.items.back().collides = false;
        }
        Scene turned = room;
        const double yaw = random.real(-3, 3);
        const Frame frame{Vec3(528980.85, 0, 183526.1), rotation_about_y(yaw)};
        for (Vec2* end : {&turned.walls[0].start, &turned.walls[0].end})
            *end = in_plan(frame.point(at_height(*end, 0)));
        for (Item& item : turned.items) {
            item.position = frame.point(item.position);
            item.rotation = Vec3(0, yaw, 0);
        }
        CAPTURE(trial);
        CHECK(found_in(turned) == found_in(room));
        about_support += findings_in(room, only({Rule::hanging, Rule::unstable})).size();
    }
    CHECK(about_support > 50);
}

TEST_CASE("the ground does not hold what reaches through it over a sunken floor") {
    const Slab pit = slab("pit", rectangle(-3, -3, 3, 3), -0.4);
    const std::vector<Finding> found = findings_in(scene_of(pit, box("sofa", {0, 0.2, 0})));
    REQUIRE(summary_of(found) == "floating sofa");
    CHECK(found[0].below == "pit");
    CHECK(found[0].gap.value_or(0) == doctest::Approx(0.2));
    CHECK(found_in(scene_of(pit, box("sofa", Vec3(0)), box("post", {9, -0.2, 0}))).empty());
    CHECK(found_in(scene_of(pit, box("step", Vec3(0), {1, 0.2, 1}), box("vase", {0.7, 0.2, 0}))) ==
          "unstable vase");
}

TEST_CASE("duplicates do not hold each other up") {
    const Scene scene = scene_of(box("table", Vec3(0)), box("a", {0.7, 1, 0}), box("b", {0.7, 1, 0}));
    CHECK(findings_in(scene, only({Rule::unstable})).size() == 2);
    CHECK(World(scene).below("a").below == "table");
    CHECK(World(scene_of(box("a", Vec3(0)), box("b", Vec3(0)))).below("a").below == "ground");
}

TEST_CASE("a mesh balances on the centre of its volume, or of its area if it has none") {
    const auto on_a_stand = [](const TriangleMesh& mesh) {
        return found_in(scene_of(box("stand", Vec3(0), {0.4, 0.5, 0.4}), model("a", mesh, {0, 0.5, 0})));
    };
    const Bounds foot{{-0.1, 0, -0.1}, {0.1, 0.3, 0.1}};
    CHECK(on_a_stand(boxes_mesh({foot, {{-0.1, 0.3, -0.01}, {0.9, 0.31, 0.01}}})).empty());
    CHECK(on_a_stand(boxes_mesh({foot, {{-0.1, 0.3, -0.1}, {0.9, 0.5, 0.1}}})) == "unstable a");
    const TriangleMesh plate = sheet_mesh({-0.2, 0, -0.2}, {0, 0, 0.4}, {0.4, 0, 0});
    CHECK(on_a_stand(joined(plate, sheet_mesh({0.2, 0, -0.01}, {0, 0, 0.02}, {1, 0, 0}))).empty());
    CHECK(on_a_stand(joined(plate, sheet_mesh({0.2, 0, -0.2}, {0, 0, 0.4}, {1, 0, 0}))) == "unstable a");
}

TEST_CASE("what is beside an item steadies it only if it would stand without it") {
    const Item table = box("table", Vec3(0));
    const Item tipping = box("a", {0.8, 1, 0});
    CHECK(found_in(scene_of(table, tipping, box("cupboard", {1.8, 0, 0}, {1, 2, 1}))).empty());
    CHECK(found_in(scene_of(table, tipping, box("sign", {1.35, 1.2, 0}, {0.1, 0.5, 1}))) ==
          "hanging sign; unstable a");
    CHECK(found_in(scene_of(table, tipping, fixed(box("beam", {1.1, 2, 0}, Vec3(0.3))))) == "unstable a");
}

TEST_CASE("an item that collides is not also hanging or unstable") {
    CHECK(found_in(scene_of(box("shelf", {0.8, 0.3, 4.4}, {1.1, 0.2, 1.4}),
                            box("post", {1.2, 0, 4.3}, {0.3, 0.7, 0.5}))) == "collision post shelf");
    CHECK(found_in(scene_of(wall("w", {0, 0}, {4, 0}), box("sink", {2, 0.6, 0.25}, Vec3(0.5)))) ==
          "collision sink w");
}

TEST_CASE("an item is buried under terrain, but not under a roof, a small sheet or with an object under it") {
    const auto land = [](double size) {
        return fixed(model("land", land_mesh(size, 4, [](double x, double /*z*/) { return 3 + x / 20; })));
    };
    const Item chest = box("chest", {10, 0, 10});
    const std::vector<Finding> found = findings_in(scene_of(
        land(15), chest, box("key", {10, 1, 10}, Vec3(0.1)), fixed(box("house", {3, 2.5, 3}, Vec3(3)))));
    REQUIRE(summary_of(found) == "buried chest");
    CHECK(found[0].move.value_or(Vec3(0)).y == doctest::Approx(3.525));
    CHECK(found_in(scene_of(land(14.9), chest)).empty());
    CHECK(found_in(scene_of(land(15), chest, fixed(box("post", {1, 0, 1}, {0.2, 3.1, 0.2})))).empty());
    CHECK(found_in(scene_of(fixed(model("ceiling", inside_out(flat_land(20, 2, 3)))), chest)).empty());
    CHECK(findings_in(scene_of(land(15), box("chest", {10, 1, 10}))).at(0).message ==
          "chest floats under land; raise it 2.525 m");
}

TEST_CASE("blocks of many grids hold each other as those of one do") {
    Random random(8);
    std::vector<Cell> all;
    Scene mixed = scene_of();
    for (int grid = 0; grid < 12; ++grid) add(mixed, blocks({}, fmt::format("g{}", grid)));
    for (int n = 0; n < 400; ++n) {
        for (int y = random.chance(0.1) ? 1 : 0; y < 3; ++y)
            mixed.blocks[random.whole(0, 11)].cells.push_back(all.emplace_back(Cell{n % 20, y, n / 20}));
    }
    const auto hanging_in = [](Scene scene) {
        std::size_t count = 0;
        for (const Finding& finding : findings_in(std::move(scene))) count += finding.ids.size();
        return count;
    };
    CHECK(hanging_in(mixed) == 1200 - all.size());
    CHECK(hanging_in(scene_of(blocks(all))) == 1200 - all.size());
}
