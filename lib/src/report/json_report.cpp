#include <unordered_set>

#include "report/faults.hpp"
#include "report/json_parts.hpp"
#include "report/report.hpp"

namespace plumb {
namespace {

/// The findings that are listed inside another, which shows the same fault: those of other scenes, and those
/// of its own if they are many or are cells of one grid.
struct Nesting {
    explicit Nesting(const Report& report) : repeats(repeats_of(report)) {
        for (const SceneFinding& fault : findings_of(report)) {
            const auto own = repeats.find(fault.finding);
            if (own == repeats.end()) continue;
            const auto is_beside_it = [&](const SceneFinding& each) { return each.scene == fault.scene; };
            if (1 + std::count_if(own->second.begin(), own->second.end(), is_beside_it) <
                std::ptrdiff_t{habit})
                std::erase_if(own->second, [&](const SceneFinding& each) {
                    return is_beside_it(each) &&
                           each.finding->subject_location.node == fault.finding->subject_location.node;
                });
            for (const SceneFinding& each : own->second) nested.insert(each.finding);
        }
    }

    Repeats repeats;
    std::unordered_set<const Finding*> nested;
};

void write_fault(JsonWriter& json, const SceneReport& scene, const Finding& finding, const Repeats& repeats) {
    write_finding_members(json.begin_object(JsonWriter::Layout::one_line), finding, scene.key, scene.path);
    if (const auto own = repeats.find(&finding); own != repeats.end() && !own->second.empty()) {
        json.key("repeats").begin_array();
        for (const SceneFinding& each : own->second) {
            json.begin_object().key("scene").string(each.scene->path).key("finding");
            write_finding(json, *each.finding, each.scene->key, each.scene->path);
            json.end_object();
        }
        json.end_array();
    }
    json.end_object();
}

void write_checked_scene(Printer& out, JsonWriter& json, const SceneReport& scene, const Nesting& nesting) {
    json.key("counts").begin_object(JsonWriter::Layout::one_line);
    for (const auto& [kind, count] : scene.result.counts) {
        if (count > 0) json.key(name_of(kind)).count(count);
    }
    json.end_object();
    if (scene.result.profile == Profile::game) {
        json.key("profile")
            .string(name_of(scene.result.profile))
            .key("sceneKind")
            .string(name_of(scene.result.scene_kind))
            .key("excused")
            .begin_object(JsonWriter::Layout::one_line);
        for (const auto& [reason, count] : scene.result.excused) json.key(name_of(reason)).count(count);
        json.end_object();
    }
    json.key("judged").count(scene.result.judged);
    if (!scene.rules_off.empty()) {
        json.key("rulesOff").begin_array(JsonWriter::Layout::one_line);
        for (const Rule rule : scene.rules_off) json.string(name_of(rule));
        json.end_array();
    }
    if (scene.result.truncated) json.key("truncated").boolean(true);
    json.key("findings").begin_array();
    for (const Finding& finding : scene.result.findings) {
        if (!nesting.nested.contains(&finding)) write_fault(json, scene, finding, nesting.repeats);
        out.pass_on();
    }
    json.end_array();
}

void write_json_summary(JsonWriter& json, const Report& report) {
    const Totals totals = totals_of(report);
    json.key("summary").begin_object(JsonWriter::Layout::one_line);
    json.key("errors").count(totals.errors).key("warnings").count(totals.warnings);
    json.key("infos").count(totals.infos).key("failed").count(totals.failed_files);
    if (!report.passed_over.empty()) json.key("passedOver").count(report.passed_over.size());
    if (report.baseline) {
        json.key("baseline").begin_object();
        json.key("hidden").count(report.baseline->hidden).key("gone").count(report.baseline->gone);
        json.end_object();
    }
    json.end_object();
    if (!report.passed_over.empty()) json.key("passedOver").strings(report.passed_over);
    if (totals.truncated) json.key("truncated").boolean(true);
}

}  // namespace

void write_json_report(Printer& out, const Report& report) {
    JsonWriter json(out.pending(), JsonWriter::Layout::indented);
    const Nesting nesting(report);
    json.begin_object().key("version").integer(1).key("scenes").begin_array();
    for (const SceneReport& scene : report.scenes) {
        json.begin_object().key("path").string(scene.path);
        if (scene.error) json.key("error").string(scene.error->what());
        if (!scene.error) write_checked_scene(out, json, scene, nesting);
        json.end_object();
    }
    json.end_array();
    write_json_summary(json, report);
    json.end_object();
    out.write("\n");
}

}  // namespace plumb
