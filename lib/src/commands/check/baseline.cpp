#include "commands/check/baseline.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <filesystem>
#include <tuple>

#include "base/json_writer.hpp"
#include "commands/file_version.hpp"
#include "formats/json/document.hpp"
#include "report/paths.hpp"

namespace plumb {
namespace {

/// Metres. A known depth or gap may grow by this much and stay hidden.
constexpr double growth_allowed = 0.01;
/// Metres. Figures are recorded to this, so that rounding does not show in a diff.
constexpr double recorded_step = 1e-6;

/// An object's `data` findings share a fingerprint, and a known warning must not hide a new error.
std::optional<Severity> recorded_severity(const Finding& finding) {
    return finding.rule == Rule::data ? std::optional(finding.severity) : std::nullopt;
}

std::optional<double> depth_or_gap(const Finding& finding) {
    return has_drop(finding.rule) ? finding.gap.value_or(infinity) : finding.depth;
}

Fingerprint take_fingerprint(Fields& fields) {
    const auto digits = fields.required<std::string_view>("fingerprint");
    std::uint64_t value = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value, 16);
    if (error != std::errc() || end != digits.data() + digits.size()) {
        fields.report("\"fingerprint\" must be 16 hexadecimal digits");
    }
    return Fingerprint{value};
}

/// A path that leads nowhere, as when the baseline has been moved, says nothing.
std::string file_meant(const std::string& baseline_path, const std::string& path) {
    const std::filesystem::path file = std::filesystem::path(baseline_path).parent_path() / path;
    std::error_code unreadable;
    return !path.empty() && std::filesystem::exists(file, unreadable) ? scene_key(file, {}) : std::string();
}

void write_baseline_entry(JsonWriter& json, const std::string& scene_key, const std::string& path,
                          const Finding& finding) {
    // The ids are for people: the fingerprint stands for them all.
    constexpr std::ptrdiff_t most_ids = 8;
    json.begin_object(JsonWriter::Layout::one_line);
    json.key("scene").string(scene_key);
    if (!path.empty()) json.key("path").string(path);
    json.key("rule").string(name_of(finding.rule));
    json.key("ids").strings(
        {finding.ids.begin(), finding.ids.begin() + std::min(std::ssize(finding.ids), most_ids)});
    if (const auto severity = recorded_severity(finding)) json.key("severity").string(name_of(*severity));
    if (const auto size = depth_or_gap(finding)) {
        json.key(has_drop(finding.rule) ? "gap" : "depth")
            .figure(std::round(*size / recorded_step) * recorded_step);
    }
    json.key("fingerprint").string(to_string(fingerprint_of(finding, scene_key))).end_object();
}

}  // namespace

Baseline::Baseline(TextInput& input) {
    JsonDocument document;
    Fields root(document.read(input));
    take_file_version(root, input.name());
    const JsonValue list = root.take_list("findings");
    if (!list) throw Error(input.name(), 0, 0, "not a baseline: write one with --write-baseline");
    root.finish(input.name());

    std::map<std::string, std::string> files;
    for (const JsonValue object : list) {
        Fields fields(object);
        Entry entry{.rule = fields.required<Rule>("rule"), .size = fields.optional<double>("depth")};
        if (has_drop(entry.rule)) entry.size = fields.get("gap", infinity);
        fields.take("ids");
        const auto [file, is_new] = files.try_emplace(fields.get<std::string>("path", {}));
        if (is_new) file->second = file_meant(input.name(), file->first);
        entry.file = file->second;
        of_scene_[fields.required<std::string>("scene")].push_back(entries_.size());
        unmatched_.insert(
            {{take_fingerprint(fields), fields.optional<Severity>("severity")}, entries_.size()});
        fields.finish(input.name());
        entries_.push_back(entry);
    }
}

Baseline::Entry* Baseline::claim(const Finding& finding, Fingerprint fingerprint, const std::string& file) {
    const std::pair key(fingerprint, recorded_severity(finding));
    const auto [first, last] = unmatched_.equal_range(key);
    const auto about = [begin = first, end = last, this](std::string_view wanted) {
        return std::find_if(begin, end,
                            [&](const auto& known) { return entries_[known.second].file == wanted; });
    };
    auto found = about(file);
    if (found == last) found = about({});
    if (found == last) return nullptr;
    Entry& entry = entries_[found->second];
    unmatched_.erase(found);
    entry.matched = true;
    return &entry;
}

void Baseline::hide_known(SceneReport& scene, const CheckSettings& settings) {
    if (scene.error) return;
    const std::string file = scene_key(scene.path, {});
    hidden_ += std::erase_if(scene.result.findings, [&](const Finding& finding) {
        const Entry* known = claim(finding, fingerprint_of(finding, scene.key), file);
        if (known == nullptr) return false;
        return depth_or_gap(finding).value_or(0) <=
               known->size.value_or(infinity) + growth_allowed + recorded_step;
    });
    if (scene.result.truncated || !settings.level.empty()) return;
    for (const std::size_t index : of_scene_[scene.key]) {
        if (!entries_[index].file.empty() && entries_[index].file != file) continue;
        const Rule rule = entries_[index].rule;
        entries_[index].looked_for |=
            !settings.off.contains(rule) && (rule != Rule::clearance || settings.clearance);
    }
}

BaselineTally Baseline::tally() const {
    const auto is_gone = [](const Entry& entry) { return entry.looked_for && !entry.matched; };
    return {hidden_, static_cast<std::size_t>(std::count_if(entries_.begin(), entries_.end(), is_gone))};
}

void write_baseline(Printer& out, const Report& report, const std::string& own_path) {
    std::map<const SceneReport*, std::string> paths;
    for (const SceneReport& scene : report.scenes)
        paths[&scene] = own_path.empty() ? "" : scene_key(scene.path, own_path);
    std::vector<SceneFinding> listed = worst_first(report);
    std::stable_sort(listed.begin(), listed.end(), [&](const SceneFinding& a, const SceneFinding& b) {
        return std::tie(paths[a.scene], a.scene->key, a.finding->rule, a.finding->ids) <
               std::tie(paths[b.scene], b.scene->key, b.finding->rule, b.finding->ids);
    });
    JsonWriter json(out.pending(), JsonWriter::Layout::indented);
    json.begin_object().key("version").integer(1).key("findings").begin_array();
    for (const auto& [scene, finding] : listed) {
        write_baseline_entry(json, scene->key, paths[scene], *finding);
        out.pass_on();
    }
    json.end_array().end_object();
    out.write("\n");
}

}  // namespace plumb
