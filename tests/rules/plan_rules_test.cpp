#include <doctest/doctest.h>

#include "support/scenes.hpp"

using namespace plumb;
using namespace plumb::testing;

namespace {

Wall wall_with_a_door() {
    return with(wall("w", {0, 0}, {4, 0}), [](Wall& w) {
        w.openings = {{{"door"}, Kind::door, 2, 0.9, 2.1}};
    });
}

Item with_margin(Item item, double margin) {
    item.margin = margin;
    return item;
}

}  // namespace

TEST_CASE("walls overlap once they run together for more than the tolerance") {
    const auto with_first = [](Wall second) {
        return findings_in(scene_of(wall("a", {0, 0}, {2, 0}, 0.2), std::move(second)));
    };
    CHECK(with_first(wall("b", {1.999, 0}, {4, 0})).empty());
    CHECK(with_first(wall("b", {1.998, 0}, {4, 0})).at(0).length.value_or(0) == doctest::Approx(0.002));
    CHECK(with_first(wall("b", {2, 0.149}, {0, 0.149})).empty());
    CHECK(with_first(wall("b", {2, 0.148}, {0, 0.148})).at(0).length.value_or(0) == doctest::Approx(2));
    CHECK(summary_of(with_first(wall("b", {0, 0}, {2, 0.17}))) == "wall-overlap a b");
    CHECK(with_first(wall("b", {0, 0}, {2, 0.18})).empty());
    CHECK(with_first(wall("b", {2, 0}, {4, 0.1})).empty());
    CHECK(with_first(wall("b", {1, -1}, {1, 1})).empty());
    CHECK(with_first(with(wall("b", {0, 0}, {2, 0}), [](Wall& w) {
              w.support_offset = 2.5, w.height = 1;
          })).empty());
}

TEST_CASE("the move that parts two walls counts from where their bodies lie") {
    const Wall aside = with(wall("b", {1, 0}, {3, 0}), [](Wall& w) { w.shift = -0.05; });
    Scene scene = scene_of(wall("a", {0, 0}, {8, 0}), aside);
    const Vec3 move = findings_in(scene).at(0).move.value_or(Vec3(0));
    CHECK(move == Vec3(0, 0, -0.1));
}

TEST_CASE("curved walls overlap along their arcs") {
    const auto curved = [](const char* id, double offset) {
        return with(wall(id, {0, 0}, {4, 0}), [&](Wall& w) { w.curve_offset = offset; });
    };
    CHECK(findings_in(scene_of(curved("a", 2), curved("b", 2))).at(0).length.value_or(0) ==
          doctest::Approx(6.2832).epsilon(1e-3));
    CHECK(found_in(scene_of(curved("a", 2), curved("b", -2))).empty());
    CHECK(found_in(scene_of(curved("a", 1), curved("b", 0))).empty());
}

TEST_CASE("something misfits its wall once it reaches past by more than its allowance") {
    const auto art_at = [](double x, double y, double margin = 0, double height = 1) {
        return findings_in(
            scene_of(wall("w", {0, 0}, {4, 0}),
                     with_margin(hung(box("art", {x, y, 0}, {1, height, 0.05}), "w"), margin)));
    };
    CHECK(art_at(3.501, 1.501).empty());
    CHECK(art_at(3.502, 1).at(0).overhang.value_or(0) == doctest::Approx(0.002));
    CHECK(art_at(0.2, 1).at(0).message ==
          "art reaches 30 cm past the start of w; move it 30 cm toward the end");
    CHECK(art_at(3.6, 1, 0.1).empty());
    CHECK(summary_of(art_at(3.61, 1, 0.1)) == "wall-fit art");
    CHECK(art_at(2, 1.7).at(0).adjusted_y.value_or(0) == doctest::Approx(1.45));
    CHECK(art_at(2, -0.1).at(0).adjusted_y.value_or(0) == doctest::Approx(0.05));
    CHECK_FALSE(art_at(3.8, 1.7).at(0).adjusted_y);
    CHECK_FALSE(art_at(2, 0, 0, 3).at(0).adjusted_y);
    CHECK(found_in(scene_of(with(wall_with_a_door(), [](Wall& w) { w.height = 2; }))) == "wall-fit door");
}

