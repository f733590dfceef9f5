#include <doctest/doctest.h>

#include "formats/name_hints.hpp"
#include "support/shapes.hpp"

using namespace plumb;
using namespace plumb::testing;

namespace {

Item named(Item item, const std::string& name, std::vector<std::string> tags = {}) {
    item.labels = std::make_shared<Labels>(Labels{.name = name, .tags = std::move(tags)});
    return item;
}

/// Walls overlap, rocks are half sunk, coins hover and a tree has two parts. Each copy has a mesh of its own,
/// with its turn baked in.
Scene shipped_level() {
    Scene level = scene_of(
        model("land", flat_land(60, 6)), model("sky", inside_out(boxes_mesh({{Vec3(-200), Vec3(200)}}))),
        model("trunk", lathe({{0, -0.1}, {0.15, -0.1}, {0.15, 2}, {0, 2}}, 8), {40, 0, 40}),
        model("crown", blob_mesh(100, {0, 2.6, 0}, 1), {40, 0, 40}));
    level.ground.reset();
    level.profile = Profile::game;
    for (int n = 0; n < 6; ++n) {
        const Mat3 turn = rotation_about_y(n * 0.3);
        add(level, model(fmt::format("wall{}", n), boxes_mesh({{{-3, -0.2, -0.6}, {3, 4, 0.6}}}),
                         {5 + 5.7 * n, 0, 5}));
        add(level, model(fmt::format("crate{}", n), turned(cube_mesh(2), n == 2 ? Mat3(1) : turn),
                         {5 + 3 * n, 0, 10}));
        add(level, model(fmt::format("rock{}", n), turned(blob_mesh(200, Vec3(0), 0.6 + 0.05 * n), turn),
                         {5 + 4 * n, 0.05 * n, 20}));
        add(level,
            model(fmt::format("coin{}", n), turned(lathe({{0, 0}, {0.2, 0}, {0.2, 0.2}, {0, 0.2}}, 7), turn),
                  {5 + 2 * n, 0.6, 30}));
    }
    return level;
}

Scene with_moved(const std::string& id, const Vec3& position, Scene level = shipped_level()) {
    for (Item& item : level.items) item.position = item.id == id ? position : item.position;
    return level;
}

template <class... Items>
Scene with_more(Items... items) {
    Scene level = shipped_level();
    (add(level, std::move(items)), ...);
    level.levels[0].id = "level:0";
    add_nodes_by_labels(level);
    return level;
}

}  // namespace

TEST_CASE("a level as it is meant has no findings, and says what it took as meant") {
    const CheckResult result = check(World(shipped_level()));
    CHECK(summary_of(result.findings).empty());
    CHECK(result.excused ==
          std::map<Excuse, std::size_t>{
              {Excuse::scenery, 8}, {Excuse::part, 1}, {Excuse::copies, 6}, {Excuse::slight, 7}});
    CHECK(findings_in(shipped_level(), {.profile = Profile::strict}).size() > 12);
}

TEST_CASE("a decal may run under a wall") {
    CHECK(found_in(with_more(model("stain", sheet_mesh(Vec3(0), {0, 0, 2}, {2, 0, 0}, 1), {10, 0.03, 4.9})))
              .empty());
}

TEST_CASE("a prop beside a small stage is only likely to be stray") {
    for (const auto& [x, severity] : {std::pair(14.0, Severity::warning), std::pair(24.0, Severity::error)}) {
        Scene level = scene_of(model("stage", flat_land(6, 1)), model("crate", cube_mesh(2), {x, 0, 3}));
        level.ground.reset();
        const std::vector<Finding> found = findings_in(level, {.profile = Profile::game});
        REQUIRE(summary_of(found) == "stray crate");
        CHECK(found[0].severity == severity);
    }
}

