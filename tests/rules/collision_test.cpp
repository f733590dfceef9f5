#include <doctest/doctest.h>

#include <plumb/runtime.hpp>

#include "support/shapes.hpp"
#include "support/town.hpp"

using namespace plumb;
using namespace plumb::testing;

TEST_CASE("an overlap within either margin is a graze") {
    const Item padded = with(box("a", Vec3(0)), [](Item& item) { item.margin = 0.1; });
    CHECK(found_in(scene_of(padded, box("b", {0.899, 0, 0}))) == "graze a b");
    CHECK(found_in(scene_of(padded, box("b", {0.898, 0, 0}))) == "collision a b");
    CHECK(found_in(scene_of(padded, box("b", {0.999, 0, 0}))).empty());
}

TEST_CASE("copies are one finding in place of their collisions, and each still collides with others") {
    CHECK(found_in(scene_of(box("a", Vec3(0)), box("b", Vec3(0)), box("c", Vec3(0), Vec3(1), 3.14159265))) ==
          "duplicate a b c");
    CHECK(found_in(scene_of(box("a", Vec3(0)), box("b", Vec3(0)), box("c", {0.5, 0, 0}))) ==
          "collision a c; collision b c; duplicate a b");
    CHECK(found_in(scene_of(box("a", Vec3(0)), box("b", {0.0009, 0, 0}))) == "duplicate a b");
    CHECK(found_in(scene_of(box("a", Vec3(0)), box("b", {0.0011, 0, 0}))) == "collision a b");
    CHECK(found_in(scene_of(box("a", Vec3(0), {2, 1, 1}, 0.5), box("b", Vec3(0), {2, 1, 1}, -0.5))) ==
          "collision a b");
    CHECK(found_in(scene_of(model("a", cube_mesh()), model("b", cube_mesh()))) == "duplicate a b");
}

TEST_CASE("structure, hosts and ancestors are not compared") {
    const auto child = [](const char* id, const char* parent) {
        return hung(box(id, {0.1, 0, 0}), parent, Attachment::none);
    };
    CHECK(
        found_in(scene_of(fixed(box("a", Vec3(0))), fixed(box("b", {0.5, 0, 0})), wall("w", {0, -2}, {0, 2})))
            .empty());
    CHECK(found_in(scene_of(box("a", Vec3(0)), child("b", "a"), child("c", "b"))).empty());
    CHECK(found_in(scene_of(box("a", Vec3(0)), child("b", "a"), with(child("c", "a"), [](Item& item) {
                                item.position.x = -0.1;
                            }))) == "collision b c");
    CHECK(found_in(scene_of(wall("w", {0, 0}, {4, 0}), hung(box("vent", {2, 1, 0}), "w", Attachment::wall)))
              .empty());
    CHECK(found_in(scene_of(box("a", Vec3(0)), with(box("rug", Vec3(0), {3, 0.02, 3}),
                                                    [](Item& item) { item.collides = false; })))
              .empty());
}

TEST_CASE("a recessed light may rise into the floor above") {
    Scene scene = scene_of(ceiling("c", rectangle(-2, -2, 2, 2)),
                           with(slab("upper", rectangle(-2, -2, 2, 2)), [](Slab& s) { s.level = 1; }),
                           hung(box("spot", {0, -0.01, 0}, Vec3(0.1)), "c", Attachment::ceiling));
    scene.levels.push_back({{"L1"}});
    CHECK(found_in(scene) == "collision spot upper");
    scene.items[0].recessed = true;
    CHECK(found_in(scene).empty());
}

TEST_CASE("things on one wall are compared as intervals, by the faces that they take") {
    const Wall thick = with(wall("w", {0, 0}, {9, 0}, 0.6), [](Wall& w) {
        w.openings = {{{"arch"}, Kind::opening, 7, 1, 2}};
    });
    const auto on_wall = [](const char* id, double x, Attachment how, Side side) {
        return hung(box(id, {x, 1, 0}, {0.6, 0.6, 0.1}), "w", how, side);
    };
    const Item front = on_wall("a", 2, Attachment::wall_side, Side::front);
    CHECK(found_in(scene_of(thick, front, on_wall("b", 2, Attachment::wall_side, Side::back))).empty());
    CHECK(findings_in(scene_of(thick, front, on_wall("b", 2.4, Attachment::wall, Side::back)))
              .at(0)
              .depth.value_or(0) == doctest::Approx(0.2));
    CHECK(found_in(scene_of(thick, on_wall("b", 7, Attachment::wall_side, Side::back))) ==
          "collision arch b");
}

