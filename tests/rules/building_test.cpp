#include <doctest/doctest.h>

#include <functional>
#include <set>

#include "support/shapes.hpp"
#include "world/queries/rooms.hpp"

using namespace plumb;
using namespace plumb::testing;

namespace {

const CheckSettings building_rules =
    only({Rule::headroom, Rule::door_drop, Rule::opening_blocked, Rule::sealed_room});

/// The findings, which must be the same when the building is turned and taken far away.
std::vector<Finding> faults_of(const Scene& scene, const CheckSettings& settings = building_rules) {
    Scene far = scene;
    const Frame frame{{528980.85, 0, 183526.1}, rotation_about_y(0.7)};
    const auto carry = [&](Vec2& point) { point = in_plan(frame.point(at_height(point, 0))); };
    const auto carry_area = [&](auto& area) {
        std::for_each(area.polygon.begin(), area.polygon.end(), carry);
        for (Polygon& hole : area.holes) std::for_each(hole.begin(), hole.end(), carry);
    };
    std::for_each(far.slabs.begin(), far.slabs.end(), carry_area);
    std::for_each(far.ceilings.begin(), far.ceilings.end(), carry_area);
    for (Wall& one : far.walls) {
        carry(one.start);
        carry(one.end);
    }
    for (Item& item : far.items) {
        item.position = frame.point(item.position);
        item.rotation = Vec3(0, 0.7, 0);
    }
    std::vector<Finding> found = findings_in(scene, settings);
    CHECK(found_in(far, settings) == summary_of(found));
    return found;
}

std::string said_of(const Scene& scene) {
    return summary_of(faults_of(scene));
}

/// Fourteen steps of 0.2 m by 0.25 m, toward +Z.
Item flight() {
    std::vector<Bounds> steps;
    steps.reserve(14);
    for (int n = 0; n < 14; ++n) steps.push_back({{0, 0, n * 0.25}, {1, 0.2 * (n + 1), (n + 1) * 0.25}});
    return with(fixed(model("stair", boxes_mesh(steps, 2))), [](Item& item) {
        item.kind = Kind::stair;
        item.support_slab = "ground";
    });
}

Wall with_a_door(Wall one, double offset = 2, Kind kind = Kind::door, double sill = 0) {
    one.openings.push_back({{one.id + "-door"}, kind, offset, 0.9, 2, sill});
    return one;
}

Wall curved(Wall one, double offset) {
    one.curve_offset = offset;
    return one;
}

/// A furnished room, and a door elsewhere on its level.
Scene closed_room(double side = 4) {
    return scene_of(wall("n", {0, 0}, {side, 0}), wall("e", {side, 0}, {side, side}),
                    wall("s", {side, side}, {0, side}), wall("w", {0, side}, {0, 0}),
                    with_a_door(wall("far", {20, 0}, {24, 0})), box("bed", {0.7, 0, 0.7}, Vec3(0.5)));
}

}  // namespace

TEST_CASE("a stair needs 2 m over the middle of each tread") {
    const auto under_a_beam = [](double height) {
        return scene_of(flight(), fixed(box("beam", {0.5, height, 1.125}, {3, 0.3, 0.1})));
    };
    CHECK(said_of(under_a_beam(3)).empty());
    CHECK(faults_of(under_a_beam(2.99)).at(0).distance.value_or(0) == doctest::Approx(1.99));
    CHECK(faults_of(under_a_beam(2.99),
                    with(building_rules, [](CheckSettings& settings) { settings.headroom = 1.99; }))
              .empty());
    CHECK(said_of(scene_of(flight(), box("crate", {0.5, 2, 1.125}))).empty());
    CHECK_MESSAGE(said_of(scene_of(flight(), slab("landing", rectangle(0, 3.25, 1, 5), 2.8))).empty(),
                  "level with the top tread");
}

TEST_CASE("headroom says whether a hole is missing or too short, or a ceiling is not cut") {
    const Finding missing = faults_of(scene_of(flight(), slab("up", rectangle(-2, -2, 3, 6), 2.82))).at(0);
    CHECK(missing.distance == 0);
    CHECK(missing.message == "stair runs into up; a hole is missing, so cut one in it");
    CHECK(faults_of(scene_of(flight(), slab("up", rectangle(-2, -2, 3, 6), 2.85, {rectangle(0, 2, 1, 3.5)})))
              .at(0)
              .message ==
          "stair has only 1.2 m of headroom under up; the hole in it is too short, so lengthen it");
    CHECK(faults_of(scene_of(flight(), ceiling("c", rectangle(-2, -2, 3, 6)))).at(0).message ==
          "stair has only 10 cm of headroom under c; the ceiling is not cut, so cut a hole in it");
}

