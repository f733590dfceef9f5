#pragma once

#include <string>

/// What a scene's file is called, to each of its audiences.
namespace plumb {

/// The nearest plumb.json in or above the scene's folder, or nothing. Standard input is in the current one.
std::string nearest_settings(const std::string& scene_path);

/// The path that fingerprints rest on: from the folder of `settings_path`, or the current one if it is empty.
/// It is the same for every spelling of either path.
std::string scene_key(const std::string& scene_path, const std::string& settings_path);

/// As CI services want it: from the current folder if it is under it, and without "./".
std::string repository_path(const std::string& path);

}  // namespace plumb
