#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <plumb/check.hpp>
#include <plumb/runtime.hpp>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "report/printer.hpp"
#include "rules/table.hpp"

/// What one run of `check` found, and the formats that it can be written in.
namespace plumb {

struct ScenePictures;
struct SceneCloseUps;
struct SceneSurvey;

struct SceneReport {
    std::string path;
    std::string key;             ///< Its `scene_key`.
    std::optional<Error> error;  ///< Why the file could not be used.
    /// Why it was checked only in part, which fails the run as an error would.
    std::optional<Error> shortfall;
    CheckResult result;
    std::shared_ptr<const ScenePictures> pictures;  ///< Only for HTML, as are the next two.
    std::shared_ptr<const SceneCloseUps> close_ups;
    std::shared_ptr<const SceneSurvey> survey;
    std::string only_level;    ///< The one that was checked; empty if all were.
    std::set<Rule> rules_off;  ///< Those that would have run, but for the settings.
    /// By id, for the objects that findings are about and that have a name besides. Only for text.
    std::unordered_map<std::string, std::string> names;
};

struct BaselineTally {
    std::size_t hidden = 0;
    std::size_t gone = 0;
};

struct Report {
    std::vector<SceneReport> scenes;
    /// What the folders held that was not taken as a scene, or not entered. A folder ends in a slash.
    std::vector<std::string> passed_over;
    bool has_models_to_include = false;  ///< Whether some of those are models, which may be levels.
    std::optional<BaselineTally> baseline;
    Severity fail_on = Severity::error;
};

/// A fault counts once, however many findings show it.
struct Totals {
    std::size_t errors = 0;
    std::size_t warnings = 0;
    std::size_t infos = 0;
    std::size_t failing = 0;         ///< Findings at or above `fail_on`.
    std::size_t failed_files = 0;    ///< Scenes with an `error`.
    std::size_t partly_checked = 0;  ///< Those with a `shortfall`.
    std::size_t judged = 0;
    bool truncated = false;
    std::map<Kind, std::size_t> counts;
};
Totals totals_of(const Report& report);

/// "2 errors, 0 warnings in 1 scene (2 items, 4 walls, 1 slab); 2 objects judged".
std::string summary_line(const Report& report);

/// "plumb fix would mend 3 findings, and 2 more with --unsafe."; empty if it would mend none.
std::string fixes_line(const Report& report);

inline constexpr std::string_view truncation_notice =
    "The report is truncated: a search stopped at its limit, so there may be more findings.";

/// "4 files: a.json, b.glb, c.glb and 1 more", with how to have the models checked.
std::string files_passed_over(const Report& report);

/// The names of the rules that were off in any scene.
std::vector<std::string> rules_off_in(const Report& report);

/// Sentences on what the findings leave out: truncated scenes, what was excused, rules that were off,
/// files passed over, and the baseline.
std::vector<std::string> notes_on(const Report& report);

/// Whether the rule's findings have a `gap` and a `below`, which are absent for an endless drop.
inline bool has_drop(Rule rule) {
    return row_of(rule).ranked_by == Figure::gap;
}

/// Where the thing to change is written.
inline const Location& location_of_fault(const Finding& finding) {
    return finding.subject.empty() ? finding.location : finding.subject_location;
}

/// How large a fault is, for comparing it with others of its rule.
double size_of_fault(const Finding& finding);
/// By severity, then by rule, then the largest fault first, and then by line.
std::vector<const Finding*> worst_first(const CheckResult& result);

struct SceneFinding {
    const SceneReport* scene = nullptr;
    const Finding* finding = nullptr;
    std::size_t more_places = 0;  ///< How many other findings show the same fault.
};
/// Every finding, in the order of the scenes.
std::vector<SceneFinding> findings_of(const Report& report);
/// In the same order, whichever scene they are in. Equal ones are in the order of their scenes.
std::vector<SceneFinding> worst_first(std::vector<SceneFinding> findings);

struct TextStyle {
    bool colour = false;
    bool list_infos = false;
};

void write_text_report(Printer& out, const Report& report, const TextStyle& style);
void write_json_report(Printer& out, const Report& report);
void write_sarif_report(Printer& out, const Report& report);
void write_github_report(Printer& out, const Report& report);
void write_gitlab_report(Printer& out, const Report& report);
void write_junit_report(Printer& out, const Report& report);
void write_html_report(Printer& out, const Report& report);

}  // namespace plumb
