#pragma once

#include <filesystem>
#include <plumb/check.hpp>
#include <string>

/// What a scene's file is called, to each of its audiences.
namespace plumb {

/// The folder that holds `path`, without links. The file's own name is left as it is even if it is a link,
/// since build systems link files in from places that change.
std::filesystem::path real_folder_of(const std::filesystem::path& path);

/// The path that fingerprints rest on: from the folder of `settings_path`, or the current one if it is empty.
/// It is the same for every spelling of either path.
std::string scene_key(const std::string& scene_path, const std::string& settings_path);

/// From the current folder if it is under it, and without "./".
std::string path_from_here(const std::string& path);

/// As CI services want it: from the top of the checkout, if the environment names one that holds the file,
/// and else as `path_from_here`.
std::string repository_path(const std::string& path);

/// The file of a location: the scene's own, or another, which is absolute if the scene's path is.
std::string file_of(const Location& location, const std::string& scene_path);

}  // namespace plumb
