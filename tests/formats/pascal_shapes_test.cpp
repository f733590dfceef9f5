#include <doctest/doctest.h>

#include <numbers>

#include "formats/native/scene_writer.hpp"
#include "formats/pascal/polytope.hpp"
#include "formats/pascal_exports.hpp"
#include "support/files.hpp"
#include "support/meshes.hpp"

using namespace plumb;
using namespace plumb::testing;

namespace {

/// Goes by way of a native export, which must keep every shape.
World reloaded_export(const std::string& nodes) {
    Scene scene = load_scene_from_memory(to_native_json(World(export_of(nodes)).scene(), "scene.json"));
    REQUIRE(scene.flaws.empty());
    return World(std::move(scene));
}

/// How far a ray goes; -9 if it meets nothing.
doctest::Approx run_of(const World& world, const Vec3& origin, const Vec3& direction) {
    return doctest::Approx(world.raycast({origin, direction}).value_or(RayHit{.distance = -9}).distance)
        .epsilon(1e-4);
}

std::string roof_nodes(std::string_view segment) {
    return node("roof", "roof", "'children': ['seg']") +
           node("seg", "roof-segment", fmt::format("'width': 8, 'depth': 4, 'pitch': 45, {}", segment),
                "roof");
}

}  // namespace

TEST_CASE("Pascal: carving a convex piece leaves just the points outside the hollow") {
    Random random(16);
    for (int trial = 0; trial < 40; ++trial) {
        const Bounds box{Vec3(-1), Vec3(1)};
        pascal::ConvexSpace hollow;
        for (int side = 0; side < 4; ++side) hollow.push_back({random_direction(random), 0.5});
        std::vector pieces{pascal::Polytope(box)};
        carve(pieces, hollow);
        for (int sample = 0; sample < 50; ++sample) {
            const Vec3 point = random_point_in(random, box);
            const auto holders =
                std::count_if(pieces.begin(), pieces.end(), [&](const pascal::Polytope& piece) {
                    return std::all_of(piece.faces().begin(), piece.faces().end(), [&](const auto& face) {
                        return glm::dot(glm::cross(face[1] - face[0], face[2] - face[0]), point - face[0]) <
                               0;
                    });
                });
            const bool is_outside = std::any_of(
                hollow.begin(), hollow.end(),
                [&](const pascal::HalfSpace& half) { return glm::dot(half.normal, point) > half.reach; });
            CHECK(holders == (is_outside ? 1 : 0));
        }
    }
}

TEST_CASE("Pascal: a roof is its slopes and walls around an empty attic") {
    const double skin = 0.15 * std::numbers::sqrt2;
    const World gable = reloaded_export(roof_nodes("'roofType': 'gable'"));
    CHECK(run_of(gable, {0, 0, 1}, {0, 1, 0}) == 1.5);
    CHECK(top_at(gable, 3.9, 1) == doctest::Approx(1.5 + skin));
    CHECK(run_of(gable, {0, 1, 0}, {1, 0, 0}) == 3.95);
    CHECK(gable.raycast({{0, 9, 1}}).value_or(RayHit{}).id == "roof");
    CHECK(top_at(reloaded_export(roof_nodes("'roofType': 'hip'")), 3.5, 0) == doctest::Approx(1 + skin));
    CHECK(top_at(reloaded_export(roof_nodes("'roofType': 'shed'")), 0, -1) == doctest::Approx(3.5 + skin));
    CHECK(top_at(reloaded_export(roof_nodes("'roofType': 'flat'")), 0, 0) == 0.65);
    CHECK(run_of(reloaded_export(roof_nodes("'roofType': 'gambrel'")), {0, 0, 1.5}, {0, 1, 0}) == 1);
    CHECK(top_at(reloaded_export(roof_nodes("'trim': {'right': 1}")), 3.1, 0) == -9);
    const World old =
        reloaded_export(node("roof", "roof", "'length': 4, 'height': 1, 'leftWidth': 3, 'rightWidth': 1"));
    CHECK(run_of(old, {0, 0, 1}, {0, 1, 0}) == 1);

    const std::string wing =
        node("wing", "roof-segment", "'width': 4, 'depth': 2, 'position': [0, 0, 2], 'rotation': 1.5707963",
             "roof");
    CHECK(run_of(reloaded_export(roof_nodes("'overhang': 0") + wing), {0.2, 0, 0.5}, {0, 1, 0}) == 2);
    CHECK(found_in(export_of(roof_nodes("'overhang': 0") + item_node("low", "[0, 0, 0]", "") +
                             item_node("tall", "[2, 0, 1]", "'dimensions': [0.61, 2.5, 0.6]"))) ==
          "collision roof tall");
}

