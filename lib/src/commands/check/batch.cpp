#include "commands/check/batch.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <mutex>

#include "base/parallel.hpp"
#include "base/words.hpp"
#include "commands/check/baseline.hpp"
#include "commands/open_scene.hpp"
#include "commands/scene_files.hpp"
#include "commands/settings.hpp"
#include "commands/stopwatch.hpp"
#include "formats/byte_input.hpp"
#include "formats/load.hpp"
#include "report/close_ups/close_ups.hpp"
#include "report/faults.hpp"
#include "report/page/survey.hpp"
#include "report/paths.hpp"
#include "report/pictures/pictures.hpp"
#include "report/wording.hpp"
#include "scene/names.hpp"
#include "world/queries/objects.hpp"
#include "world/store/shape_cache.hpp"

namespace plumb {
namespace {

/// One file's share of a batch, which one thread fills in.
struct FileJob {
    SceneFile file;
    std::string settings_path;
    const Settings* settings = nullptr;

    bool is_scene = true;
    SceneReport report;
    SceneFacts facts;
    std::vector<std::string> inputs;
    Timings timings;
    std::unique_ptr<World> world;
};

std::vector<FileJob> plan_jobs(const SceneFiles& found, const SettingsSource& source, Batch& batch) {
    std::vector<FileJob> jobs;
    for (const SceneFile& file : found.files) {
        const std::string path = load_settings_for(file.path, source, batch);
        jobs.push_back({.file = file,
                        .settings_path = path,
                        .settings = &batch.settings[path],
                        .report = {file.path, scene_key(file.path, path), file.error},
                        .inputs = {file.path}});
    }
    return jobs;
}

/// What the jobs of a run have in common.
struct SharedWork {
    std::shared_ptr<MeshCache> meshes = make_mesh_cache();
    ShapeCache shapes;
    Baseline* baseline = nullptr;
    bool wants_facts = false;
    bool wants_names = false;
    bool wants_pictures = false;
};

std::set<Rule> rules_turned_off(const CheckSettings& settings, Profile profile) {
    std::set<Rule> off = settings.off;
    std::erase_if(off, [&](Rule rule) {
        return row_of(rule).in(profile).function == nullptr ||
               (rule == Rule::clearance && !settings.clearance);
    });
    return off;
}

void note_names(const World& world, SceneReport& report) {
    const auto note = [&](const std::string& id) {
        const BodyId body = body_called(world.state(), id);
        if (body == no_body) return;
        const Object& object = object_of(world.state(), body);
        if (label_of(object) != id) report.names.try_emplace(id, object.labels->name);
    };
    for (const Finding& finding : report.result.findings) {
        note(finding.subject);
        note(finding.other);
        if (finding.rule == Rule::duplicate) std::for_each(finding.ids.begin(), finding.ids.end(), note);
    }
}

void draw_for_the_page(FileJob& job, Baseline* baseline) {
    SceneReport& report = job.report;
    std::vector<const Finding*> listed = worst_first(report.result);
    if (baseline != nullptr) {
        const std::vector<bool> is_known = baseline->known_in(report, job.settings_path, job.facts);
        std::erase_if(listed, [&](const Finding* finding) {
            return is_known[static_cast<std::size_t>(finding - report.result.findings.data())];
        });
    }
    listed.resize(std::min(listed.size(), most_html_findings));
    report.only_level = job.settings->check.level;
    report.pictures =
        std::make_shared<ScenePictures>(draw_pictures(*job.world, report.result.findings, Viewer::zooming));
    report.close_ups =
        std::make_shared<SceneCloseUps>(stage_close_ups(*job.world, job.settings->check, listed));
    report.survey = std::make_shared<SceneSurvey>(
        survey_of(*job.world, job.settings->check, report.result, listed, *report.pictures));
}

void run_file_job(FileJob& job, SharedWork& shared) {
    if (job.report.error) return;
    try {
        job.world = std::make_unique<World>(
            load_world(job.file.path, {job.settings->obj, shared.meshes, job.settings->assets}, {},
                       job.inputs, job.timings, &shared.shapes));
        const CheckSettings settings = settings_for_scene(*job.settings, job.report.key);
        job.report.result = timed(job.timings.query_seconds, [&] { return check(*job.world, settings); });
        for (const Flaw& flaw : job.world->flaws()) {
            if (!job.report.shortfall && flaw.message.find(lfs_pointer_cause) != std::string::npos)
                job.report.shortfall = Error(job.file.path, 0, 0, flaw.message);
        }
        job.report.rules_off = rules_turned_off(settings, job.report.result.profile);
        if (shared.wants_facts) job.facts = {*job.world, job.report.result};
        if (shared.wants_names) note_names(*job.world, job.report);
        if (shared.wants_pictures) draw_for_the_page(job, shared.baseline);
    } catch (const NotAScene& error) {
        job.is_scene = job.file.named;
        job.report.error = error;
    } catch (const Error& error) {
        job.report.error = error.path().empty() ? Error(job.file.path, 0, 0, error.cause()) : error;
    }
}

void run_file_jobs(std::vector<FileJob>& jobs, const LintOptions& options, Baseline* baseline) {
    const auto writes = [&](ReportFormat format) {
        return std::any_of(options.reports.begin(), options.reports.end(),
                           [&](const ReportTarget& target) { return target.format == format; });
    };
    SharedWork shared{.baseline = baseline,
                      .wants_facts = baseline != nullptr || !options.write_baseline.empty(),
                      .wants_names = writes(ReportFormat::text),
                      .wants_pictures = writes(ReportFormat::html)};
    std::mutex progress_mutex;
    std::size_t done = 0;
    if (options.progress) options.progress(done, jobs.size());
    parallel_for(jobs.size(), 1, [&](std::size_t index, std::size_t /*end*/) {
        run_file_job(jobs[index], shared);
        if (jobs.size() > 1) {
            jobs[index].world.reset();
            shared.shapes.sweep();
        }
        const std::lock_guard lock(progress_mutex);
        if (options.progress) options.progress(++done, jobs.size());
    });
}

void gather_job(FileJob& job, Batch& batch) {
    batch.timings.load_seconds += job.timings.load_seconds;
    batch.timings.build_seconds += job.timings.build_seconds;
    batch.timings.query_seconds += job.timings.query_seconds;
    if (!job.is_scene) {
        batch.report.passed_over.push_back(job.file.path);
        return;
    }
    batch.report.scenes.push_back(std::move(job.report));
    batch.facts.push_back(std::move(job.facts));
    batch.settings_paths.push_back(job.settings_path);
    batch.inputs.insert(batch.inputs.end(), job.inputs.begin(), job.inputs.end());
    batch.only_world = std::move(job.world);
}

}  // namespace

std::string load_settings_for(const std::string& scene_path, const SettingsSource& source, Batch& batch) {
    std::string path = settings_path_for(scene_path, source);
    if (!batch.settings.contains(path)) {
        batch.settings[path] = load_settings(path, source);
        batch.inputs.push_back(path);
    }
    return path;
}

SceneFiles plan_batch(const LintOptions& options, Batch& batch) {
    return find_scene_files(options.paths, [&](const std::string& path) {
        const std::string settings_path = load_settings_for(path, options.settings, batch);
        const Settings& settings = batch.settings[settings_path];
        return Inclusion{settings.include, settings.exclude, settings_path};
    });
}

Batch check_batch(const LintOptions& options, Baseline* baseline) {
    Batch batch{.report = {.fail_on = options.fail_on}};
    const SceneFiles found = plan_batch(options, batch);
    std::vector<FileJob> jobs = plan_jobs(found, options.settings, batch);
    run_file_jobs(jobs, options, baseline);
    for (FileJob& job : jobs) gather_job(job, batch);
    std::vector<std::string>& passed_over = batch.report.passed_over;
    passed_over.insert(passed_over.end(), found.passed_over.begin(), found.passed_over.end());
    if (!options.baseline.empty()) {
        const std::string key = scene_key(options.baseline, {});
        std::erase_if(passed_over, [&](const std::string& path) { return scene_key(path, {}) == key; });
    }
    batch.report.has_models_to_include = found.has_models;
    drop_inherited_findings(batch.report);

    if (!batch.report.scenes.empty()) return batch;
    throw Error(fmt::format("found no scene in {}: passed over {}", first_few(options.paths),
                            files_passed_over(batch.report)));
}

}  // namespace plumb
