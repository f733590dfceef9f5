#include <doctest/doctest.h>

#include "support/scenes.hpp"

namespace plumb {
namespace {

using namespace testing;

std::vector<Finding> findings_among(std::vector<Item> items) {
    Scene scene;
    scene.levels.push_back({{"main"}});
    scene.items = std::move(items);
    return check(World(std::move(scene))).findings;
}

bool is_the_region(const Finding& finding, const Bounds& wanted) {
    const Bounds region = finding.region.value_or(Bounds());
    return glm::distance(region.min, wanted.min) + glm::distance(region.max, wanted.max) < 1e-6;
}

TEST_CASE("a floating group moves as one, with what descends from it") {
    const Item lid = with(box("lid", {0, 0.5, 0}, Vec3(0.5)), [](Item& item) { item.parent = "jar"; });
    const std::vector<Finding> findings =
        findings_among({box("table", {0, 0.5, 0}), box("jar", {0, 1.5, 0}, Vec3(0.5)), lid});
    REQUIRE(findings.size() == 1);
    CHECK(findings[0].moved == std::vector<std::string>{"jar", "lid", "table"});
    CHECK(findings[0].other == "ground");
    CHECK(is_the_region(findings[0], {{-0.5, 0, -0.5}, {0.5, 0.5, 0.5}}));
}

TEST_CASE("a collision names the other and the overlap, and moves only the subject's family") {
    const Item cup = with(box("cup", {0.25, 1, 0}, Vec3(0.1)), [](Item& item) { item.parent = "stool"; });
    const std::vector<Finding> findings =
        findings_among({fixed(box("pillar", {0, 0, 0})), box("stool", {0.75, 0, 0}), cup});
    REQUIRE(findings.size() == 1);
    CHECK(findings[0].moved == std::vector<std::string>{"cup", "stool"});
    CHECK(findings[0].other == "pillar");
    CHECK(is_the_region(findings[0], {{0.25, 0, -0.5}, {0.5, 1, 0.5}}));
}

}  // namespace
}  // namespace plumb
