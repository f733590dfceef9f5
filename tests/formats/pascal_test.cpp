#include <doctest/doctest.h>

#include <sstream>

#include "formats/pascal_exports.hpp"
#include "support/files.hpp"
#include "support/scenes.hpp"
#include "support/town.hpp"

using namespace plumb;
using namespace plumb::testing;

TEST_CASE("Pascal: a damaged graph is read as the editor reads it") {
    const std::string text = R"({"graph": {"rootNodeIds": ["S"], "nodes": {
        "S": {"id": "S", "type": "site", "children": [{"id": "B", "type": "building", "children": ["L"]}]},
        "L": {"id": "L", "type": "level", "parentId": null, "children": ["a", null, "gone", {"id": "b", "type": "item", "position": [0.5, 0, 0], "asset": {}}]},
        "a": {"id": "a", "type": "item", "parentId": null, "asset": {}},
        "lost": {"id": "lost", "type": "item", "parentId": "nowhere", "asset": {}, "children": ["under"]},
        "under": {"id": "under", "type": "item", "asset": {}},
        "bare": {"id": "bare", "type": "item", "parentId": "L"},
        "zone": {"id": "zone", "type": "zone", "parentId": "L"}}}})";
    const std::vector<Finding> found = findings_in(load_scene_from_memory(text));
    REQUIRE(summary_of(found) == "collision a b; data bare; data L; data L; data lost");
    CHECK(found[0].location.pointer == "/graph/nodes/a");
    CHECK(found[0].location.line == 4);
    CHECK(found[1].message == "Item bare cannot be read: \"asset\" is missing");
    CHECK(error_from([] { export_of(""); }) == "scene.json:1:1: the export has no objects to check");
}

TEST_CASE("Pascal: levels stack by number, and two of them have ground") {
    const Scene scene = export_of(
        node("top", "level", "'level': 5, 'height': 3, 'baseElevation': 0.5", "B") +
        node("cellar", "level", "'level': -1, 'height': 2", "B") + item_node("a", "[0, 0, 0]", "") +
        item_node("b", "[5, 0, 0]", "", "cellar") + item_node("c", "[9, 0, 0]", "", "top") + wall_node());
    const Elevations heights = World(scene).elevations();
    CHECK(heights.levels.at(1).elevation == 2);
    CHECK(heights.levels.at(2).elevation == 5);
    CHECK_MESSAGE(heights.walls.at(0).top == 3, "a wall reaches the floor above");
    const std::vector<Finding> found = findings_in(scene, only({Rule::floating}));
    REQUIRE(summary_of(found) == "floating c");
    CHECK(found[0].gap == 3);
}

TEST_CASE("Pascal: an old file's heights are derived") {
    const Elevations heights =
        World(export_of(slab_node("s", 0, 4, "'elevation': 0.05") + wall_node(", 'height': 2.7") +
                            node("near", "wall", "'start': [0, 4], 'end': [4, 4], 'height': 2.55") +
                            node("low", "wall", "'start': [0, 2], 'end': [4, 2]") +
                            node("c", "ceiling", "'polygon': [[0, 0], [4, 0], [4, 4]], 'height': 2.6"),
                        "'level': 0"))
            .elevations();
    CHECK(heights.levels.at(0).height == doctest::Approx(2.75));
    CHECK(heights.walls.at(1).top == doctest::Approx(2.75));
    CHECK(heights.walls.at(2).top == doctest::Approx(2.55));
    CHECK(heights.ceilings.at(0).height == doctest::Approx(2.74));
}

TEST_CASE("Pascal: a floor grows to the wall's outer face, or to a seam with the floor across") {
    const Filter slabs{{"slab"}};
    const std::string thick = wall_node(", 'thickness': 0.4");
    const World alone(export_of(thick + slab_node("s", 0, 4, "'elevation': 0.05")));
    CHECK(top_at(alone, 2, -0.19, slabs) == 0.05);
    CHECK(top_at(alone, 2, -0.21, slabs) == -9);
    CHECK(top_at(alone, 2, 4.01, slabs) == -9);
    const World level(export_of(thick + slab_node("s", 0.2, 4, "'elevation': 0.05") +
                                slab_node("t", -4, -0.2, "'elevation': 0.05")));
    CHECK(level.slab_under(0, {2, 0.01}).slab == "s");
    CHECK(level.slab_under(0, {2, -0.01}).slab == "t");
    const World stepped(export_of(thick + slab_node("s", 0, 4, "'elevation': 0.3") +
                                  slab_node("t", -4, 0, "'elevation': 0.05")));
    CHECK(top_at(stepped, 2, -0.19, slabs) == 0.3);
    CHECK(top_at(stepped, 2, -0.21, slabs) == 0.05);
    CHECK(top_at(World(export_of(thick + slab_node("deck", 0, 4, "'elevation': 1, 'thickness': 0.1"))), 2,
                 -0.1, slabs) == -9);
}