TEST_CASE("Pascal: a wall reaches down to each floor, and may lie beside its line") {
    const World stepped = reloaded_export(slab_node("stage", -1, 3, "'elevation': 0.6, 'thickness': 0.6") +
                                          slab_node("floor", 3, 6, "'elevation': 0.1") +
                                          node("w", "wall", "'start': [2, 0], 'end': [2, 5]"));
    CHECK(run_of(stepped, {0, 0.3, 4}, {1, 0, 0}) == 1.95);
    const World corner = reloaded_export(
        wall_node(", 'justification': 'b', 'assemblyLayers': [{'thickness': 0.3}, {'thickness': 0.1}]") +
        node("v", "wall", "'start': [4, 0], 'end': [4, 4], 'thickness': 0.4, 'justification': 'b'") +
        item_node("art", "[1, 1, 0]", "'attachTo': 'wall-side', 'dimensions': [1, 0.5, 0.1]", "w",
                  ", 'side': 'front'"));
    CHECK(top_at(corner, 2, -0.39) == 2.5);
    CHECK(top_at(corner, 2, 0.01) == -9);
    CHECK(top_at(corner, 4.39, -0.38) == 2.5);
    CHECK(run_of(corner, {1, 1.2, 1}, {0, 0, -1}) == 0.9);
}

TEST_CASE("Pascal: arched and rounded openings leave wall in their corners") {
    const World world = reloaded_export(
        wall_node() +
        node("arch", "door",
             "'position': [1, 1, 0], 'width': 1, 'height': 2, 'openingShape': 'arch', 'archHeight': 0.5",
             "w") +
        node("eye", "window",
             "'position': [3, 1, 0], 'width': 1, 'height': 1, 'openingShape': 'rounded', 'cornerRadius': 0.5",
             "w"));
    for (int step = 0; step < 24; ++step) {
        const Vec3 way(std::cos(step * 0.26), std::sin(step * 0.26), 0);
        const auto met = [&](const Vec3& middle, double radius) {
            return world.raycast({middle + way * radius, {0, 0, 1}}).value_or(RayHit{}).id;
        };
        CHECK(met({3, 1, -1}, 0.515) == "eye");
        CHECK(met({3, 1, -1}, 0.535) == "w");
        CHECK(met({1, 1.5, -1}, 0.49) == "arch");
        if (way.y > 0) CHECK(met({1, 1.5, -1}, 0.51) == "w");
    }
}

TEST_CASE("Pascal: pools have sides, and a deck may fill to the ground") {
    const World world =
        reloaded_export(slab_node("pool", 0, 4, "'elevation': -1, 'thickness': 0.05, 'recessed': true") +
                        slab_node("deck", 6, 8, "'elevation': 1, 'thickness': 0.1, 'fillToTerrain': true"));
    CHECK(run_of(world, {1, -0.5, 2}, {1, 0, 0}) == 3);
    CHECK(run_of(world, {1, 0.5, 2}, {0, 0, 1}) == 4);
    CHECK(world.slab_under(0, {1, 1}).elevation == -1);
}

TEST_CASE("Pascal: stairs follow the storey, and they and elevators cut the floor above") {
    const World world = reloaded_export(
        node("U", "level", "'level': 1, 'height': 2", "B") +
        slab_node("over", -1, 9,
                  "'thickness': 0.2, 'holes': [[[3, 0], [3.5, 0], [3.5, 1], [3, 1]]], 'holeMetadata': "
                  "[{'source': 'stair'}]",
                  "U") +
        node("stair", "stair", "'position': [1, 0, 0], 'slabOpeningMode': 'destination'") +
        node("flight", "stair-segment", "'height': 2, 'length': 4, 'stepCount': 20", "stair") +
        node("lift", "elevator", "'position': [2, 0, 7], 'fromLevelId': 'L', 'toLevelId': 'U'", "B"));
    CHECK(top_at(world, 1, 3.9) == 2.5);
    CHECK(top_at(world, 1, 0.9) == 0.625);
    CHECK(top_at(world, 1, 0.7) == 2.55);
    CHECK(top_at(world, 3.2, 0.5) == 2.55);
    CHECK(top_at(world, 3.08, 7) == -9);
    CHECK(top_at(world, 3.1, 7) == 2.55);
    // The last tread before the hole is 0.5 m up, and the slab's underside 2.35 m.
    CHECK(summary_of(check(world).findings) == "headroom over stair; unchecked lift");
}