TEST_CASE("a door may open on a step of 0.3 m, on a straight wall or a curved one") {
    for (const double bend : {0.0, 0.5}) {
        const auto house = [&](double height) {
            return scene_of(with(with_a_door(curved(wall("w", {0, 0}, {4, 0}), bend)),
                                 [&](Wall& w) {
                                     w.support_offset = height;
                                     w.support_slab = "ground";
                                 }),
                            slab("floor", rectangle(0, -bend, 4, 4), height));
        };
        CHECK(said_of(house(0.3)).empty());
        const Finding found = faults_of(house(0.31)).at(0);
        CHECK(found.gap.value_or(0) == doctest::Approx(0.31));
        CHECK(found.below == "ground");
        CHECK(found.point.value_or(Vec3(0)).z == doctest::Approx(-bend - 0.35).epsilon(0.01));
        CHECK(faults_of(house(0.5),
                        with(building_rules, [](CheckSettings& settings) { settings.door_drop = 0.5; }))
                  .empty());
        CHECK(said_of(with(house(0.5), [&](Scene& scene) {
                  add(scene, box("step", {2, 0, -bend - 0.4}, {1, 0.25, 0.4}));
              })).empty());
        CHECK_FALSE(faults_of(with(house(0.1), [](Scene& scene) { scene.ground.reset(); })).at(0).gap);
    }
}

TEST_CASE("an opening is blocked by what covers more than 6 cm of it both ways, within 5 cm of its wall") {
    const Wall front = with_a_door(wall("f", {0, 0}, {4, 0}));
    CHECK(said_of(scene_of(front, wall("p", {2.44, 0}, {2.44, 3}))).empty());
    const Finding found = faults_of(scene_of(front, wall("p", {2.43, 0}, {2.43, 3}))).at(0);
    CHECK(found.length.value_or(0) == doctest::Approx(0.07));
    CHECK(found.subject == "f-door");
    CHECK(found.move.value_or(Vec3(0)).x == doctest::Approx(-0.07).epsilon(0.001));
    CHECK(said_of(scene_of(front, wall("lining", {0, 0.149}, {4, 0.149}))) ==
          "opening-blocked f-door lining");
    CHECK(said_of(scene_of(front, wall("lining", {0, 0.151}, {4, 0.151}))).empty());
    CHECK(
        said_of(scene_of(front, with_a_door(wall("lining", {0, 0.1}, {4, 0.1}), 2, Kind::opening))).empty());
    CHECK(said_of(scene_of(front, with(wall("kerb", {2, 0}, {2, 3}), [](Wall& w) { w.height = 0.06; })))
              .empty());
    CHECK(said_of(scene_of(with(front, [](Wall& w) { w.openings[0].margin = 0.1; }),
                           wall("p", {2.4, 0}, {2.4, 3})))
              .empty());

    const Item column =
        with(fixed(model("col", lathe({{0, 0}, {0.15, 0}, {0.15, 2.5}, {0, 2.5}}), {2, 0, -1})),
             [](Item& item) { item.kind = Kind::column; });
    CHECK(said_of(scene_of(front, column)).empty());
    const Wall bow = with_a_door(curved(wall("f", {0, 0}, {4, 0}), 1), 2.318);
    CHECK(faults_of(scene_of(bow, column)).at(0).length.value_or(0) == doctest::Approx(0.3).epsilon(0.02));
    CHECK(said_of(scene_of(bow, wall("chord", {0, 0}, {4, 0}))).empty());
}

TEST_CASE("a corner window is open where both walls' holes run through the corner") {
    const auto glazed = [](const char* id, const Vec2& end) {
        return with(wall(id, {0, 0}, end), [&](Wall& w) {
            w.openings.push_back({{w.id + "-pane"}, Kind::window, 0.3, 1, 1});
        });
    };
    const auto thick = [](const Wall& thin) { return with(thin, [](Wall& w) { w.thickness = 0.2; }); };
    CHECK(said_of(scene_of(thick(glazed("a", {4, 0})), thick(glazed("b", {0, 4})))).empty());
    CHECK(said_of(scene_of(thick(glazed("a", {4, 0})), thick(wall("b", {0, 0}, {0, 4})))) ==
          "opening-blocked a-pane b");
}