TEST_CASE("Pascal: pins, offsets, pits and the slab above set a wall's base and top") {
    const auto base_and_top = [](const std::string& nodes) {
        const Elevations::WallRow row = World(export_of(nodes)).elevations().walls.at(0);
        return fmt::format("{:.3g} {:.3g}", row.base.elevation, row.top);
    };
    const std::string floor = slab_node("s", -2, 2, "'elevation': 0.3, 'thickness': 0.3");
    CHECK(base_and_top(floor + wall_node(", 'height': 2, 'supportOffset': 0.1")) == "0.4 2.4");
    CHECK(base_and_top(floor + wall_node(", 'height': 2, 'supportSlabId': 'ground', 'supportOffset': 0.1")) ==
          "0.3 2.3");
    CHECK(base_and_top(floor + wall_node(", 'height': 2, 'supportSlabId': 'ground', 'supportOffset': 0.5")) ==
          "0.5 2.5");
    CHECK(base_and_top(floor + slab_node("t", -2, 2, "'elevation': 0.1") +
                       wall_node(", 'supportSlabId': 't'")) == "0.1 2.5");
    CHECK(base_and_top(slab_node("pool", -2, 2, "'elevation': -1") + wall_node(", 'height': 2")) == "-1 2");
    CHECK(base_and_top(node("U", "level", "'level': 1, 'height': 2", "B") +
                       slab_node("over", 0, 2, "'elevation': 0.05, 'thickness': 0.35", "U") + wall_node()) ==
          "0 2.2");
}

TEST_CASE("Pascal: padded boxes, surfaces, rugs and tucked seats raise no alarm") {
    const std::string table = item_node(
        "table", "[0, 0, 0]", "'name': 'Desk', 'dimensions': [2, 0.8, 1], 'surface': {'height': 0.75}");
    CHECK(found_in(export_of(table + item_node("pc", "[0, 0.75, 0]", "'dimensions': [0.4, 0.4, 0.2]") +
                             item_node("rug", "[0, 0, 0]", "'dimensions': [3, 0.1, 3]") +
                             item_node("seat", "[0.6, 0, 0.5]",
                                       "'category': 'CHAIRS', 'dimensions': [0.5, 0.7, 0.5]")))
              .empty());
    CHECK(found_in(export_of(table + item_node("bin", "[0.6, 0, 0.5]", "'dimensions': [0.6, 0.7, 0.6]"))) ==
          "collision bin table");
    CHECK(found_in(export_of(table + item_node("bin", "[0.6, 0, 0.55]", "'dimensions': [0.6, 0.7, 0.6]"))) ==
          "graze bin table");
}

TEST_CASE("Pascal: wall-side items extend from their face, and carry children from there") {
    const std::string shelf = "'attachTo': 'wall-side', 'dimensions': [1, 0.1, 0.4]";
    const World world(
        export_of(wall_node() + item_node("front", "[1, 1, 0]", shelf, "w", ", 'side': 'front'") +
                  item_node("back", "[3, 1, 0]", shelf, "w", ", 'rotation': [0, 3.141592653589793, 0]") +
                  item_node("cup", "[0.2, 0.1, 0.3]", "'dimensions': [0.1, 0.2, 0.1]", "back")));
    CHECK(top_at(world, 1, 0.44) == 1.1);
    CHECK(top_at(world, 1, 0.46) == -9);
    CHECK(top_at(world, 3, -0.44) == 1.1);
    CHECK(top_at(world, 2.8, -0.35) == 1.3);
    CHECK(check(world).findings.empty());
}

TEST_CASE("Pascal: doors are placed by their middle, and old door items cut the wall") {
    const World world(export_of(
        wall_node() + node("arch", "door", "'position': [1, 1.05, 0], 'openingKind': 'opening'", "w") +
        item_node("old", "[3, 0, 0]", "'attachTo': 'wall', 'category': 'door', 'dimensions': [1.5, 2, 0.4]",
                  "w")));
    const auto met_at = [&](double x, double y) {
        return world.raycast({{x, y, -1}, {0, 0, 1}}).value_or(RayHit{});
    };
    CHECK(met_at(1, 2.05).id.empty());
    CHECK(met_at(1, 2.15).id == "w");
    CHECK(met_at(3, 1).id == "old");
    CHECK(met_at(3, 1).distance == doctest::Approx(0.95));
}

TEST_CASE("Pascal: a moved building takes everything with it") {
    const World world(export_of(wall_node() + slab_node("s", 0, 4, "'elevation': 0.2") +
                                    item_node("a", "[2, 0, 2]", "'dimensions': [2, 1, 0.2]"),
                                "'height': 2.5",
                                "'position': [10, 1, 0], 'rotation': [0, 1.5707963267948966, 0]"));
    CHECK(top_at(world, 12, -2.9) == 2.2);
    CHECK(top_at(world, 12.2, -2) == 1.2);
    CHECK(top_at(world, 10, -3) == 3.5);
    CHECK(check(world).findings.empty());
}

