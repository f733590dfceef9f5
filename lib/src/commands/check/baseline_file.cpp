#include "commands/check/baseline_file.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "base/json_writer.hpp"
#include "commands/check/scene_facts.hpp"
#include "commands/file_version.hpp"
#include "formats/json/document.hpp"
#include "geometry/bounds.hpp"
#include "report/paths.hpp"

namespace plumb {
namespace {

Fingerprint take_fingerprint(Fields& fields) {
    const auto digits = fields.required<std::string_view>("fingerprint");
    std::uint64_t value = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value, 16);
    if (error != std::errc() || end != digits.data() + digits.size()) {
        fields.report("\"fingerprint\" must be 16 hexadecimal digits");
    }
    return Fingerprint{value};
}

/// Each box is two corners in a row.
std::vector<Bounds> take_places(Fields& fields) {
    const auto corners = fields.get<std::vector<Vec3>>("at", {});
    if (corners.size() % 2 != 0) fields.report("\"at\" must hold pairs of corners", fields.object()["at"]);
    std::vector<Bounds> places;
    for (std::size_t i = 1; i < corners.size(); i += 2) places.push_back({corners[i - 1], corners[i]});
    return places;
}

void write_places(JsonWriter& json, std::span<const Bounds> places) {
    if (places.empty()) return;
    json.key("at").begin_array();
    for (const Bounds& box : places) {
        for (const Vec3& corner : {box.min, box.max})
            json.figure(glm::round(corner / place_step) / (1 / place_step));
    }
    json.end_array();
}

void write_baseline_entry(JsonWriter& json, const std::string& scene_key, const std::string& path,
                          const Finding& finding, const SceneFacts& facts) {
    json.begin_object(JsonWriter::Layout::one_line);
    json.key("scene").string(scene_key);
    if (!path.empty()) json.key("path").string(path);
    json.key("rule").string(name_of(finding.rule));
    json.key("ids").strings(
        {finding.ids.begin(),
         finding.ids.begin() + std::min<std::ptrdiff_t>(std::ssize(finding.ids), KnownFinding::ids_listed)});
    if (finding.ids.size() > KnownFinding::ids_listed)
        json.key("subject").string(finding.subject).key("members").count(finding.ids.size());
    if (const Location& at = finding.subject_location;
        at.path.empty() && !at.node.empty() && at.node != finding.subject)
        json.key("node").string(at.node);
    if (const auto severity = recorded_severity(finding)) json.key("severity").string(name_of(*severity));
    const RecordedFigures figures = figures_of(finding);
    for (std::size_t i = 0; i < figures.size(); ++i) {
        if (const std::optional<double> figure = figures[i])
            json.key(figure_keys[i]).figure(std::round(*figure / recorded_step) * recorded_step);
    }
    write_places(json, facts.places_of(finding));
    if (!finding.subject.empty() && facts.has_a_shifting_id(finding)) json.key("namesakes").boolean(true);
    json.key("fingerprint").string(to_string(fingerprint_of(finding, scene_key))).end_object();
}

}  // namespace

std::optional<Severity> recorded_severity(const Finding& finding) {
    return finding.rule == Rule::data ? std::optional(finding.severity) : std::nullopt;
}

RecordedFigures figures_of(const Finding& finding) {
    const bool is_ranked_by_move = finding.move && row_of(finding.rule).ranked_by == Figure::move;
    return {finding.depth,
            has_drop(finding.rule) ? finding.gap.value_or(infinity) : finding.gap,
            finding.overhang,
            finding.length,
            finding.distance,
            finding.area,
            is_ranked_by_move ? std::optional(glm::length(*finding.move)) : std::nullopt};
}

std::string file_meant(const std::string& folder, const std::string& path) {
    const std::filesystem::path file = std::filesystem::path(folder) / path;
    std::error_code unreadable;
    return !path.empty() && std::filesystem::exists(file, unreadable) ? scene_key(file, {}) : std::string();
}

BaselineFile read_baseline(TextInput& input) {
    JsonDocument document;
    Fields top(document.read(input));
    take_file_version(top, input.name());
    BaselineFile baseline{.folder = std::filesystem::path(input.name()).parent_path()};
    if (const auto root = top.optional<std::string>("root"))
        baseline.root = std::filesystem::path(baseline.folder) / *root;
    top.read("release", baseline.release);
    const JsonValue list = top.take_list("findings");
    if (!list) throw Error(input.name(), 0, 0, "not a baseline: write one with --write-baseline");
    top.finish(input.name());

    std::map<std::string, std::string> files;
    for (const JsonValue object : list) {
        Fields fields(object);
        KnownFinding known{.rule = fields.required<Rule>("rule")};
        // An endless drop is written as null.
        known.figures = figures_of({.rule = known.rule});
        for (std::size_t i = 0; i < figure_keys.size(); ++i) fields.read(figure_keys[i], known.figures[i]);
        known.places = take_places(fields);
        fields.read("namesakes", known.has_a_shifting_id);
        fields.read("members", known.members);
        fields.read("node", known.node);
        for (const JsonValue id : fields.take("ids")) known.ids.emplace_back(id.text());
        fields.read("subject", known.subject);
        const auto [file, is_new] = files.try_emplace(fields.get<std::string>("path", {}));
        if (is_new) file->second = file_meant(baseline.folder, file->first);
        known.file = file->second;
        fields.require("scene", known.scene);
        known.fingerprint = take_fingerprint(fields);
        fields.read("severity", known.severity);
        fields.finish(input.name());
        baseline.findings.push_back(std::move(known));
    }
    return baseline;
}

void write_baseline(Printer& out, const Report& report, const std::string& own_path,
                    std::span<const std::string> settings_paths, std::span<const SceneFacts> facts) {
    const bool keys_may_clash = std::adjacent_find(settings_paths.begin(), settings_paths.end(),
                                                   std::not_equal_to()) != settings_paths.end();
    const bool needs_a_root =
        std::find(settings_paths.begin(), settings_paths.end(), "") != settings_paths.end();
    const std::string root =
        needs_a_root ? real_folder_of({}).lexically_relative(real_folder_of(own_path)) : ".";
    std::map<const SceneReport*, std::string> paths;
    for (const SceneReport& scene : report.scenes)
        paths[&scene] = keys_may_clash ? scene_key(scene.path, own_path) : "";
    std::vector<SceneFinding> listed = worst_first(findings_of(report));
    std::stable_sort(listed.begin(), listed.end(), [&](const SceneFinding& a, const SceneFinding& b) {
        return std::tie(paths[a.scene], a.scene->key, a.finding->rule, a.finding->ids) <
               std::tie(paths[b.scene], b.scene->key, b.finding->rule, b.finding->ids);
    });
    JsonWriter json(out.pending(), JsonWriter::Layout::indented);
    json.begin_object().key("version").integer(1).key("release").string(version()).key("root").string(root);
    json.key("findings").begin_array();
    for (const SceneFinding& each : listed) {
        write_baseline_entry(json, each.scene->key, paths[each.scene], *each.finding,
                             facts[static_cast<std::size_t>(each.scene - report.scenes.data())]);
        out.pass_on();
    }
    json.end_array().end_object();
    out.write("\n");
}

}  // namespace plumb
