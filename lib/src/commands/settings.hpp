#pragma once

#include <plumb/report.hpp>
#include <string>

#include "formats/text/text_input.hpp"

namespace plumb {

/// Reads a plumb.json. Throws `Error`, with its place, for anything in it that is not understood.
Settings read_settings(TextInput& input);

/// The settings file that holds for a scene; empty if there is none.
std::string settings_path_for(const std::string& scene_path, const SettingsSource& source);

/// What the file at `path` says, or the defaults if `path` is empty, as `source` adjusts it.
Settings load_settings(const std::string& path, const SettingsSource& source);

/// `settings.check`, with the kind that `levels` and `parts` give the scene.
CheckSettings settings_for_scene(const Settings& settings, const std::string& scene_key);

}  // namespace plumb
