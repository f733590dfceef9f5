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
#include "formats/load.hpp"
#include "report/close_ups/close_ups.hpp"
#include "report/paths.hpp"
#include "report/pictures/pictures.hpp"
#include "report/wording.hpp"

namespace plumb {
namespace {

/// One file's share of a batch, which one thread fills in.
struct FileJob {
    SceneFile file;
    std::string settings_path;
    const Settings* settings = nullptr;

    bool is_scene = true;
    SceneReport report;
    SinceFirstRelease changes;
    std::vector<std::string> inputs;
    Timings timings;
    std::unique_ptr<World> world;
};

/// Returns the path of the scene's settings, which are then among the batch's.
std::string load_settings_for(const std::string& scene_path, const SettingsSource& source, Batch& batch) {
    std::string path = settings_path_for(scene_path, source);
    if (!batch.settings.contains(path)) {
        batch.settings[path] = load_settings(path, source);
        batch.inputs.push_back(path);
    }
    return path;
}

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

void draw_for_the_page(FileJob& job, Baseline* baseline) {
    SceneReport& report = job.report;
    std::vector<const Finding*> listed = worst_first(report.result);
    if (baseline != nullptr) {
        const std::vector<bool> is_known =
            baseline->known_in(report, !job.settings_path.empty(), job.changes);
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
}

void run_file_job(FileJob& job, const std::shared_ptr<MeshCache>& meshes, Baseline* baseline, bool draw) {
    if (job.report.error) return;
    try {
        job.world = std::make_unique<World>(load_world(
            job.file.path, {job.settings->obj, meshes, job.settings->assets}, {}, job.inputs, job.timings));
        job.report.result =
            timed(job.timings.query_seconds, [&] { return check(*job.world, job.settings->check); });
        if (baseline != nullptr) job.changes = {*job.world, job.report.result};
        if (draw) draw_for_the_page(job, baseline);
    } catch (const NotAScene& error) {
        job.is_scene = job.file.named;
        job.report.error = error;
    } catch (const Error& error) {
        job.report.error = error.path().empty() ? Error(job.file.path, 0, 0, error.cause()) : error;
    }
}

void run_file_jobs(std::vector<FileJob>& jobs, const LintOptions& options, Baseline* baseline) {
    const std::shared_ptr<MeshCache> meshes = make_mesh_cache();
    const bool draw =
        std::any_of(options.reports.begin(), options.reports.end(),
                    [](const ReportTarget& target) { return target.format == ReportFormat::html; });
    std::mutex progress_mutex;
    std::size_t done = 0;
    parallel_for(jobs.size(), 1, [&](std::size_t index, std::size_t /*end*/) {
        run_file_job(jobs[index], meshes, baseline, draw);
        if (jobs.size() > 1) jobs[index].world.reset();
        const std::lock_guard lock(progress_mutex);
        if (options.progress) options.progress(++done, jobs.size());
    });
}

void gather_job(FileJob& job, Batch& batch) {
    batch.timings.load_seconds += job.timings.load_seconds;
    batch.timings.build_seconds += job.timings.build_seconds;
    batch.timings.query_seconds += job.timings.query_seconds;
    if (!job.is_scene) {
        ++batch.report.passed_over;
        return;
    }
    batch.report.scenes.push_back(std::move(job.report));
    batch.changes.push_back(std::move(job.changes));
    batch.settings_paths.push_back(job.settings_path);
    batch.inputs.insert(batch.inputs.end(), job.inputs.begin(), job.inputs.end());
    batch.only_world = std::move(job.world);
}

}  // namespace

Batch check_batch(const LintOptions& options, Baseline* baseline) {
    Batch batch{.report = {.fail_on = options.fail_on}};
    const SceneFiles found = find_scene_files(options.paths, [&](const std::string& path) {
        const std::string settings_path = load_settings_for(path, options.settings, batch);
        return Inclusion{batch.settings[settings_path].include, settings_path};
    });
    batch.report.passed_over = batch.report.passed_over_models = found.models;
    std::vector<FileJob> jobs = plan_jobs(found, options.settings, batch);
    run_file_jobs(jobs, options, baseline);
    for (FileJob& job : jobs) gather_job(job, batch);

    if (!batch.report.scenes.empty()) return batch;
    throw Error(fmt::format("found no scene in {}: passed over {}", first_few(options.paths),
                            files_passed_over(batch.report)));
}

}  // namespace plumb