TEST_CASE("blocks collide with items, structure and other grids") {
    const Blocks one = blocks({{0, 0, 0}});
    CHECK(found_in(scene_of(one, box("small", {1, 0, 0.5}, Vec3(0.2)), box("z", {-1.4, 0, 0}, Vec3(3)))) ==
          "collision b[0,0,0] small; collision b[0,0,0] z");
    CHECK(found_in(scene_of(one, wall("w", {0.5, -2}, {0.5, 2}))) == "collision b[0,0,0] w");
    CHECK(found_in(scene_of(one, blocks({{0, 0, 0}, {1, 0, 0}}, "c"))) == "collision b[0,0,0] c[0,0,0]");
    CHECK(found_in(scene_of(with(one, [](Blocks& grid) { grid.is_static = true; }),
                            wall("w", {0.5, -2}, {0.5, 2})))
              .empty());
}

TEST_CASE(
    "a search stops at twenty collisions and says so, but many small things in a large one are all found") {
    Scene crowd = scene_of(box("hall", Vec3(0), {99, 3, 3}));
    Scene pile = scene_of();
    for (int n = 0; n < 40; ++n) {
        crowd.items.push_back(box(fmt::format("i{}", n), {n * 1.1, 0, 0}));
        pile.items.push_back(box(fmt::format("i{}", n), {n * 0.01, 0, 0}));
    }
    const CheckResult whole = check(World(crowd));
    CHECK(whole.findings.size() == 40);
    CHECK_FALSE(whole.truncated);
    const CheckResult cut = check(World(pile));
    CHECK(cut.findings.size() == 19 * 20 + 20 * 21 / 2 + 1);
    CHECK(cut.findings.back().rule == Rule::truncated);
    CHECK(cut.findings.back().severity == Severity::warning);
    CHECK(cut.findings.back().ids.size() == 19);
    CHECK(cut.truncated);
}

TEST_CASE("settings choose rules, severities, levels and what is allowed") {
    Scene scene = scene_of(
        with(box("bush", Vec3(0)),
             [](Item& item) { item.labels = std::make_shared<Labels>(Labels{.tags = {"plant"}}); }),
        box("rock", {0.5, 0, 0}), with(box("coin-1", {5, 1, 0}), [](Item& item) { item.level = 1; }));
    scene.levels.push_back({{"upper"}});
    CHECK(found_in(scene, {.off = {Rule::collision}}) == "floating coin-1");
    CHECK(found_in(scene, {.severities = {{Rule::collision, Severity::info}}}) ==
          "floating coin-1; collision bush rock");
    CHECK(found_in(scene, {.level = "upper"}) == "floating coin-1");
    CHECK_THROWS_WITH(found_in(scene, {.level = "uper"}), doctest::Contains("\"upper\""));

    const auto between = [](const char* a, const char* b) {
        return Allow{Rule::collision, std::nullopt, std::array{parse_selector(a), parse_selector(b)}};
    };
    const CheckResult result = check(World(scene), {.allow = {between("id:rock", "tag:plant"),
                                                              between("tag:plant", "tag:plant"),
                                                              {std::nullopt, parse_selector("id:coin-*")}}});
    CHECK(result.findings.empty());
    CHECK(result.allow_used == std::vector{true, false, true});
}

TEST_CASE("a town has exactly its planted faults, in the same words on any number of threads") {
    constexpr std::size_t items = 25'000;
    std::vector<std::string> reports;
    for (const unsigned threads : {1U, 3U}) {
        set_thread_count(threads);
        const std::vector<Finding> found = findings_in(town_scene(items));
        const auto count_of = [&](Rule rule) {
            return static_cast<std::size_t>(std::count_if(
                found.begin(), found.end(), [&](const Finding& one) { return one.rule == rule; }));
        };
        CHECK(count_of(Rule::collision) == town_collisions(items));
        CHECK(count_of(Rule::floating) == town_floaters(items));
        CHECK(found.size() == town_collisions(items) + town_floaters(items));
        std::string& report = reports.emplace_back();
        for (const Finding& finding : found)
            report += fmt::format("{} {}\n", finding.message, finding.depth.value_or(0));
    }
    set_thread_count(0);
    CHECK(reports[0] == reports[1]);
}

TEST_CASE("grazes, allowed pairs and pairs that are not compared do not use up a search") {
    const auto stage_among = [](const auto& change) {
        Scene scene = scene_of(
            fixed(box("pillar", {6, 0, 6}, {0.5, 3, 0.5})),
            with(box("stage", {3.5, -0.01, 3.5}, {6, 1, 6}), [](Item& item) { item.margin = 0.02; }));
        for (int n = 0; n < 1600; ++n) {
            scene.items.push_back(
                fixed(box(fmt::format("t{}", n),
                          {0.6 + n % 40 * 0.14, -0.2, 0.6 + std::floor(n / 40.0) * 0.14}, {0.1, 0.2, 0.1})));
            change(scene.items.back(), n);
        }
        return scene;
    };
    const auto collisions_in = [](Scene scene, const CheckSettings& settings = {}) {
        CheckResult result = check(World(std::move(scene)), settings);
        std::erase_if(result.findings,
                      [](const Finding& finding) { return finding.rule != Rule::collision; });
        return summary_of(result.findings) + (result.truncated ? ", truncated" : "");
    };
    CHECK(collisions_in(stage_among([](Item& tile, int n) { tile.position.y -= n < 900 ? 0 : 1; })) ==
          "collision pillar stage");
    CHECK(collisions_in(stage_among([](Item& /*tile*/, int /*n*/) {})) ==
          "collision pillar stage, truncated");
    CHECK(collisions_in(stage_among([](Item& tile, int /*n*/) { tile.position.y = 0; }),
                        {.allow = {{Rule::collision, parse_selector("id:t*")}}}) == "collision pillar stage");
    CHECK(collisions_in(stage_among([](Item& tile, int /*n*/) {
              tile.parent = "stage";
              tile.position -= Vec3(3.5, -0.3, 3.5);
          })) == "collision pillar stage");
}

