#include "commands/check/baseline_file.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "base/json_writer.hpp"
#include "commands/file_version.hpp"
#include "formats/json/document.hpp"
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

void write_baseline_entry(JsonWriter& json, const std::string& scene_key, const std::string& path,
                          const Finding& finding) {
    json.begin_object(JsonWriter::Layout::one_line);
    json.key("scene").string(scene_key);
    if (!path.empty()) json.key("path").string(path);
    json.key("rule").string(name_of(finding.rule));
    json.key("ids").strings(
        {finding.ids.begin(),
         finding.ids.begin() + std::min<std::ptrdiff_t>(std::ssize(finding.ids), KnownFinding::ids_listed)});
    if (finding.ids.size() > KnownFinding::ids_listed) json.key("subject").string(finding.subject);
    if (const auto severity = recorded_severity(finding)) json.key("severity").string(name_of(*severity));
    if (const auto size = depth_or_gap(finding)) {
        json.key(has_drop(finding.rule) ? "gap" : "depth")
            .figure(std::round(*size / recorded_step) * recorded_step);
    }
    json.key("fingerprint").string(to_string(fingerprint_of(finding, scene_key))).end_object();
}

}  // namespace

std::optional<Severity> recorded_severity(const Finding& finding) {
    return finding.rule == Rule::data ? std::optional(finding.severity) : std::nullopt;
}

std::optional<double> depth_or_gap(const Finding& finding) {
    return has_drop(finding.rule) ? finding.gap.value_or(infinity) : finding.depth;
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
    const JsonValue list = top.take_list("findings");
    if (!list) throw Error(input.name(), 0, 0, "not a baseline: write one with --write-baseline");
    top.finish(input.name());

    std::map<std::string, std::string> files;
    for (const JsonValue object : list) {
        Fields fields(object);
        KnownFinding known{.rule = fields.required<Rule>("rule"), .size = fields.optional<double>("depth")};
        if (has_drop(known.rule)) known.size = fields.get("gap", infinity);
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
                    std::span<const std::string> settings_paths) {
    const bool keys_may_clash = std::adjacent_find(settings_paths.begin(), settings_paths.end(),
                                                   std::not_equal_to()) != settings_paths.end();
    const bool needs_a_root =
        std::find(settings_paths.begin(), settings_paths.end(), "") != settings_paths.end();
    const std::string root =
        needs_a_root ? real_folder_of({}).lexically_relative(real_folder_of(own_path)) : ".";
    std::map<const SceneReport*, std::string> paths;
    for (const SceneReport& scene : report.scenes)
        paths[&scene] = keys_may_clash ? scene_key(scene.path, own_path) : "";
    std::vector<SceneFinding> listed = worst_first(report);
    std::stable_sort(listed.begin(), listed.end(), [&](const SceneFinding& a, const SceneFinding& b) {
        return std::tie(paths[a.scene], a.scene->key, a.finding->rule, a.finding->ids) <
               std::tie(paths[b.scene], b.scene->key, b.finding->rule, b.finding->ids);
    });
    JsonWriter json(out.pending(), JsonWriter::Layout::indented);
    json.begin_object().key("version").integer(1).key("root").string(root);
    json.key("findings").begin_array();
    for (const auto& [scene, finding] : listed) {
        write_baseline_entry(json, scene->key, paths[scene], *finding);
        out.pass_on();
    }
    json.end_array().end_object();
    out.write("\n");
}

}  // namespace plumb