TEST_CASE("Pascal: shafts, open fences, cabinets and ducts have their plain bodies") {
    const World world = reloaded_export(
        node("square", "column", "'crossSection': 'square', 'width': 1, 'depth': 2") +
        node("cone", "column",
             "'position': [3, 0, 0], 'radius': 1, 'shaftProfile': 'tapered', 'shaftSegmentCount': 2, "
             "'shaftStartScale': 1, 'shaftEndScale': 0.2") +
        node("fence", "fence",
             "'start': [0, 5], 'end': [4, 5], 'baseStyle': 'floating', 'groundClearance': 0.5") +
        node("run", "cabinet", "'position': [10, 0, 0]") +
        node("module", "cabinet-module",
             "'position': [0, 0.1, 0], 'showPlinth': false, 'withCountertop': false", "run") +
        item_node("kettle", "[10, 0.84, 0]", "'dimensions': [0.2, 0.2, 0.2]") +
        node("duct", "duct-segment", "'path': [[0, 2, 9], [4, 2, 9]], 'shape': 'rect', 'height': 10") +
        node("pipe", "pipe-segment", "'path': [[9, 0, 9], [9, 2, 9]], 'diameter': 8"));
    CHECK(run_of(world, {0, 1, 2}, {0, 0, -1}) == 1.28);
    CHECK(run_of(world, {3, 1, 2}, {0, 0, -1}) == 1.2);
    CHECK(run_of(world, {3, 2, 2}, {0, 0, -1}) == 1.6);
    CHECK(run_of(world, {2, 0, 5}, {0, 1, 0}) == 0.72);
    CHECK(top_at(world, 2, 5) == 2.3);
    CHECK(top_at(world, 10.26, 0.26) == 0.84);
    CHECK(top_at(world, 2, 9) == 2.127);
    CHECK(run_of(world, {9, 1, 10}, {0, 0, -1}) == 0.8984);
    CHECK(check(world).findings.empty());
}

TEST_CASE("Pascal: terrain lifts what stands on no slab") {
    // Four heights: 1 m at X = 0, and 2 m at X = 10.
    const World world = reloaded_export(
        node("site", "site",
             "'terrain': {'type': 'heightfield', 'origin': [0, 0], 'spacing': 10, 'cols': 2, 'rows': 2, "
             "'step': 0.01, 'heights': 'ZADIAGQAyAA='}",
             "B") +
        item_node("crate", "[5, 0, 2]", "") + slab_node("deck", 6, 8, "'elevation': 3, 'thickness': 0.1") +
        item_node("chair", "[2, 0, 7]", "") +
        node("w", "wall", "'start': [2, 4], 'end': [6, 4], 'height': 1"));
    CHECK(top_at(world, 8, 8) == 1.8);
    CHECK(top_at(world, 5, 2) == 2.5);
    CHECK(top_at(world, 2, 7) == 4);
    CHECK(top_at(world, 5, 4) == 2.2);
    CHECK(check(world).findings.empty());
}

TEST_CASE("Pascal: newer saves are followed, or say what was not") {
    const std::string thick = wall_node(", 'thickness': 0.4");
    CHECK(top_at(World(export_of(thick + slab_node("s", 0, 4, "'boundary': 'auto'"))), 2, -0.1, {{"slab"}}) ==
          -9);
    const Scene scene =
        export_of(wall_node(", 'tilt': 0.1") + node("cut", "floor-opening", "'visible': true") +
                  node("sheet", "drawing-sheet", "'visible': true") +
                  slab_node("plate", 0, 4, "'plateRole': 'base', 'floorHeight': 0.4"));
    CHECK(found_in(scene) == "unchecked plate; unchecked w");
    CHECK(scene.slabs.at(0).elevation == 0.4);
    CHECK(scene.levels.at(0).labels->name == "Level 0");
}

TEST_CASE("Pascal: zones move with their building, and are kept") {
    const Scene scene =
        export_of(wall_node() + node("z", "zone", "'name': 'Hall', 'polygon': [[0, 0], [1, 0], [1, 1]]"),
                  "'height': 2.5", "'position': [10, 0, 0]");
    const Scene kept = load_scene_from_memory(to_native_json(World(scene).scene(), "scene.json"));
    REQUIRE(kept.zones.size() == 1);
    CHECK(kept.zones[0].labels->name == "Hall");
    CHECK(kept.zones[0].polygon.at(2) == Vec2(11, 1));
}

TEST_CASE("Pascal: a save may stand under scene, or in a string") {
    const std::string save =
        R"({"nodes": {"L": {"id": "L", "type": "level"})" + item_node("a", "[0, 1, 0]", "") + "}}";
    CHECK(findings_in(load_scene_from_memory(R"({"scene": )" + save + "}")).at(0).location.pointer ==
          "/scene/nodes/a");
    std::string escaped;
    for (const char letter : save) escaped += letter == '"' ? std::string("\\\"") : std::string(1, letter);
    const Finding found = findings_in(load_scene_from_memory("{\n\"json\": \"" + escaped + "\"}")).at(0);
    CHECK(found.location.pointer == "/json");
    CHECK(found.location.line == 2);
    CHECK_SAYS(error_from([&] { load_scene_from_memory(R"({"json": ")" + escaped + R"(]"})"); }),
               "in the string under");
}

TEST_CASE("a Pascal window is as deep as its frame, and no deeper than its wall") {
    const auto front_of_window = [](const std::string& more) {
        const World world(export_of(wall_node(", 'thickness': 0.5") +
                                    node("pane", "window", "'position': [2, 1.5, 0]" + more, "w")));
        return world.raycast({{2, 1.5, 5}, {0, 0, -1}}).value().point.z;
    };
    CHECK(front_of_window("") == doctest::Approx(0.035));
    CHECK(front_of_window(", 'frameDepth': 0.2") == doctest::Approx(0.1));
    CHECK(front_of_window(", 'frameDepth': 0.9") == doctest::Approx(0.25));
}
