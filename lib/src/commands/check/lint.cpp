#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <plumb/report.hpp>

#include "base/words.hpp"
#include "commands/check/baseline.hpp"
#include "commands/check/batch.hpp"
#include "commands/output_files.hpp"
#include "formats/native/allow.hpp"
#include "formats/readers.hpp"

namespace plumb {
namespace {

bool terminal_wants_colour() {
    const auto variable = [](const char* name) {
        const char* value = std::getenv(name);
        return std::string_view(value != nullptr ? value : "");
    };
    return ::isatty(STDOUT_FILENO) != 0 && variable("NO_COLOR").empty() && variable("TERM") != "dumb";
}

void write_report(Printer& out, const Report& report, const ReportTarget& target, bool list_infos) {
    switch (target.format) {
        case ReportFormat::text:
            return write_text_report(out, report,
                                     {target.path.empty() && terminal_wants_colour(), list_infos});
        case ReportFormat::json:
            return write_json_report(out, report);
        case ReportFormat::sarif:
            return write_sarif_report(out, report);
        case ReportFormat::github:
            return write_github_report(out, report);
        case ReportFormat::gitlab:
            return write_gitlab_report(out, report);
        case ReportFormat::junit:
            return write_junit_report(out, report);
        case ReportFormat::html:
            return write_html_report(out, report);
    }
}

void mention_unused_allows(const Batch& batch) {
    std::map<std::string, std::vector<bool>> used;
    for (std::size_t scene = 0; scene < batch.report.scenes.size(); ++scene) {
        const std::vector<bool>& here = batch.report.scenes[scene].result.allow_used;
        std::vector<bool>& anywhere = used[batch.settings_paths[scene]];
        anywhere.resize(std::max(anywhere.size(), here.size()));
        for (std::size_t entry = 0; entry < here.size(); ++entry)
            anywhere[entry] = anywhere[entry] || here[entry];
    }
    for (const auto& [path, entries] : used) {
        const CheckSettings& settings = batch.settings.at(path).check;
        for (std::size_t entry = 0; entry < entries.size(); ++entry) {
            const Allow& allow = settings.allow[entry];
            if (entries[entry] || (allow.rule && settings.off.contains(*allow.rule))) continue;
            std::string text;
            JsonWriter json(text, JsonWriter::Layout::one_line);
            write_allow(json, allow);
            print_remark(fmt::format("{}: this \"allow\" entry matched nothing: {}", path, text));
        }
    }
}

void suggest_the_game_profile(const Batch& batch) {
    constexpr std::size_t many = 10;
    for (std::size_t index = 0; index < batch.report.scenes.size(); ++index) {
        const SceneReport& scene = batch.report.scenes[index];
        const auto items = scene.result.counts.find(Kind::item);
        const bool is_noisy = items != scene.result.counts.end() &&
                              scene.result.findings.size() >= std::max(many, items->second / 4);
        if (is_noisy && has_extension(scene.path, ".obj") &&
            !batch.settings.at(batch.settings_paths[index]).check.profile)
            print_remark(
                scene.path +
                ": if this is a game level, --profile game reports only the props that have slipped");
    }
}

void refuse_overwriting_inputs(const LintOptions& options, std::vector<std::string> inputs) {
    std::vector<std::string> reports;
    for (const ReportTarget& target : options.reports) {
        if (!target.path.empty()) reports.push_back(target.path);
    }
    std::vector<std::string> outputs = reports;
    if (!options.write_baseline.empty()) outputs.push_back(options.write_baseline);
    // What a scene that could not be read uses is not among the inputs, and no report is such a file.
    std::copy_if(outputs.begin(), outputs.end(), std::back_inserter(inputs), [](const std::string& path) {
        return has_model_name(path) || has_extension(path, ".tres") || has_extension(path, ".import") ||
               has_extension(path, ".godot");
    });
    refuse_overwriting(outputs, inputs);
    // A new baseline may replace the one that was read, but a report may not.
    refuse_overwriting(reports, {options.baseline});
}

void record_baseline(const Batch& batch, const std::string& path) {
    const Report& report = batch.report;
    const Totals totals = totals_of(report);
    if (totals.truncated) throw Error(path, 0, 0, "was not written, as the report is truncated");
    if (totals.failed_files + totals.partly_checked > 0)
        throw Error(path, 0, 0,
                    "was not written, as some files could not be checked: mend them, or leave them out with "
                    "--exclude PATTERN or \"exclude\" in plumb.json");
    write_output(path,
                 [&](Printer& out) { write_baseline(out, report, path, batch.settings_paths, batch.facts); });
    print_remark(fmt::format("{}: recorded {}", path, counted(findings_of(report).size(), "finding")));
}

void apply_baseline(Baseline& baseline, Batch& batch) {
    for (std::size_t scene = 0; scene < batch.report.scenes.size(); ++scene) {
        const std::string& settings = batch.settings_paths[scene];
        baseline.hide_known(batch.report.scenes[scene], batch.settings.at(settings).check, settings,
                            batch.facts[scene]);
    }
    batch.report.baseline = baseline.tally();
}

/// GitLab's format is a bare list of faults, so what it has no place for goes to the job's log.
void remark_on_coverage(const Report& report) {
    for (const std::string& note : notes_on(report)) print_remark(note);
    print_remark(summary_line(report));
}

/// One output that fails does not cost the others. The last failure is thrown, and any before it mentioned.
void write_outputs(Batch& batch, std::optional<Baseline>& baseline, const LintOptions& options) {
    std::optional<Error> failure;
    const auto attempt = [&](const auto& write) {
        try {
            write();
        } catch (const Error& error) {
            if (failure) print_remark(failure->what());
            failure = error;
        }
    };
    if (!options.write_baseline.empty()) attempt([&] { record_baseline(batch, options.write_baseline); });
    if (baseline) apply_baseline(*baseline, batch);
    // Files first: a closed pipe on standard output ends the program.
    for (const bool to_files : {true, false}) {
        for (const ReportTarget& target : options.reports) {
            if (target.path.empty() == to_files) continue;
            const auto fill = [&](Printer& out) {
                write_report(out, batch.report, target, options.list_infos);
            };
            attempt([&] { write_output(target.path, fill); });
            if (!to_files && target.format == ReportFormat::gitlab) remark_on_coverage(batch.report);
        }
    }
    if (failure) throw Error(*failure);
}

}  // namespace

LintResult lint(const LintOptions& options) {
    std::optional<Baseline> baseline;
    if (!options.baseline.empty()) {
        TextInput input = TextInput::open(options.baseline);
        baseline.emplace(input);
    }
    const auto batch = std::make_shared<Batch>(check_batch(options, baseline ? &*baseline : nullptr));
    refuse_overwriting_inputs(options, batch->inputs);

    for (const SceneReport& scene : batch->report.scenes) {
        if (scene.error) print_remark(scene.error->what());
        if (scene.shortfall) print_remark(scene.shortfall->what());
    }
    mention_unused_allows(*batch);
    write_outputs(*batch, baseline, options);

    suggest_the_game_profile(*batch);
    const Totals totals = totals_of(batch->report);
    return {totals.failed_files + totals.partly_checked, options.write_baseline.empty() ? totals.failing : 0,
            batch->timings, batch};
}

}  // namespace plumb
