#include "commands/check/baseline.hpp"

#include <doctest/doctest.h>

#include "commands/settings.hpp"
#include "formats/mesh_cache.hpp"
#include "support/scenes.hpp"

namespace plumb {
namespace {

using namespace testing;

/// main.tscn, in which two crates of the instance `Hall` float, by 0.5 and 0.75, and a third could not be
/// read.
struct OpenedHall {
    OpenedHall() {
        Scene scene;
        scene.levels.push_back({{"main"}});
        const auto hall =
            std::make_shared<const Labels>(Labels{.holder = std::make_shared<const Object>(Object{"Hall"})});
        scene.items = {box("Hall/A", {0, 0.5, 0}), box("Hall/B", {5, 0.75, 0})};
        for (Item& item : scene.items) item.labels = hall;
        scene.nodes = {{.name = "Main"}, {.name = "Hall", .parent = NodeId{0}, .is_instance = true}};
        scene.flaws.push_back({.id = "Hall/C"});
        const World world(std::move(scene));
        report = {.path = "main.tscn", .key = "main.tscn", .result = check(world)};
        for (Finding& finding : report.result.findings)
            finding.subject_location = {.path = real_path_of("room.tscn"), .node = finding.subject.substr(5)};
        facts = {world, report.result};
    }

    /// `head` holds the baseline's other members, each with its comma.
    [[nodiscard]] std::vector<bool> known_by(const std::string& entry, const std::string& head = {}) const {
        const std::string text =
            "{" + head + R"("root": ".", "findings": [{"fingerprint": "0", )" + entry + "}]}";
        ByteInput bytes = ByteInput::from_memory(text, "known.json");
        TextInput input(bytes);
        return Baseline(input).known_in(report, "plumb.json", facts);
    }

    SceneReport report;
    SceneFacts facts;
};

TEST_CASE("an entry for an instance that was one object hides what is in it, unless this release wrote it") {
    const OpenedHall hall;
    const std::string entry = R"("scene": "main.tscn", "rule": "floating", "ids": ["Hall"], "gap": 0.1)";
    CHECK(hall.known_by(entry) == std::vector{true, true, false});
    CHECK(hall.known_by(entry, fmt::format(R"("release": "{}", )", version())) ==
          std::vector{false, false, false});
    CHECK(hall.known_by(R"("scene": "main.tscn", "rule": "data", "ids": ["Hall"], "severity": "error")") ==
          std::vector{false, false, true});
    CHECK(hall.known_by(R"("scene": "main.tscn", "rule": "collision", "ids": ["Hall", "Keg"])") ==
          std::vector{false, false, false});
}

TEST_CASE("an entry under the file that a node is written in hides it in other scenes, until it grows") {
    const OpenedHall hall;
    const auto entry = [](const char* scene, double gap) {
        return fmt::format(R"("scene": "{}", "rule": "floating", "ids": ["B"], "gap": {})", scene, gap);
    };
    CHECK(hall.known_by(entry("room.tscn", 0.75)) == std::vector{false, true, false});
    CHECK(hall.known_by(entry("room.tscn", 0.5)) == std::vector{false, false, false});
    CHECK(hall.known_by(entry("attic.tscn", 0.75)) == std::vector{false, false, false});
}

TEST_CASE("the longest pattern says whether a scene is a level or a part, unless a flag has") {
    ByteInput bytes = ByteInput::from_memory(
        R"({"parts": "props/*", "levels": ["props/showroom.tscn"], "player": {"match": "name:Hero", "height": 1.5}})",
        "plumb.json");
    TextInput input(bytes);
    Settings settings = read_settings(input);
    CHECK(settings.check.player.match.value_or(Selector()).pattern == "Hero");
    CHECK(settings.check.player.height == 1.5);
    CHECK(settings_for_scene(settings, "props/keg.tscn").scene_kind == SceneKind::part);
    CHECK(settings_for_scene(settings, "props/showroom.tscn").scene_kind == SceneKind::level);
    CHECK(!settings_for_scene(settings, "yard.tscn").scene_kind);
    settings.check.scene_kind = SceneKind::level;
    CHECK(settings_for_scene(settings, "props/keg.tscn").scene_kind == SceneKind::level);
}

}  // namespace
}  // namespace plumb