TEST_CASE("a ceiling item must be inside the outline, and its middle not in a hole") {
    const Ceiling notched =
        ceiling("c", {{0, 0}, {6, 0}, {6, 6}, {3.1, 6}, {3, 3}, {2.9, 6}, {0, 6}}, {rectangle(1, 1, 2, 2)});
    const auto lamp_at = [&](double x, double z) {
        return found_in(
            scene_of(notched, hung(box("lamp", {x, -0.3, z}, {0.5, 0.3, 0.5}), "c", Attachment::ceiling)));
    };
    CHECK(lamp_at(5.75, 1).empty());
    CHECK(lamp_at(5.753, 1) == "ceiling-fit lamp");
    CHECK(lamp_at(2.01, 1.5).empty());
    CHECK(lamp_at(1.99, 1.5) == "ceiling-fit lamp");
    CHECK_MESSAGE(lamp_at(3, 5) == "ceiling-fit lamp",
                  "its corners are all inside, but a notch runs under it");
}

TEST_CASE("a door is blocked by an item more than its allowance inside the space on either side") {
    const auto with_door = [](Item item) {
        return findings_in(scene_of(wall_with_a_door(), std::move(item)));
    };
    CHECK(with_door(box("a", {2, 0, 1.199})).empty());
    CHECK(with_door(box("a", {2, 0, 1.198})).at(0).depth.value_or(0) == doctest::Approx(0.002));
    CHECK(summary_of(with_door(box("a", {2, 0, -1.1}))) == "door-blocked a door");
    CHECK(with_door(box("a", {2.95, 0, 0.6})).empty());
    CHECK(with_door(with_margin(box("a", {2, 0, 1.1}), 0.1)).empty());
    CHECK(summary_of(with_door(with_margin(box("a", {2, 0, 1.09}), 0.1))) == "door-blocked a door");
    CHECK(with_door(with(box("mat", {2, 0, 0.6}), [](Item& item) { item.collides = false; })).empty());

    Wall garage = wall_with_a_door();
    garage.openings[0].labels = std::make_shared<Labels>(Labels{.tags = {"garage"}});
    CHECK(found_in(scene_of(garage, box("car", {2, 0, 0.6}))).empty());
}

TEST_CASE("clearance is about items that are near but do not touch") {
    const auto beside_a = [](Item other) {
        return findings_in(scene_of(box("a", Vec3(0)), std::move(other)), {.clearance = 0.08});
    };
    CHECK(beside_a(box("b", {1.08, 0, 0})).empty());
    CHECK(beside_a(box("b", {1.079, 0, 0})).at(0).distance.value_or(0) == doctest::Approx(0.079));
    CHECK(beside_a(model("b", cube_mesh(), {1.03, 0, 1.04})).at(0).distance.value_or(0) ==
          doctest::Approx(0.05));
    CHECK(beside_a(box("b", {1.06, 0, 1.06})).empty());
    CHECK(beside_a(box("b", {1.001, 0, 0})).empty());
    CHECK(summary_of(beside_a(box("b", {1.002, 0, 0}))) == "clearance a b");
    CHECK(beside_a(box("b", {0, 1.005, 0})).empty());
    CHECK(found_in(scene_of(box("a", Vec3(0)), box("b", {1.05, 0, 0}))).empty());
}

TEST_CASE("a wall that stands within another's opening shares no volume with it") {
    const Wall pierced = with(wall("w", {0, 0}, {6, 0}), [](Wall& w) {
        w.openings.push_back({{"gap"}, Kind::opening, 3, 2, 2.1});
    });
    const auto low_wall = [](double end) {
        return with(wall("low", {2, 0}, {end, 0}), [](Wall& w) { w.height = 1; });
    };
    CHECK(found_in(scene_of(pierced, low_wall(4))) == "opening-blocked gap low");
    CHECK(found_in(scene_of(pierced, low_wall(4.01))) == "wall-overlap low w; opening-blocked gap low");
}
