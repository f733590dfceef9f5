#include "report/report.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <tuple>

#include "base/words.hpp"
#include "report/faults.hpp"
#include "report/wording.hpp"

namespace plumb {
namespace {

std::string spoken_counts(const std::map<Kind, std::size_t>& counts) {
    std::string text;
    for (const auto& [kind, count] : counts) {
        if (count > 0) text += (text.empty() ? "" : ", ") + counted(count, name_of(kind));
    }
    return text;
}

std::string spoken_excuses(const Report& report) {
    constexpr std::array<std::string_view, 9> reasons{"scenery",
                                                      "part of another",
                                                      "not drawn",
                                                      "animated or physical",
                                                      "like their copies",
                                                      "mounted",
                                                      "high up",
                                                      "only slightly off",
                                                      "perhaps held by something unchecked"};
    std::map<Excuse, std::size_t> counts;
    for (const SceneReport& scene : report.scenes) {
        for (const auto& [reason, count] : scene.result.excused) counts[reason] += count;
    }
    std::string text;
    for (const auto& [reason, count] : counts)
        text += fmt::format("{}{} {}", text.empty() ? "" : ", ", count,
                            reasons.at(static_cast<std::size_t>(reason)));
    return text;
}

/// The worst is the lowest.
using Rank = std::tuple<int, Rule, double>;

Rank rank_of(const Finding& finding) {
    return {-static_cast<int>(finding.severity), finding.rule, -size_of_fault(finding)};
}

}  // namespace

Totals totals_of(const Report& report) {
    Totals totals;
    for (const SceneReport& scene : report.scenes) {
        totals.failed_files += scene.error ? 1 : 0;
        totals.partly_checked += scene.shortfall ? 1 : 0;
        totals.truncated |= scene.result.truncated;
        for (const auto& [kind, count] : scene.result.counts) totals.counts[kind] += count;
        totals.judged += scene.result.judged;
    }
    for (const SceneFinding& fault : faults_of(report)) {
        const Severity severity = fault.finding->severity;
        totals.errors += severity == Severity::error ? 1 : 0;
        totals.warnings += severity == Severity::warning ? 1 : 0;
        totals.infos += severity == Severity::info ? 1 : 0;
        totals.failing += severity >= report.fail_on ? 1 : 0;
    }
    return totals;
}

std::string summary_line(const Report& report) {
    const Totals totals = totals_of(report);
    const std::size_t checked = report.scenes.size() - totals.failed_files;
    std::string failed = counted(totals.failed_files, "file") + " could not be checked";
    if (checked == 0) return failed;

    std::string line = counted(totals.errors, "error") + ", " + counted(totals.warnings, "warning");
    if (totals.infos > 0) line += ", " + counted(totals.infos, "info");
    line += " in " + counted(checked, "scene");
    if (const std::string counts = spoken_counts(totals.counts); !counts.empty()) line += " (" + counts + ")";
    line += "; " + counted(totals.judged, "object") + " judged";
    if (totals.failed_files > 0) line += "; " + failed;
    if (totals.partly_checked > 0)
        line += "; " + counted(totals.partly_checked, "scene") + " with files that are not checked out";
    return line;
}

std::string fixes_line(const Report& report) {
    std::size_t safe = 0;
    std::size_t unsafe = 0;
    for (const SceneFinding& fault : faults_of(report)) {
        if (const std::optional<FixSafety> fix = fault.finding->fix)
            ++(fix == FixSafety::safe ? safe : unsafe);
    }
    if (safe == 0)
        return unsafe == 0 ? ""
                           : fmt::format("plumb fix --unsafe would mend {}.", counted(unsafe, "finding"));
    return fmt::format("plumb fix would mend {}{}.", counted(safe, "finding"),
                       unsafe == 0 ? "" : fmt::format(", and {} more with --unsafe", unsafe));
}

std::string files_passed_over(const Report& report) {
    return counted(report.passed_over.size(), "file") + (report.passed_over.empty() ? "" : ": ") +
           first_few(report.passed_over) +
           (report.has_models_to_include ? "; to check a model as a level, name it, or add --include "
                                           "'*.glb', or \"include\" in plumb.json"
                                         : "");
}

std::vector<std::string> rules_off_in(const Report& report) {
    std::set<Rule> off;
    for (const SceneReport& scene : report.scenes) off.insert(scene.rules_off.begin(), scene.rules_off.end());
    std::vector<std::string> names;
    names.reserve(off.size());
    for (const Rule rule : off) names.emplace_back(name_of(rule));
    return names;
}

std::vector<std::string> notes_on(const Report& report) {
    std::vector<std::string> notes;
    for (const SceneReport& scene : report.scenes) {
        if (scene.result.truncated) notes.push_back(fmt::format("{}: {}", scene.path, truncation_notice));
    }
    if (const std::string excused = spoken_excuses(report); !excused.empty())
        notes.push_back(fmt::format("Taken as meant: {}. --profile strict judges them all.", excused));
    const auto parts = static_cast<std::size_t>(
        std::count_if(report.scenes.begin(), report.scenes.end(),
                      [](const SceneReport& scene) { return scene.result.scene_kind == SceneKind::part; }));
    if (parts > 0)
        notes.push_back(fmt::format(
            "Taken as parts, in which no place is judged: {}. \"levels\" in plumb.json overrules that.",
            counted(parts, "scene")));
    if (const std::vector<std::string> off = rules_off_in(report); !off.empty())
        notes.push_back(fmt::format("Rules off: {}.", fmt::join(off, ", ")));
    if (!report.passed_over.empty())
        notes.push_back(fmt::format("Passed over {}.", files_passed_over(report)));
    if (report.baseline) {
        notes.push_back(fmt::format("Baseline: {} hidden, {} gone.",
                                    counted(report.baseline->hidden, "known finding"),
                                    report.baseline->gone));
    }
    return notes;
}

double size_of_fault(const Finding& finding) {
    // To a tenth of a millimetre, so that rounding does not shuffle equal faults.
    const auto rounded = [](double metres) { return std::round(metres * 1e4); };
    switch (row_of(finding.rule).ranked_by) {
        case Figure::depth:
            return rounded(finding.depth.value_or(0));
        case Figure::gap:
            return rounded(finding.gap.value_or(infinity));
        case Figure::overhang:
            return rounded(finding.overhang.value_or(0));
        case Figure::length:
            return rounded(finding.length.value_or(0));
        case Figure::distance:
            return rounded(finding.distance.value_or(0));
        case Figure::nearness:
            return -rounded(finding.distance.value_or(0));
        case Figure::move:
            return rounded(glm::length(finding.move.value_or(Vec3(0))));
        case Figure::area:
            return rounded(finding.area.value_or(0));
        case Figure::none:
            break;
    }
    return 0;
}

std::vector<const Finding*> worst_first(const CheckResult& result) {
    std::vector<std::tuple<Rank, std::uint32_t, const Finding*>> order;
    order.reserve(result.findings.size());
    for (const Finding& finding : result.findings) {
        order.emplace_back(rank_of(finding), location_of_fault(finding).line, &finding);
    }
    std::sort(order.begin(), order.end());
    std::vector<const Finding*> listed;
    listed.reserve(order.size());
    for (const auto& entry : order) listed.push_back(std::get<const Finding*>(entry));
    return listed;
}

std::vector<SceneFinding> findings_of(const Report& report) {
    std::vector<SceneFinding> all;
    for (const SceneReport& scene : report.scenes) {
        for (const Finding& finding : scene.result.findings) all.push_back({&scene, &finding});
    }
    return all;
}

std::vector<SceneFinding> worst_first(std::vector<SceneFinding> findings) {
    std::vector<std::tuple<Rank, const SceneReport*, std::uint32_t, const Finding*, std::size_t>> order;
    order.reserve(findings.size());
    for (const auto& [scene, finding, more_places] : findings)
        order.emplace_back(rank_of(*finding), scene, location_of_fault(*finding).line, finding, more_places);
    std::sort(order.begin(), order.end());
    findings.clear();
    for (const auto& [rank, scene, line, finding, more_places] : order)
        findings.push_back({scene, finding, more_places});
    return findings;
}

}  // namespace plumb
