#include <plumb/report.hpp>

#include "base/words.hpp"
#include "commands/check/batch.hpp"
#include "commands/fix/mending.hpp"
#include "commands/output_files.hpp"
#include "formats/mesh_cache.hpp"
#include "report/faults.hpp"
#include "report/wording.hpp"

namespace plumb {
namespace {

/// What `check` would now report.
Report report_after(Mending& mending, const SceneFiles& found, const FixOptions& options) {
    Report report{.passed_over = found.passed_over,
                  .has_models_to_include = found.has_models,
                  .fail_on = options.lint.fail_on};
    for (std::size_t index = 0; index < found.files.size(); ++index) {
        const SceneFile& file = found.files[index];
        CheckedDraft& checked = mending.outcomes[index].checked;
        if (!mending.outcomes[index].is_a_scene && !file.named) {
            report.passed_over.push_back(file.path);
            continue;
        }
        SceneReport& scene = report.scenes.emplace_back(std::move(checked.report));
        if (file.error) scene.error = file.error;
        if (scene.error) {
            print_remark(scene.error->what());
        } else if (checked.format == SourceFormat::none) {
            print_remark(file.path + ": left as it is: it is an export, so mend what it was made from");
        }
        std::vector<Finding>& findings = scene.result.findings;
        std::erase_if(findings, [&](const Finding& finding) {
            return checked.is_known[static_cast<std::size_t>(&finding - findings.data())];
        });
        // What was proposed and is still there did not stand a fresh check.
        for (Finding& finding : findings) {
            if (options.unsafe || finding.fix == FixSafety::safe) finding.fix.reset();
        }
    }
    if (report.scenes.empty())
        throw Error(fmt::format("found no scene in {}: passed over {}", first_few(options.lint.paths),
                                files_passed_over(report)));
    drop_inherited_findings(report);
    return report;
}

void print_what_was_mended(Printer& out, const Mending& mending, std::size_t files, const Report& report) {
    for (const std::string& line : mending.made) out.print("{}\n", log_safe(abridged(line)));
    out.print("{}\n", files == 0 ? "Changed nothing."
                                 : fmt::format("Made {} in {}.", counted(mending.made.size(), "change"),
                                               counted(files, "file")));
    if (const std::string line = fixes_line(report); !line.empty()) out.print("{}\n", line);
    out.print("{}\n", summary_line(report));
}

}  // namespace

FixResult fix(const FixOptions& options) {
    const LintOptions& lint = options.lint;
    if (std::count(lint.paths.begin(), lint.paths.end(), "-") > 0)
        throw Error("fix mends files in place, so it cannot take standard input");
    std::optional<Baseline> baseline;
    if (!lint.baseline.empty()) {
        TextInput input = TextInput::open(lint.baseline);
        baseline.emplace(input);
    }
    Batch batch;
    const SceneFiles found = plan_batch(lint, batch);
    std::vector<FixedScene> scenes;
    for (const SceneFile& file : found.files) {
        const std::string settings = load_settings_for(file.path, lint.settings, batch);
        scenes.push_back({file.path, real_path_of(file.path), settings, &batch.settings[settings]});
    }
    const auto mending =
        std::make_shared<Mending>(std::move(scenes), baseline ? &*baseline : nullptr, options.unsafe);
    mending->run();
    const Report report = report_after(*mending, found, options);

    std::vector<const DraftFile*> changed;
    for (const auto& [path, draft] : mending->drafts) {
        if (draft.is_changed()) changed.push_back(&draft);
    }
    if (!options.diff) replace_files(changed);
    write_output({}, [&](Printer& out) {
        if (!options.diff) return print_what_was_mended(out, *mending, changed.size(), report);
        for (const DraftFile* file : changed) file->print_diff(out);
    });
    const Totals totals = totals_of(report);
    return {changed.size(), {totals.failed_files, totals.failing, mending->timings, mending}};
}

}  // namespace plumb
