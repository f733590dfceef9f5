#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <plumb/check.hpp>
#include <plumb/runtime.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "report/printer.hpp"
#include "rules/table.hpp"

/// What one run of `check` found, and the formats that it can be written in.
namespace plumb {

struct ScenePictures;
struct SceneCloseUps;

struct SceneReport {
    std::string path;
    std::string key;             ///< Its `scene_key`.
    std::optional<Error> error;  ///< Why the file could not be used.
    CheckResult result;
    std::shared_ptr<const ScenePictures> pictures;  ///< Only for HTML, as is the next.
    std::shared_ptr<const SceneCloseUps> close_ups;
    std::string only_level;  ///< The one that was checked; empty if all were.
};

struct BaselineTally {
    std::size_t hidden = 0;
    std::size_t gone = 0;
};

struct Report {
    std::vector<SceneReport> scenes;
    std::size_t passed_over = 0;  ///< JSON files and models in folders that were not taken as scenes.
    std::size_t passed_over_models = 0;
    std::optional<BaselineTally> baseline;
    Severity fail_on = Severity::error;
};

struct Totals {
    std::size_t errors = 0;
    std::size_t warnings = 0;
    std::size_t infos = 0;
    std::size_t failing = 0;       ///< Findings at or above `fail_on`.
    std::size_t failed_files = 0;  ///< Scenes with an `error`.
    bool truncated = false;
    std::map<Kind, std::size_t> counts;
};
Totals totals_of(const Report& report);

/// "2 errors, 0 warnings in 1 scene (2 items, 4 walls, 1 slab)".
std::string summary_line(const Report& report);

inline constexpr std::string_view truncation_notice =
    "The report is truncated: a search stopped at its limit, so there may be more findings.";

/// "3 other JSON or model files", with how to have the models checked.
std::string files_passed_over(const Report& report);

/// Sentences on what the findings leave out: truncated scenes, what was excused, files passed over, and the
/// baseline.
std::vector<std::string> notes_on(const Report& report);

/// Whether the rule's findings have a `gap` and a `below`, which are absent for an endless drop.
inline bool has_drop(Rule rule) {
    return row_of(rule).ranked_by == Figure::gap;
}

/// How large a fault is, for comparing it with others of its rule.
double size_of_fault(const Finding& finding);
/// By severity, then by rule, then the largest fault first, and then by line.
std::vector<const Finding*> worst_first(const CheckResult& result);

struct SceneFinding {
    const SceneReport* scene = nullptr;
    const Finding* finding = nullptr;
};
/// Every finding in the same order, whichever scene it is in. Equal ones are in the order of their scenes.
std::vector<SceneFinding> worst_first(const Report& report);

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
