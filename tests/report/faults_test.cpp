#include "report/faults.hpp"

#include <doctest/doctest.h>

#include "formats/mesh_cache.hpp"
#include "report/annotations.hpp"

namespace plumb {
namespace {

/// About the crate that is written in room.tscn, as the instance with that `prefix` shows it.
Finding of_the_rooms_crate(Rule rule, const std::string& prefix, const std::string& other = {}) {
    Finding finding{.rule = rule,
                    .ids = {prefix + "Crate"},
                    .message = prefix + "Crate, " + other,
                    .subject = prefix + "Crate"};
    if (!other.empty()) finding.ids.insert(finding.ids.begin(), other);
    finding.subject_location = {
        .line = 7, .path = prefix.empty() ? "" : real_path_of("room.tscn"), .node = "Crate"};
    return finding;
}

SceneReport scene_showing(const std::string& path, std::vector<Finding> findings) {
    return {.path = path, .key = path, .result = {.findings = std::move(findings)}};
}

std::vector<std::string> annotations_of(const Report& report) {
    std::vector<std::string> lines;
    for_each_annotation(report, [&](const Annotation& note) {
        lines.push_back(std::filesystem::path(note.path).filename().string() + ": " + note.message);
    });
    return lines;
}

TEST_CASE("a fault that many copies show is given once, at the file where it is written") {
    Report report{{scene_showing(
        "main.tscn", {of_the_rooms_crate(Rule::floating, "A/"), of_the_rooms_crate(Rule::floating, "B/")})}};
    CHECK(annotations_of(report) ==
          std::vector<std::string>{"room.tscn: A/Crate,  (in main.tscn and 1 more place)"});
    report.scenes.push_back(scene_showing("room.tscn", {of_the_rooms_crate(Rule::floating, "")}));
    CHECK(totals_of(report).errors == 1);

    Printer text;
    write_text_report(text, report, {});
    CHECK(
        text.pending().starts_with("room.tscn:7: error[floating] Crate,  (also in 2 more places)\n1 error"));
    Printer json;
    write_json_report(json, report);
    CHECK(json.pending().find(R"("subject": "B/Crate")") != std::string::npos);
    CHECK(json.pending().find(R"("path": "room.tscn", "node": "Crate")") != std::string::npos);
}

TEST_CASE("a node's further fault in one copy is not lost among its repeats") {
    const Report report{{scene_showing("main.tscn", {of_the_rooms_crate(Rule::collision, "A/", "Barrel"),
                                                     of_the_rooms_crate(Rule::collision, "A/", "A/Wall")}),
                         scene_showing("room.tscn", {of_the_rooms_crate(Rule::collision, "", "Wall")})}};
    CHECK(annotations_of(report) ==
          std::vector<std::string>{"room.tscn: A/Crate, Barrel (in main.tscn)",
                                   "room.tscn: Crate, Wall (also in 1 more place)"});
}

TEST_CASE("a fault of make-up is dropped from other scenes only if its own file reports it") {
    Report report{{scene_showing(
        "main.tscn", {of_the_rooms_crate(Rule::data, "A/"), of_the_rooms_crate(Rule::floating, "A/")})}};
    drop_inherited_findings(report);
    CHECK(report.scenes[0].result.findings.size() == 2);
    report.scenes.push_back(scene_showing(
        "room.tscn", {of_the_rooms_crate(Rule::data, ""), of_the_rooms_crate(Rule::floating, "")}));
    drop_inherited_findings(report);
    REQUIRE(report.scenes[0].result.findings.size() == 1);
    CHECK(report.scenes[0].result.findings[0].rule == Rule::floating);
    CHECK(report.scenes[1].result.findings.size() == 2);
}

}  // namespace
}  // namespace plumb