TEST_CASE("a prop that has slipped gets one error, and its move mends it") {
    const std::vector<std::tuple<std::string, Vec3, std::string>> slips{
        {"crate2", {11, 0.11, 10}, "floating crate2"},
        {"crate2", {11, 7, 10}, "floating crate2"},
        {"crate2", {11, 0.6, 6.1}, "floating crate2"},
        {"crate2", {11, 0.6, 6.08}, "floating crate2"},
        {"crate2", {17, 0, 5.6}, "collision crate2 wall2"},
        {"crate2", {5.3, 0, 10.1}, "collision crate0 crate2"},
        {"crate2", {11, -1.05, 10}, "buried crate2"},
        {"crate2", {17, 0, 5}, "buried crate2"},
        {"rock2", {13, -0.9, 20}, "buried rock2"},
        {"coin2", {9, -0.6, 30}, "buried coin2"},
        {"crate2", {11, -6.1, 10}, "buried crate2"},
        {"crate2", {11, -6.3, 10}, "stray crate2"}};
    for (const auto& fault : slips) {
        const Scene level = with_moved(std::get<0>(fault), std::get<1>(fault));
        const std::vector<Finding> found = findings_in(level);
        REQUIRE(summary_of(found) == std::get<2>(fault));
        CAPTURE(found[0].message);
        CHECK(found[0].severity == Severity::error);
        const auto subject = std::find_if(level.items.begin(), level.items.end(),
                                          [&](const Item& item) { return item.id == found[0].subject; });
        CHECK(found_in(with_moved(subject->id, subject->position + found[0].move.value_or(Vec3(0)), level))
                  .empty());
    }
    CHECK(found_in(with_moved("crate2", {11, 0.09, 10})).empty());
    CHECK(found_in(with_moved("crate2", {17, 0, 6.05})).empty());
    CHECK(found_in(with_moved("crate2", {125, 0, 10})) == "stray crate2");
    CHECK(found_in(with_moved("crate2", {95, 0, 10})) == "floating crate2");
}

TEST_CASE("a prop with no copies floats only a little way up, and not where it may be mounted") {
    const auto lamp_at = [](const Vec3& position) {
        return found_in(with_more(model("lamp", blob_mesh(60, {0, 0.3, 0}, 0.3), position)));
    };
    CHECK(lamp_at({30, 0.15, 40}).empty());
    CHECK(lamp_at({30, 0.3, 40}) == "floating lamp");
    CHECK(lamp_at({30, 1.2, 40}) == "floating lamp");
    CHECK(lamp_at({30, 3, 40}).empty());
    CHECK(lamp_at({11, 0.5, 5.7}).empty());
    CHECK(found_in(with_more(box("poster", {11, 0.5, 5.61}, {1, 1, 0.02}))).empty());
}

TEST_CASE("a prop that something unchecked may hold is counted under that reason") {
    Scene level = with_more(model("lamp", blob_mesh(60, {0, 0.3, 0}, 0.3), {30, 0.3, 40}));
    level.unchecked.push_back({{{"plinth"}}, "binary resource", Bounds{{29, 0, 39}, {31, 1, 41}}});
    CheckResult result = check(World(level));
    CHECK(summary_of(result.findings) == "unchecked plinth");
    CHECK(result.excused[Excuse::unchecked] == 1);
}

TEST_CASE("a prop far from the little scenery that was read may be on the ground that was not") {
    Scene level = scene_of(fixed(box("shed", {0, 0, 0}, {6, 3, 6})), box("drum", {200, 0, 0}));
    level.ground.reset();
    level.profile = Profile::game;
    CHECK(summary_of(check(World(level)).findings) == "stray drum");
    level.unchecked.push_back({{{"land"}}, "terrain", Bounds{Vec3(-1), Vec3(1)}, "", true});
    CheckResult result = check(World(level));
    CHECK(summary_of(result.findings).find("stray") == std::string::npos);
    CHECK(result.excused[Excuse::unchecked] == 1);
}

TEST_CASE("parts are judged as one, if they share a pose or a small parent") {
    CHECK(found_in(with_moved("crown", {40, 0.4, 40}, with_moved("trunk", {40, 0.4, 40}))) ==
          "floating crown trunk");
    const auto pair_under = [](const char* parent, double apart) {
        return found_in(
            with_more(named(box("a", {30, 0, 45}, {1, 0.8, 1}), "a", {parent}),
                      named(box("b", {30.3, 0, 45}, {1, 0.7, 0.9}), "b", {parent}),
                      named(model("c", blob_mesh(50, Vec3(0), 0.3), {30 + apart, 0, 45}), "c", {parent})));
    };
    CHECK(pair_under("Cart", 2).empty());
    CHECK(pair_under("Props", 20) == "collision a b");
}

TEST_CASE("proxies and what moves are not blamed, and a proxy does not hold its own prop up") {
    const Item copy = model("x", cube_mesh(2), {11, 0, 10});
    CHECK(found_in(with_more(copy)) == "duplicate crate2 x");
    for (const char* name : {"crate2-colonly.001", "UCX_crate2_00", "crate2_LOD1"})
        CHECK(found_in(with_more(named(copy, name))).empty());
    const Item lifted = model("x", cube_mesh(2), {30, 0.5, 40});
    CHECK(found_in(with_more(lifted, named(box("y", {30, 0.45, 40}, Vec3(1.1)), "UBX_x"))) == "floating x");
    CHECK(found_in(with_more(with(lifted, [](Item& item) { item.moves = true; }))).empty());
    CHECK(found_in(with_more(named(lifted, "x-rigid"))).empty());
}