TEST_CASE("a furnished room of 2 square metres or more needs a way in") {
    CHECK(said_of(closed_room()) == "sealed-room e n s w");
    CHECK(said_of(closed_room(1.52)) == "sealed-room e n s w");
    CHECK(said_of(closed_room(1.51)).empty());
    const auto changed = [](const auto& change) { return said_of(with(closed_room(), change)); };
    CHECK(changed([](Scene& scene) { scene.items.clear(); }).empty());
    CHECK(changed([](Scene& scene) { scene.items.at(0).kind = Kind::cabinet; }) == "sealed-room e n s w");
    CHECK(changed([](Scene& scene) { scene.walls.pop_back(); }).empty());
    CHECK(changed([](Scene& scene) { scene.walls[0].end.x = 3.5; }).empty());
    CHECK(changed([](Scene& scene) { scene.walls[0].height = 0.9; }).empty());
    CHECK(changed([](Scene& scene) { scene.walls[0] = with_a_door(scene.walls[0]); }).empty());
    CHECK(changed([](Scene& scene) {
              scene.walls[0] = with_a_door(curved(scene.walls[0], 1), 2, Kind::opening, 0.3);
          }).empty());
    CHECK(changed([](Scene& scene) {
              scene.walls[0] = with_a_door(curved(scene.walls[0], 1), 2, Kind::opening, 0.31);
          }) == "sealed-room e n s w");
    CHECK(changed([](Scene& scene) { scene.walls[0] = with_a_door(scene.walls[0], 2, Kind::window); }) ==
          "sealed-room e n s w");
    CHECK(changed([](Scene& scene) {
              add(scene, with(flight(), [](Item& item) { item.position = {2, 0, 0.2}; }));
          }).empty());
    CHECK(changed([](Scene& scene) {
              scene.walls[1] = with_a_door(scene.walls[1]);
              add(scene, wall("p", {2, 0.05}, {2, 3.95}));
          }) == "sealed-room n p s w");

    Scene zoned = closed_room();
    Zone& zone = zoned.zones.emplace_back();
    zone.labels = std::make_shared<Labels>(Labels{"Pantry"});
    zone.polygon = rectangle(0, 0, 4, 4);
    CHECK(findings_in(zoned, building_rules).at(0).message ==
          "Pantry (15.2 m², with bed in it) has no way in; put a door in one of its walls");
}

TEST_CASE("the rooms among random walls are those of a plain flood fill") {
    Random random(11);
    constexpr int cells = 7;
    std::size_t enclosed = 0;
    for (int trial = 0; trial < 40; ++trial) {
        CAPTURE(trial);
        // Walls of any length run along the lines of a grid, and may cross, meet and lie on each other.
        Scene scene = scene_of();
        std::set<std::array<int, 3>> shut;
        const Frame frame{{100, 0, 50}, rotation_about_y(trial % 2 == 0 ? 0 : random.real(-3, 3))};
        const auto at = [&](double x, double z) { return in_plan(frame.point({x, 0, z})); };
        for (int n = 0; n < 36; ++n) {
            const int axis = n % 2;
            const int line = random.whole(1, cells - 1);
            const int from = random.whole(1, cells - 2);
            const int to = random.whole(from + 1, cells - 1);
            for (int cell = from; cell < to; ++cell) shut.insert({axis, line, cell});
            add(scene, wall(fmt::format("w{}", n), axis == 0 ? at(line, from) : at(from, line),
                            axis == 0 ? at(line, to) : at(to, line)));
        }
        std::array<std::array<int, cells>, cells> areas{};
        const std::function<void(int, int, int)> flood = [&](int x, int z, int number) {
            if (x < 0 || z < 0 || x >= cells || z >= cells || areas[x][z] != 0) return;
            areas[x][z] = number;
            for (const int up : {0, 1}) {
                if (!shut.contains({0, x + up, z})) flood(x + 2 * up - 1, z, number);
                if (!shut.contains({1, z + up, x})) flood(x, z + 2 * up - 1, number);
            }
        };
        const World world(scene);
        const Rooms rooms(world.state(), {true});
        std::map<int, std::optional<std::size_t>> room_of_area{{1, std::nullopt}};
        std::set<std::optional<std::size_t>> distinct;
        for (int cell = 0; cell < cells * cells; ++cell) {
            const auto [x, z] = std::pair(cell / cells, cell % cells);
            flood(x, z, cell + 1);
            const std::optional<std::size_t> room = rooms.room_at(0, at(x + 0.5, z + 0.5));
            REQUIRE(room_of_area.try_emplace(areas[x][z], room).first->second == room);
            distinct.insert(room);
        }
        REQUIRE(distinct.size() == room_of_area.size());
        enclosed += distinct.size() - 1;
    }
    CHECK(enclosed > 200);
}
