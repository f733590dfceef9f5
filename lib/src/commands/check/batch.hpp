#pragma once

#include <map>
#include <memory>
#include <plumb/report.hpp>
#include <string>
#include <vector>

#include "commands/check/scene_facts.hpp"
#include "commands/scene_files.hpp"
#include "report/report.hpp"

namespace plumb {

class Baseline;

/// Many scenes, checked.
struct Batch {
    Report report;
    /// The settings files that held for them, by path; the empty path stands for the defaults.
    std::map<std::string, Settings> settings;
    std::vector<std::string> settings_paths;  ///< For each scene of the report.
    std::vector<SceneFacts> facts;            ///< Likewise, if a baseline is to be read or written.
    std::vector<std::string> inputs;          ///< Every file that was read.
    Timings timings;
    std::unique_ptr<World>
        only_world;  ///< Kept if there was just one file, so that freeing it can be skipped.
};

/// Returns the path of the scene's settings, which are then among the batch's.
std::string load_settings_for(const std::string& scene_path, const SettingsSource& source, Batch& batch);
/// The files that `options` names. The settings that this takes are then among the batch's.
SceneFiles plan_batch(const LintOptions& options, Batch& batch);

/// Checks the scenes that `options` names, side by side. Throws `Error` for bad settings or if there is no
/// scene. What `baseline` knows gets no close-up.
Batch check_batch(const LintOptions& options, Baseline* baseline = nullptr);

}  // namespace plumb