TEST_CASE("Pascal: columns, shelves, fences, blocks and spawns are solid") {
    const World world(export_of(
        node("column", "column", "'position': [0, 0, 0]") +
        node("shelf", "shelf", "'position': [3, 0, 0], 'style': 'bookshelf', 'rows': 2, 'height': 1") +
        item_node("book", "[0, 0.54, 0]", "'dimensions': [0.1, 0.3, 0.2]", "shelf") +
        node("fence", "fence", "'start': [6, -2], 'end': [6, 2], 'curveOffset': 1") +
        node("spline", "fence",
             "'start': [0, 9], 'end': [4, 9], 'path': [[0, 9], [2, 10], [4, 9]], 'height': 1") +
        node("spawn", "spawn", "'position': [9, 0, 0]") +
        node(
            "ramp", "block",
            "'position': [12, 0, 0], 'topology': {'vertices': [{'id': 'a', 'position': [0, 0, 0]}, {'id': "
            "'b', 'position': [2, 0, 0]}, {'id': 'c', 'position': [0, 0, 2]}, {'id': 'd', 'position': [0, 2, "
            "0]}],"
            "'faces': [{'id': 'f', 'vertexIds': ['a', 'b', 'c']}, {'id': 'back', 'vertexIds': ['a', 'd', "
            "'b']}, {'id': 'h', 'vertexIds': ['a', 'c', 'd']}, {'id': 'i', 'vertexIds': ['b', 'd', 'c']}]}") +
        item_node("sign", "[0, 0, 0]", "'attachTo': 'wall-side', 'dimensions': [0.2, 0.2, 0.2]", "ramp",
                  ", 'blockFaceId': 'back'")));
    CHECK(top_at(world, 0.11, 0.11) == 2.5);
    CHECK(top_at(world, 0.115, 0.115) == -9);
    CHECK(top_at(world, 3, 0) == 1.04);
    CHECK(world.below("book").below == "shelf");
    CHECK(top_at(world, 7, 0) == 1.8);
    CHECK(top_at(world, 6, 0) == -9);
    CHECK(top_at(world, 2, 10) == 1);
    CHECK(top_at(world, 9.29, 0) == 1.8);
    CHECK(top_at(world, 12.5, 0.5) == 1);
    CHECK(top_at(world, 12.67, -0.1) == doctest::Approx(0.866667));
    CHECK(check(world).findings.empty());
}

TEST_CASE("Pascal: stairs climb by their segments, or around their origin") {
    const World world(export_of(
        node("stair", "stair", "'children': ['first', 'landing', 'second']") +
        node("second", "stair-segment", "'attachmentSide': 'left', 'height': 1, 'length': 2, 'stepCount': 4",
             "stair") +
        node("first", "stair-segment", "'height': 1.5, 'length': 3, 'stepCount': 6", "stair") +
        node("landing", "stair-segment", "'segmentType': 'landing', 'length': 1, 'height': 0", "stair") +
        node("round", "stair", "'stairType': 'curved', 'position': [20, 0, 0]") +
        slab_node("deck", -3, -0.5, "'elevation': 1, 'thickness': 0.1")));
    CHECK(top_at(world, 0, 0.1) == 0.25);
    CHECK(top_at(world, 0, 2.9) == 1.5);
    CHECK(top_at(world, 0, 3.5) == 1.5);
    CHECK(top_at(world, 0.6, 3.5) == 1.75);
    CHECK(top_at(world, 2.4, 3.5) == 2.5);
    CHECK(top_at(world, 21.4, -0.05) == 1.25);
    CHECK(top_at(world, 21.4, 0.05) == 1.5);
    CHECK(top_at(world, 20.5, 0) == -9);
}

TEST_CASE("Pascal: what has no shape is counted, with what is hosted on it, and causes no finding") {
    const std::vector<Finding> found = findings_in(
        export_of(node("cab", "plugin:locker", "'position': [0, 0, 0], 'width': 1.2") +
                  item_node("in", "[0, 5, 0]", "", "cab") +
                  item_node("kettle", "[0, 0.9, 0]", "'dimensions': [0.2, 0.2, 0.2]") +
                  node("site", "site", "'terrain': {}", "B") + node("duct", "duct-segment", "'path': []") +
                  node("duct2", "duct-segment", "'path': []")));
    REQUIRE(summary_of(found) == "unchecked cab; unchecked duct duct2; unchecked in; unchecked site");
    CHECK(found[1].kind == "duct-segment");
    CHECK(found[1].count == 2);
    CHECK(found[3].kind == "terrain");
}

TEST_CASE("Pascal: a town gives the findings of its native twin") {
    std::ostringstream text;
    TownWriter(town_scene(2000), TownFormat::pascal, text).write();
    CHECK(found_in(load_scene_from_memory(text.str())) == found_in(town_scene(2000)));
}
