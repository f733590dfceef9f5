#include <plumb/runtime.hpp>

#include "progress.hpp"
#include "scene_flags.hpp"
#include "values.hpp"

namespace plumb::app {
namespace {

constexpr const char* report_formats = "text|json|sarif|github|gitlab|junit|html";

constexpr const char* check_examples = R"(  plumb check flat.json
  plumb check levels/ --ignore hanging --fail-on warning
  plumb check levels/ --write-baseline known.json     accept today's findings
  plumb check levels/ --baseline known.json           report only new and worse ones
  plumb check levels/ --format github --output sarif=plumb.sarif --output html=plumb.html
  plumb check maps/ --include '*.glb'                 GLB levels too
  plumb check game/ --exclude 'tests/*'               a Godot project, without its tests
  plumb check castle.obj --up z --scale 0.01 --split --static 'name:wall*')";

struct CheckFlags {
    SceneFlags common;
    LintOptions lint;
    ReportFormat format = ReportFormat::text;
    std::set<Rule> selected;
    std::set<Rule> ignored;
    std::string level;
    std::vector<std::string> include;
    std::vector<std::string> exclude;
};

ReportTarget read_report_target(const std::string& text) {
    const std::size_t equals = text.find('=');
    if (equals == std::string::npos || equals + 1 == text.size()) {
        throw Error("expected FORMAT=FILE, such as sarif=plumb.sarif, not \"" + text + "\"");
    }
    if (text.substr(equals + 1) == "-") throw Error("use --format for standard output");
    return {read_choice<ReportFormat>(text.substr(0, equals), report_formats), text.substr(equals + 1)};
}

Argument rules_option(const char* name, const char* help, std::set<Rule>& chosen) {
    const auto add = [&chosen](const std::string& text) {
        for (const std::string& rule : read_list(text)) chosen.insert(parse_rule(rule));
    };
    return {name, "RULE,...", help, add, Times::any};
}

void narrow_settings(const CheckFlags& flags, CheckSettings& settings) {
    if (!flags.selected.empty()) {
        if (flags.selected.contains(Rule::clearance) && !settings.clearance)
            throw Error("the clearance rule needs a distance: give --clearance M");
        // An object with an error is left out of the selected rules too, so that must not pass in silence.
        settings.data_warnings = flags.selected.contains(Rule::data);
        for (const RuleInfo& info : rules()) {
            if (flags.selected.contains(info.rule)) {
                settings.off.erase(info.rule);
            } else if (info.rule != Rule::data && info.rule != Rule::truncated) {
                settings.off.insert(info.rule);
            }
        }
    }
    settings.off.insert(flags.ignored.begin(), flags.ignored.end());
    settings.level = flags.level;
}

void run_check(CheckFlags& flags) {
    flags.common.adjust([&flags](Settings& settings) {
        narrow_settings(flags, settings.check);
        settings.include.insert(settings.include.end(), flags.include.begin(), flags.include.end());
        settings.exclude.insert(settings.exclude.end(), flags.exclude.begin(), flags.exclude.end());
    });
    flags.lint.settings = flags.common.settings();
    flags.lint.reports.push_back({flags.format, {}});
    flags.lint.list_infos = !flags.selected.empty() || flags.lint.fail_on == Severity::info;

    Progress progress;
    flags.lint.progress = [&progress](std::size_t done, std::size_t all) {
        progress.show("Checked " + std::to_string(done) + " of " + std::to_string(all) + " files");
        if (done == all) progress.clear();
    };

    const LintResult result = lint(flags.lint);
    const ExitStatus verdict = result.failing_findings > 0 ? ExitStatus::findings : ExitStatus::passed;
    flags.common.finish_with(result.timings, result.unusable_files > 0 ? ExitStatus::unusable : verdict);
}

}  // namespace

Command check_command() {
    const auto flags = std::make_shared<CheckFlags>();
    LintOptions& options = flags->lint;
    return {"check", "Report the faults in scenes", check_examples,
            flags->common.after({
                {"PATH", "", "Scene files, Godot projects and folders of JSON scenes; - is standard input",
                 [&options](const std::string& path) { options.paths.push_back(read_text(path)); },
                 Times::at_least_once},
                {"--include", "PATTERN", "In folders, also check these files, as in '*.glb'; repeatable",
                 [&include = flags->include](const std::string& text) { include.push_back(read_text(text)); },
                 Times::any},
                {"--exclude", "PATTERN", "In folders, leave these files out, as in 'tests/*'; repeatable",
                 [&exclude = flags->exclude](const std::string& text) { exclude.push_back(read_text(text)); },
                 Times::any},
                choice_option("--format", report_formats, "What to print (default text)", flags->format),
                {"--output", "FORMAT=FILE", "Also write a report to a file; repeatable",
                 [&options](const std::string& text) { options.reports.push_back(read_report_target(text)); },
                 Times::any},
                flags->common.tolerance(),
                flags->common.gap(),
                flags->common.clearance(),
                flags->common.scene_kind(),
                rules_option("--select", "Run only these rules (see plumb rules)", flags->selected),
                rules_option("--ignore", "Leave these rules out", flags->ignored),
                {"--level", "ID", "Report only what concerns this level", into(flags->level, read_text)},
                choice_option("--fail-on", "info|warning|error",
                              "The least severity that exits 1 (default error)", options.fail_on),
                {"--baseline", "FILE", "Hide the findings recorded here, unless they have grown",
                 into(options.baseline, read_text)},
                {"--write-baseline", "FILE", "Record today's findings, and pass",
                 into(options.write_baseline, read_text)},
            }),
            [flags] { run_check(*flags); }};
}

}  // namespace plumb::app