TEST_CASE("a duplicate is the same surface, however it is made") {
    const auto is_a_copy = [](Item item) {
        return found_in(scene_of(fixed(box("a", Vec3(0), Vec3(1), 0.4)), fixed(std::move(item)))) ==
               "duplicate a b";
    };
    CHECK(is_a_copy(model("b", turned(cube_mesh(3), rotation_about_y(0.4)), {0, 0.0009, 0})));
    CHECK_FALSE(is_a_copy(model("b", turned(cube_mesh(3), rotation_about_y(0.4)), {0, 0.0011, 0})));
    CHECK_FALSE(is_a_copy(model("b", turned(bottomless_cube(), rotation_about_y(0.4)))));
    CHECK_MESSAGE(
        found_in(scene_of(box("a", Vec3(0), {1, 0.0002, 1}), box("b", {0, 0.0002, 0}, {1, 0.0002, 1})))
            .empty(),
        "one card on another");
    for (const double yaw : {0.0, 0.01, 0.03, 0.05, 0.1, 0.3}) {
        const Item other = with(model("b", pot_mesh(), {0, yaw / 50, 0}),
                                [&](Item& item) { item.rotation = Vec3(0, yaw, 0); });
        CHECK(findings_in(scene_of(model("a", pot_mesh()), other), only({Rule::collision, Rule::duplicate}))
                  .size() == 1);
    }
}

TEST_CASE("the subject is the item, else the smaller, else the lower id, and it is not sent underground") {
    const auto only_finding = [](Scene scene) {
        return findings_in(std::move(scene), only({Rule::collision})).at(0);
    };
    const Finding in_wall =
        only_finding(scene_of(wall("a", {0, 0}, {0.5, 0}), box("wardrobe", {0, 0, 1.01}, Vec3(2))));
    CHECK(in_wall.subject == "wardrobe");
    CHECK(glm::distance(in_wall.move.value_or(Vec3(0)), Vec3(0, 0, 0.04)) < 1e-9);
    CHECK(only_finding(scene_of(box("a", Vec3(0)), box("b", {0.5, 0, 0}, Vec3(0.9)))).subject == "b");
    CHECK(only_finding(scene_of(box("b", Vec3(0)),
                                model("a", turned(cube_mesh(2), rotation_about_y(0.7)), {0.5, 0, 0})))
              .subject == "a");

    const Finding swallowed =
        only_finding(scene_of(box("chest", Vec3(0), {2, 0.5, 2}), box("coin", Vec3(0), {0.1, 0.01, 0.1})));
    CHECK(swallowed.depth.value_or(0) == doctest::Approx(0.01));
    CHECK(glm::distance(glm::abs(swallowed.move.value_or(Vec3(0))), Vec3(1.05, 0, 0)) < 1e-9);
    const Finding sunk = only_finding(
        scene_of(fixed(model("land", flat_land(20, 4))), model("rock", cube_mesh(), {9, -0.8, 9})));
    CHECK(sunk.move.value_or(Vec3(0)).y == doctest::Approx(0.8));
}

TEST_CASE(
    "a selector for a name covers its repeats, and a long list of entries excuses what a short one does") {
    Scene scene = scene_of(box("crate", Vec3(0)), box("crate~2", {5, 0, 0}), box("crate~3", {10, 0, 0}));
    scene.items[1].labels = std::make_shared<Labels>(Labels{.name = "crate"});
    for (Item& item : scene.items) item.position.y = 1;
    CheckSettings settings;
    for (int n = 0; n < 50; ++n)
        settings.allow.push_back({Rule::floating, parse_selector(fmt::format("id:other{}", n))});
    settings.allow.push_back({Rule::floating, parse_selector("id:crate")});
    CHECK(found_in(scene, settings) == "floating crate~3");
}

TEST_CASE("what comes out on both sides of a floor is said to cut through it") {
    const Item post = with(box("post", {0, 0, 0}), [](Item& item) {
        item.dimensions = Vec3(1, 2, 1);
        item.support_slab = "ground";
    });
    const Finding found = findings_in(scene_of(post, slab("deck", rectangle(-5, -5, 5, 5), 1.5))).at(0);
    CHECK(found.message == "post cuts through deck; move it 5.5 m toward +X");
}
