#include <doctest/doctest.h>
#include <fmt/format.h>

#include "formats/load.hpp"
#include "support/files.hpp"

namespace plumb::testing {
namespace {

std::string warnings_on(const std::string& text, const ObjOptions& options = {}) {
    std::string all;
    for (const Flaw& flaw : load_scene_from_memory(text, "scene", {options}).flaws) all += flaw.message;
    return all;
}

/// With no door if `door_height` is 0.
std::string warnings_on_wall(double height, double thickness, double door_width, double door_height) {
    const std::string door =
        fmt::format(R"({{"id": "d", "offset": 9, "width": {}, "height": {}}})", door_width, door_height);
    return warnings_on(fmt::format(
        R"({{"levels": [{{"height": {}, "walls": [{{"id": "w", "start": [0, 0], "end": [5000, 0], "thickness": {}, "openings": [{}]}}]}}]}})",
        height, thickness, door_height > 0 ? door : ""));
}

TEST_CASE("a plan that is absurd in metres names its likely unit") {
    CHECK_SAYS(warnings_on_wall(9, 0.5, 3, 6.67),
               "in feet, not metres: door d is 6.67 m high. Multiply its lengths by 0.3048");
    CHECK_SAYS(warnings_on_wall(96, 4.5, 72, 80), "in inches");
    CHECK_SAYS(warnings_on_wall(250, 10, 90, 210), "in centimetres");
    CHECK_SAYS(warnings_on_wall(2500, 100, 900, 2100), "in millimetres");
    CHECK_SAYS(warnings_on_wall(96, 4.5, 0, 0), "in inches");
    CHECK_SAYS(warnings_on_wall(270, 12, 0, 0), "in centimetres");
    CHECK_SAYS(warnings_on_wall(2500, 0.1, 0, 0), "in millimetres");
    CHECK_SAYS(warnings_on(R"({"nodes": {"l": {"id": "l", "type": "level", "height": 250, "children": ["w"]},
        "w": {"id": "w", "type": "wall", "start": [0, 0], "end": [400, 0], "thickness": 10, "height": 250}}})"),
               "in centimetres");
}

TEST_CASE("large buildings are still in metres") {
    CHECK(warnings_on_wall(2.5, 0.1, 0.9, 2.1).empty());
    CHECK(warnings_on_wall(9, 0.3, 6, 7).empty());
    CHECK(warnings_on_wall(35, 0.6, 90, 28).empty());
    CHECK(warnings_on_wall(30, 4, 0, 0).empty());
    CHECK(warnings_on_wall(200, 0.5, 0, 0).empty());
}

TEST_CASE("an OBJ file's header may state its unit") {
    const std::string body = "\nv 0 0 0\nv 1 0 0\nv 0 1 0\no a\nf 1 2 3\no b\nf 1 2 3\n";
    CHECK_SAYS(warnings_on("# This file uses centimeters as units for non-parametric coordinates." + body),
               "--scale 0.01");
    CHECK_SAYS(warnings_on("# Alias OBJ Model File\nmtllib a.mtl\n# File units = inches" + body),
               "--scale 0.0254");
    CHECK_SAYS(warnings_on("#Unit: MM" + body), "in millimetres, and was read as metres: give --scale 0.001");
    CHECK_SAYS(warnings_on("# units in feet" + body), "--scale 0.3048");
    CHECK(warnings_on("# File units = inches" + body, {.scale = 0.0254}).empty());
    for (const char* header :
         {"# File units = meters", "# A unit cube on four feet", "# Units: metres, from inches"})
        CHECK(warnings_on(header + body).empty());
    CHECK(warnings_on(body + "# Units: mm").empty());
}

}  // namespace
}  // namespace plumb::testing
