#include <plumb/runtime.hpp>

#include "batch_flags.hpp"
#include "progress.hpp"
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

struct CheckFlags : BatchFlags {
    ReportFormat format = ReportFormat::text;
};

ReportTarget read_report_target(const std::string& text) {
    const std::size_t equals = text.find('=');
    if (equals == std::string::npos || equals + 1 == text.size()) {
        throw Error("expected FORMAT=FILE, such as sarif=plumb.sarif, not \"" + text + "\"");
    }
    if (text.substr(equals + 1) == "-") throw Error("use --format for standard output");
    return {read_choice<ReportFormat>(text.substr(0, equals), report_formats), text.substr(equals + 1)};
}

void run_check(CheckFlags& flags) {
    flags.settle();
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
    return {
        "check", "Report the faults in scenes", check_examples,
        flags->around(
            "Scene files, Godot projects and folders of JSON scenes; - is standard input",
            {
                choice_option("--format", report_formats, "What to print (default text)", flags->format),
                {"--output", "FORMAT=FILE", "Also write a report to a file; repeatable",
                 [&options](const std::string& text) { options.reports.push_back(read_report_target(text)); },
                 Times::any},
                {"--write-baseline", "FILE", "Record today's findings, and pass",
                 into(options.write_baseline, read_text)},
            }),
        [flags] { run_check(*flags); }};
}

}  // namespace plumb::app
