#include <doctest/doctest.h>

#include "geometry/polygon.hpp"
#include "support/shapes.hpp"

namespace plumb::route_tests {
namespace {

using namespace testing;

const CheckSettings route_rule = only({Rule::no_route});

Wall pierced(Wall one, const std::string& id, double offset = 2, double width = 0.9, Kind kind = Kind::door) {
    one.openings.push_back({{id}, kind, offset, width, 2.1});
    return one;
}

/// Two rooms of 4 by 4 m along X. The front door is in the first, and a bed in the second.
template <class... Objects>
Scene flat(Objects... objects) {
    return scene_of(pierced(wall("south", {0, 0}, {8, 0}), "front"),
                    pierced(wall("middle", {4, 0}, {4, 4}), "inner"), wall("east", {8, 0}, {8, 4}),
                    wall("north", {8, 4}, {0, 4}), wall("west", {0, 4}, {0, 0}),
                    box("bed", {7.45, 0, 2}, {1, 0.5, 2}), objects...);
}

/// Across the second room from its south wall, to within `gap` of its north wall.
Item divider(double gap, double height = 2, double bottom = 0) {
    return box("shelves", {5.5, bottom, (4 - gap) / 2}, {0.4, height, 3.9 - gap});
}

Finding the_finding(const Scene& scene, const CheckSettings& settings = route_rule) {
    const std::vector<Finding> found = findings_in(scene, settings);
    REQUIRE_MESSAGE(found.size() == 1, summary_of(found));
    return found[0];
}

/// The flat with a copy of it on top, which has a balcony door for a front door.
Scene two_storeys() {
    Scene scene = flat();
    scene.levels[0].height = 2.8;
    scene.levels.push_back({{"upper"}});
    Scene upper = flat(slab("floor", rectangle(0, 0, 8, 4), 0));
    const auto lift = [&](auto& objects) {
        for (auto& object : objects) {
            object.id = "up-" + object.id;
            object.level = 1;
            add(scene, object);
        }
    };
    for (Wall& one : upper.walls) {
        for (Opening& opening : one.openings) opening.id = "up-" + opening.id;
    }
    upper.slabs[0].holes = {rectangle(0.05, 2.95, 2.9, 3.95)};
    lift(upper.walls);
    lift(upper.items);
    lift(upper.slabs);
    return scene;
}

/// Along the north wall, rising toward +X from `foot` to 2.9.
Item stair_of(int count, double foot = 0.8) {
    std::vector<Bounds> steps;
    steps.reserve(static_cast<std::size_t>(count));
    const double going = (2.9 - foot) / 14;
    for (int n = 0; n < count; ++n)
        steps.push_back({{foot + n * going, 0, 2.95}, {foot + (n + 1) * going, 0.2 * (n + 1), 3.95}});
    return with(fixed(model("stair", boxes_mesh(steps))), [](Item& item) { item.kind = Kind::stair; });
}

TEST_CASE("a person passes a gap of their own width, and no narrower") {
    CHECK(found_in(flat(divider(0.5)), route_rule).empty());
    const Finding found = the_finding(flat(divider(0.49)));
    CHECK(found.subject == "shelves");
    CHECK(found.other == "north");
    CHECK(found.distance.value_or(0) == doctest::Approx(0.49));
    CHECK(glm::distance(in_plan(found.point.value_or(Vec3(0))), Vec2(5.5, 3.705)) < 1e-6);
    CHECK(found.area.value_or(0) == doctest::Approx(2.25 * 3.9 - 2).epsilon(0.03));
    CHECK(found.region.value_or(Bounds()).max.x == doctest::Approx(7.95).epsilon(0.005));
    CHECK_FALSE(found.move);
    CHECK(found_in(flat(divider(0.3)), with(route_rule, [](CheckSettings& own) { own.route_width = 0.3; }))
              .empty());
    CHECK(found_in(flat(divider(0.3)),
                   with(route_rule, [](CheckSettings& own) { own.profile = Profile::game; }))
              .empty());
}

TEST_CASE("what is stepped on, walked under or walked through is no obstacle") {
    CHECK(found_in(flat(divider(0, 0.3)), route_rule).empty());
    CHECK(found_in(flat(divider(0, 0.31)), route_rule) == "no-route shelves");
    CHECK(found_in(flat(divider(0, 0.3, 1.7)), route_rule).empty());
    CHECK(found_in(flat(divider(0, 0.3, 1.69)), route_rule) == "no-route shelves");
    CHECK(found_in(flat(with(divider(0), [](Item& item) { item.collides = false; })), route_rule).empty());
    CHECK(found_in(flat(with(divider(0.45), [](Item& item) { item.margin = 0.06; })), route_rule).empty());
}

TEST_CASE("a raised floor needs a step") {
    const auto dais = [](double height) { return slab("dais", rectangle(6, 0, 8, 4), height); };
    CHECK(found_in(flat(dais(0.3)), route_rule).empty());
    CHECK(found_in(flat(dais(0.5)), route_rule) == "no-route dais");
    CHECK(found_in(flat(dais(0.5), slab("step", rectangle(5.6, 1, 6, 2), 0.25)), route_rule).empty());
    CHECK(found_in(flat(slab("counter", rectangle(0.05, 2.5, 2.5, 3.95), 0.9)), route_rule).empty());
}

TEST_CASE("the gap behind a sofa, a small corner and a bare room are not missed") {
    const auto sofa = [](double behind) { return box("sofa", {0.5 + behind, 0, 2}, {0.9, 0.8, 3.8}); };
    const auto with_the_door_moved = [](Scene scene) {
        scene.walls[0].openings[0].offset = 3.3;
        return scene;
    };
    CHECK(found_in(with_the_door_moved(flat(sofa(0.6))), route_rule).empty());
    CHECK(the_finding(with_the_door_moved(flat(sofa(0.9)))).subject == "sofa");
    const auto corner = [](double side) {
        return flat(box("a", {0.15 + side, 0, 3.95 - side / 2}, {0.2, 1, side}),
                    box("b", {0.05 + side / 2, 0, 3.85 - side}, {side, 1, 0.2}));
    };
    CHECK(found_in(corner(1.2), route_rule).empty());
    CHECK(findings_in(corner(1.3), route_rule).size() == 1);
    Scene bare = flat(fixed(divider(0.2)));
    bare.items.erase(bare.items.begin());
    CHECK(found_in(bare, route_rule).empty());
}

TEST_CASE("the move opens the way, with all that the item carries") {
    const Item vase = with(box("vase", {0, 1, 0}, Vec3(0.2)), [](Item& item) { item.parent = "shelves"; });
    Scene scene = flat(box("shelves", {5.5, 0, 1.95}, {0.4, 1, 3.2}), vase);
    const Finding found = the_finding(scene);
    CHECK(found.distance.value_or(0) == doctest::Approx(0.4));
    CHECK(found.moved == std::vector<std::string>{"shelves", "vase"});
    CHECK(glm::distance(found.move.value_or(Vec3(0)), Vec3(0, 0, -0.11)) < 0.011);
    scene.items[1].position += found.move.value_or(Vec3(0));
    CHECK(found_in(scene).empty());
}

TEST_CASE("a column before a door, or a narrow door, cuts a room off") {
    const auto column = [](const Vec3& place, const Vec3& size) {
        return with(fixed(box("column", place, size)), [](Item& item) { item.kind = Kind::column; });
    };
    const Finding found = the_finding(flat(column({4.35, 0, 2}, {0.4, 2.4, 0.5})));
    CHECK(found.subject == "column");
    CHECK(found.distance.value_or(0) == doctest::Approx(std::hypot(0.1, 0.2)));
    CHECK_FALSE(found.move);
    CHECK(the_finding(flat(column({2, 0, -0.35}, {0.5, 2.4, 0.4}))).subject == "column");
    Scene narrow = flat();
    narrow.walls[1].openings[0].width = 0.4;
    CHECK(the_finding(narrow).message.ends_with("inner is only 40 cm wide; make it 50 cm"));
}

TEST_CASE("a mesh is in the way only where it is") {
    const auto arch = [](double width) {
        return model("arch", boxes_mesh({{{5.3, 0, 0.05}, {5.7, 2, 1}},
                                         {{5.3, 0, 1 + width}, {5.7, 2, 3.95}},
                                         {{5.3, 2, 0.05}, {5.7, 2.3, 3.95}}}));
    };
    CHECK(found_in(flat(arch(0.6)), route_rule).empty());
    CHECK(the_finding(flat(arch(0.4))).distance.value_or(0) == doctest::Approx(0.4).epsilon(0.005));
    CHECK(found_in(flat(model("safe", boxes_mesh({{{0.05, 0, 1.5}, {2.5, 2, 3.95}}}))), route_rule).empty());
}

TEST_CASE("rooms with no way out are one finding, and a sealed room is not told twice") {
    const CheckSettings both = only({Rule::no_route, Rule::sealed_room});
    Scene scene = flat(box("desk", {1, 0, 3}));
    scene.walls[0].openings.clear();
    CHECK(found_in(scene, both) == "no-route inner");
    scene = flat();
    scene.walls[1].openings.clear();
    CHECK(the_finding(scene, both).rule == Rule::sealed_room);
    scene.walls[0].openings.clear();
    CHECK(found_in(scene, both).empty());
}

TEST_CASE("a booth in a hall, and a door through two walls, are ways like any other") {
    Scene scene = flat(
        pierced(wall("lining", {4.1, 0}, {4.1, 4}), "second"), wall("b1", {1, 1.5}, {2.8, 1.5}),
        wall("b2", {2.8, 1.5}, {2.8, 3.2}), wall("b3", {2.8, 3.2}, {1, 3.2}),
        pierced(wall("b4", {1, 3.2}, {1, 1.5}), "hatch", 0.8, 0.7), box("stool", {2.5, 0, 2.9}, Vec3(0.4)));
    CHECK(found_in(scene, route_rule).empty());
    scene.walls[5].openings.clear();
    CHECK(the_finding(scene, only({Rule::no_route, Rule::sealed_room})).rule == Rule::sealed_room);
}

TEST_CASE("an upper floor needs a stair that comes up to it, or what may be a lift") {
    Scene scene = two_storeys();
    const Finding found = the_finding(scene);
    CHECK(found.level == "upper");
    CHECK(found.message.ends_with("no stair leads there; add one"));
    CHECK(found_in(with(scene, [](Scene& own) { add(own, stair_of(14, 0.1)); }), route_rule).empty());
    CHECK(the_finding(with(scene, [](Scene& own) { add(own, stair_of(7, 0.1)); })).level == "upper");
    scene.unchecked.push_back({{{"lift"}}, "elevator", Bounds{{1, 0, 3}, {2, 2.5, 3.9}}});
    CHECK(found_in(scene, route_rule).empty());
    scene.unchecked[0].extent = Bounds{{11, 0, 3}, {12, 2.5, 3.9}};
    CHECK(the_finding(scene).level == "upper");
}

TEST_CASE("a door sweeps a quarter circle, if it is known to swing") {
    const auto said = [](DoorType type, bool at_end, Side swing, const Vec2& corner) {
        Wall own = pierced(wall("w", {0, 0}, {4, 0}), "door", 2, 1.2);
        own.openings[0].door_type = type;
        own.openings[0].hinge_at_end = at_end;
        own.openings[0].swing = swing;
        Scene scene = scene_of(own, box("chest", at_height(corner + 0.1, 0), {0.2, 1, 0.2}));
        const std::vector<Finding> found = findings_in(scene);
        if (!found.empty()) scene.items[0].position += found[0].move.value_or(Vec3(0));
        CHECK(found_in(scene).empty());
        return summary_of(found);
    };
    const Vec2 hinge(1.4, 0.05);
    const Vec2 way(0.6, 0.8);
    CHECK(said(DoorType::hinged, false, Side::front, hinge + 1.19 * way) == "door-blocked chest door");
    CHECK(said(DoorType::hinged, false, Side::front, hinge + 1.21 * way).empty());
    CHECK(said(DoorType::hinged, false, Side::back, hinge + 1.19 * way).empty());
    CHECK(said(DoorType::hinged, true, Side::front, {1.4, 0.9}).empty());
    for (const DoorType type :
         {DoorType::unknown, DoorType::double_leaf, DoorType::sliding, DoorType::pocket})
        CHECK(said(type, false, Side::front, hinge + 1.19 * way).empty());
}

TEST_CASE("a roof or a stair blocks an opening, but a stair may begin at a door") {
    const auto said = [](Kind kind, const Bounds& body) {
        const Item thing =
            with(fixed(model("thing", boxes_mesh({body}))), [&](Item& item) { item.kind = kind; });
        return found_in(scene_of(pierced(wall("w", {0, 0}, {4, 0}), "door"), thing),
                        only({Rule::opening_blocked}));
    };
    CHECK(said(Kind::roof, {{0, 0.7, -1}, {4, 0.87, 1}}) == "opening-blocked door thing");
    CHECK(said(Kind::roof, {{0, 2.1, -1}, {4, 2.3, 1}}).empty());
    CHECK(said(Kind::stair, {{1, 0, -1}, {2, 1, 1}}) == "opening-blocked door thing");
    CHECK(said(Kind::stair, {{1.5, 0, -1}, {2.5, 0.2, 1}}).empty());
}

/// A rectangle of the plan, for the brute force.
struct Footprint {
    Vec2 middle;
    Vec2 half;
    double yaw = 0;

