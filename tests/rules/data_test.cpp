#include <doctest/doctest.h>

#include "support/scenes.hpp"

using namespace plumb;
using namespace plumb::testing;

namespace {

/// The severity and message of each finding, a line each.
std::string messages_of(Scene scene) {
    std::string text;
    for (const Finding& finding : findings_in(std::move(scene)))
        text += fmt::format("{}{}: {}", text.empty() ? "" : "\n", name_of(finding.severity), finding.message);
    return text;
}

Item child_of(const std::string& id, const std::string& parent) {
    return hung(box(id, {0, 1, 0}), parent, Attachment::none);
}

}  // namespace

TEST_CASE("an object's own faults are named") {
    CHECK(messages_of(scene_of(box("a", Vec3(0), {1, 0, 1}))) ==
          "error: Item a has 0 in its dimensions, which must be more than 0");
    CHECK(messages_of(scene_of(box("a", {1e300, 0, 0}))) ==
          "error: Item a has 1e+300 in its position, past the limit of 1e9 m");
    CHECK(messages_of(scene_of(with(box("a", Vec3(0)), [](Item& item) {
              item.rotation = Quaternion{0, 0, 0, 0};
          }))) == "error: Item a has a quaternion of length 0; no turn is [0, 0, 0, 1]");
    CHECK(messages_of(scene_of(model("a", {{Vec3(0)}, {{0, 0, 7}}}))) ==
          "error: Item a has a mesh with a face that names no vertex");
    CHECK(messages_of(scene_of(slab("s", {{0, 0}, {1, 1}, {2, 2}}))) ==
          "error: Slab s has a polygon with no area");
    CHECK(messages_of(scene_of(slab("s", {{0, 0}, {4, 4}, {4, 0}, {0, 4}}))) ==
          "error: Slab s has a polygon whose edges cross at [2, 2]");
    CHECK(messages_of(scene_of(wall("w", {1, 1}, {1, 1}))) == "warning: Wall w has no length");
    CHECK(messages_of(scene_of(blocks({{0, 0, 0}, {0, 0, 0}}))) ==
          "warning: Block grid b lists cell [0,0,0] twice");
    CHECK(messages_of(scene_of(with(box("a", Vec3(0)), [](Item& item) { item.support_slab = "flor"; }))) ==
          "warning: Item a has supportSlab \"flor\", which is not a slab of its level");
}

TEST_CASE("of two objects with one id the first written stays, and the rest is still checked") {
    const auto at_line = [](auto object, std::uint32_t line) {
        return with(std::move(object), [&](Object& own) { own.source.line = line; });
    };
    CHECK(messages_of(scene_of(at_line(box("a", Vec3(0)), 2), at_line(box("b", {0.5, 0, 0}), 3),
                               at_line(wall("a", {9, 0}, {9, 4}), 5))) ==
          "error: a is 50 cm inside b\nerror: Wall a has the id of the object at line 2");
}

TEST_CASE("a broken chain of parents is an error where it breaks, and a warning below that") {
    CHECK(messages_of(scene_of(child_of("b", "a"), child_of("a", "gone"))) ==
          "error: Item a has parent \"gone\", which is not in the scene\nwarning: Item b is not checked, "
          "because its parent \"a\" was left out");
    CHECK(found_in(scene_of(child_of("tail", "a"), child_of("a", "b"), child_of("b", "a"))) ==
          "data a; data b; data tail");
    CHECK(messages_of(scene_of(box("a", Vec3(0)), hung(box("b", Vec3(0)), "a"))) ==
          "error: Item b has attachTo \"wall-side\", but its parent a is not a wall");
}

TEST_CASE("a long chain of parents needs no deep recursion") {
    Scene scene = scene_of();
    for (int n = 20'000; n > 0; --n)
        scene.items.push_back(child_of(fmt::format("i{}", n), fmt::format("i{}", n - 1)));
    scene.items.push_back(box("i0", Vec3(0)));
    const World world(scene);
    CHECK(check(world).findings.empty());
    CHECK(world.raycast({{0, 30'000, 0}}).value_or(RayHit{}).point.y == 20'001);
}

TEST_CASE("a flaw does not repeat the kind that a name starts with") {
    Wall stub = wall("w", {0, 0}, {0, 0});
    stub.labels = std::make_shared<Labels>(Labels{.name = "Wall 8"});
    CHECK(findings_in(scene_of(stub)).at(0).message == "Wall 8 (w) has no length");
}