TEST_CASE("tiles are scenery, props may stand in water, and settings have the last word") {
    CHECK(found_in(with_more(box("t1", {30, 0.5, 50}, {2, 0.5, 2}), box("t2", {32, 0.5, 50}, {2, 0.5, 2}),
                             box("t3", {32, 0.5, 53}, {2, 0.5, 2}))) == "floating t3");
    CHECK(found_in(with_more(box("pond", {11, -1, 10}, {16, 3, 3}))).empty());
    CHECK(found_in(with_moved("crate2", {11, 0.3, 10}), {.scenery = {parse_selector("id:crate*")}}).empty());
    CHECK(found_in(with_moved("wall5", {40, 1, 15}), {.props = {parse_selector("id:wall*")}}) ==
          "floating wall5");
    CHECK(found_in(with_moved("crate2", {11, 0.3, 10}),
                   {.allow = {{Rule::floating, parse_selector("id:crate2")}}})
              .empty());
}

TEST_CASE("no excuse covers an evident mistake") {
    SUBCASE("copies that all fell out of the level") {
        Scene level = shipped_level();
        for (Item& item : level.items) item.position.y -= item.id.starts_with("crate") ? 300 : 0;
        const std::vector<Finding> found = findings_in(level);
        CHECK(found.size() == 6);
        for (const Finding& finding : found)
            CHECK(std::pair(finding.rule, finding.severity) == std::pair(Rule::stray, Severity::error));
    }
    SUBCASE("a body far under it") {
        CHECK(found_in(with_more(named(model("x", cube_mesh(2), {30, -500, 40}), "x-rigid"))) == "stray x");
    }
    SUBCASE("a table that was lifted with its vase") {
        const std::vector<Finding> found = findings_in(
            with_more(box("table", {30, 0.5, 45}, {1.2, 0.8, 0.8}),
                      model("vase", lathe({{0, 0}, {0.1, 0}, {0.1, 0.3}, {0, 0.3}}, 9), {30.2, 1.3, 45})));
        REQUIRE(found.size() == 1);
        CHECK(found[0].subject == "table");
        CHECK(found[0].gap.value_or(0) == doctest::Approx(0.5));
        CHECK(found[0].moved == std::vector<std::string>{"table", "vase"});
    }
    SUBCASE("a thin post, and a house") {
        CHECK(found_in(with_more(box("post", {30, 1, 45}, {0.1, 3, 0.1}))) == "floating post");
        CHECK(found_in(with_more(box("house", {30, 0.12, 48}, {8, 7, 9}))) == "floating house");
        CHECK(found_in(with_more(box("platform", {30, 3, 48}, {8, 0.5, 9}))).empty());
    }
    SUBCASE("a door that grazes a shelf") {
        CHECK(found_in(with_more(box("door", {30, 0.4, 45}, {1.4, 2.4, 0.2}),
                                 box("shelf", {31.1, 0, 45}, {0.9, 2.6, 0.6}))) == "floating door");
    }
}

TEST_CASE("a prop is in a wall by its depth as well as its share") {
    CHECK(found_in(with_more(box("locker", {11, 0, 5.844}, {0.6, 1.8, 0.5}))).empty());
    CHECK(found_in(with_moved("crate2", {17, 0, 5.95})) == "collision crate2 wall2");
}

TEST_CASE("rocks may lie in each other") {
    CHECK(found_in(with_more(model("a", blob_mesh(80, Vec3(0), 0.8), {30, 0.4, 45}),
                             model("b", blob_mesh(120, Vec3(0), 0.7), {30.4, 0.4, 45})))
              .empty());
}

TEST_CASE("a level in centimetres is not passed") {
    Scene level = shipped_level();
    std::erase_if(level.items, [](const Item& item) { return item.id == "sky"; });
    for (Item& item : level.items)
        std::tie(item.position, item.scale) = std::pair(item.position * 100.0, Vec3(100));
    level.nodes.push_back({"level"});
    for (Item& item : level.items) {
        item.node = NodeId{static_cast<std::uint32_t>(level.nodes.size())};
        level.nodes.push_back({item.id, NodeId{0}});
    }
    const std::vector<Finding> found = findings_in(level, only({Rule::unjudged}));
    REQUIRE(found.size() == 1);
    CHECK(found[0].message.ends_with("try --scale 0.01"));
}