    [[nodiscard]] double distance_to(const Vec2& point) const {
        const Vec2 off = point - middle;
        const Vec2 own(off.x * std::cos(yaw) - off.y * std::sin(yaw),
                       off.x * std::sin(yaw) + off.y * std::cos(yaw));
        return glm::length(glm::max(glm::abs(own) - half, 0.0));
    }
};

/// The flat on a grid of 2 cm, with how far each point is from everything.
class PlainGrid {
public:
    static constexpr double cell = 0.02;

    explicit PlainGrid(std::vector<Footprint> things) {
        things.insert(things.end(), {{{0.775, 0}, {0.775, 0.05}},
                                     {{5.225, 0}, {2.775, 0.05}},
                                     {{4, 4}, {4, 0.05}},
                                     {{0, 2}, {0.05, 2}},
                                     {{8, 2}, {0.05, 2}},
                                     {{4, 0.775}, {0.05, 0.775}},
                                     {{4, 3.225}, {0.05, 0.775}}});
        for (int at = 0; at < columns * rows; ++at) {
            double least = infinity;
            for (const Footprint& thing : things) least = std::min(least, thing.distance_to(point_of(at)));
            room_.push_back(least);
        }
    }

    /// Where the centre of a person can get to from `start`.
    [[nodiscard]] std::vector<bool> flood(const Vec2& start, double width) const {
        std::vector<bool> seen(room_.size());
        std::vector<int> pending{cell_at(start)};
        while (!pending.empty()) {
            const int at = pending.back();
            pending.pop_back();
            if (at < 0 || at >= columns * rows || seen[at] || room_[at] < width / 2) continue;
            seen[at] = true;
            pending.insert(pending.end(), {at - 1, at + 1, at - columns, at + columns});
        }
        return seen;
    }
    /// The largest area in one room of a connected set of centres that `reached` lacks, and that has a spot
    /// 0.8 m across.
    [[nodiscard]] double most_lost(std::vector<bool> reached, double width) const {
        double most = 0;
        for (int at = 0; at < columns * rows; ++at) {
            if (reached[at] || room_[at] < 0.4) continue;
            const std::vector<bool> part = flood(point_of(at), width);
            std::array<double, 2> areas{};
            for (int other = 0; other < columns * rows; ++other) {
                if (!part[other]) continue;
                reached[other] = true;
                areas.at(point_of(other).x < 4 ? 0 : 1) += cell * cell;
            }
            most = std::max({most, areas[0], areas[1]});
        }
        return most;
    }
    [[nodiscard]] static Vec2 point_of(int at) { return Vec2(at % columns, at / columns - outside) * cell; }
    [[nodiscard]] static int cell_at(const Vec2& point) {
        return static_cast<int>(std::lround(point.x / cell) +
                                (std::lround(point.y / cell) + outside) * columns);
    }
    /// The roomiest point within some rings.
    [[nodiscard]] Vec2 roomiest_in(const std::vector<Polygon>& rings) const {
        int best = -1;
        for (int at = 0; at < columns * rows; ++at) {
            const auto is_round_it = [&](const Polygon& ring) { return encloses(ring, point_of(at)); };
            if ((best < 0 || room_[at] > room_[best]) &&
                std::count_if(rings.begin(), rings.end(), is_round_it) % 2 == 1)
                best = at;
        }
        return point_of(best);
    }

private:
    static constexpr int outside = 25;
    static constexpr int columns = 401;
    static constexpr int rows = 201 + outside;
    std::vector<double> room_;
};

TEST_CASE("routes agree with a flood over a fine grid") {
    const Vec2 street(2, -0.45);
    // What the grid's coarseness may cost a width.
    constexpr double leeway = 0.05;
    int measured = 0;
    int clear = 0;
    for (std::uint64_t seed = 0; seed < 40; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        Scene scene = flat(box("desk", {0.35, 0, 3.65}, Vec3(0.6)));
        std::vector<Footprint> things{{{7.45, 2}, {0.5, 1}}, {{0.35, 3.65}, {0.3, 0.3}}};
        for (int n = random.whole(3, 7); n > 0; --n) {
            const Footprint& thing =
                things.emplace_back(Footprint{{random.real(1, 7), random.real(1, 3.2)},
                                              {random.real(0.3, 0.95), random.real(0.1, 0.3)},
                                              random.real(-3, 3)});
            add(scene, box(fmt::format("item-{}", n), at_height(thing.middle, 0),
                           {2 * thing.half.x, 1, 2 * thing.half.y}, thing.yaw));
        }
        const PlainGrid grid(things);
        const std::vector<Finding> found = findings_in(scene, route_rule);
        if (found.empty()) {
            CHECK(grid.most_lost(grid.flood(street, 0.5 - leeway), 0.5 + leeway) < 1.5);
            ++clear;
        }
        for (const Finding& finding : found) {
            CAPTURE(finding.message);
            const int spot = PlainGrid::cell_at(grid.roomiest_in(finding.outline));
            const double width = finding.distance.value_or(0);
            CHECK_FALSE(grid.flood(street, 0.5 + 0.01)[spot]);
            CHECK_FALSE(grid.flood(street, width + leeway)[spot]);
            if (width > 2 * leeway) {
                CHECK(grid.flood(street, width - leeway)[spot]);
                ++measured;
            }
            if (!finding.move) continue;
            Scene mended = scene;
            for (Item& item : mended.items) {
                if (item.id == finding.subject) item.position += *finding.move;
            }
            CHECK(findings_in(mended, route_rule).size() < found.size());
        }
    }
    CHECK(measured >= 10);
    CHECK(clear >= 5);
}

}  // namespace
}  // namespace plumb::route_tests
