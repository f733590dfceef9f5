#include <doctest/doctest.h>
#include <fmt/format.h>

#include "formats/load.hpp"
#include "formats/native/scene_writer.hpp"

namespace plumb {
namespace {

/// Which must be the same once the scene has been saved.
DoorType type_of_the_door_in(const std::string& text) {
    const Scene scene = load_scene_from_memory(text);
    const DoorType type = scene.walls.at(0).openings.at(0).door_type;
    CHECK(load_scene_from_memory(to_native_json(scene)).walls.at(0).openings.at(0).door_type == type);
    return type;
}

TEST_CASE("a native door swings if it says how") {
    const auto type_of = [](std::string_view fields) {
        return type_of_the_door_in(fmt::format(
            R"({{"levels": [{{"id": "L", "walls": [{{"id": "w", "start": [0, 0], "end": [4, 0],
                 "openings": [{{"id": "d", "offset": 2, "height": 2, {}}}]}}]}}]}})",
            fields));
    };
    CHECK(type_of(R"("width": 0.9)") == DoorType::unknown);
    CHECK(type_of(R"("width": 0.9, "hinge": "start", "swing": "front")") == DoorType::hinged);
    CHECK(type_of(R"("width": 1.6, "swing": "back")") == DoorType::double_leaf);
    CHECK(type_of(R"("width": 0.9, "swing": "back", "doorType": "pocket")") == DoorType::pocket);
    CHECK(type_of(R"("width": 0.9, "hinge": "end", "doorType": "unknown")") == DoorType::unknown);
}

TEST_CASE("a Pascal door swings unless it is of a type that does not") {
    const auto type_of = [](std::string_view type) {
        return type_of_the_door_in(fmt::format(
            R"({{"rootNodeIds": ["L"], "nodes": {{"L": {{"id": "L", "type": "level", "children": ["w"]}},
                 "w": {{"id": "w", "type": "wall", "parentId": "L", "start": [0, 0], "end": [4, 0], "children": ["d"]}},
                 "d": {{"id": "d", "type": "door", "parentId": "w", "position": [2, 1.05, 0], "hingesSide": "left",
                        "doorType": "{}"}}}}}})",
            type));
    };
    CHECK(type_of("hinged") == DoorType::hinged);
    CHECK(type_of("french") == DoorType::double_leaf);
    CHECK(type_of("barn") == DoorType::sliding);
    CHECK(type_of("pocket") == DoorType::pocket);
    CHECK(type_of("garage-rollup") == DoorType::unknown);
}

}  // namespace
}  // namespace plumb
