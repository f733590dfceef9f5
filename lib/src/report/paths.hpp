#pragma once

#include <filesystem>
#include <string>

/// What a scene's file is called, to each of its audiences.
namespace plumb {

/// The folder that holds `path`, without links. The file's own name is left as it is even if it is a link,
/// since build systems link files in from places that change.
std::filesystem::path real_folder_of(const std::filesystem::path& path);

/// The path that fingerprints rest on: from the folder of `settings_path`, or the current one if it is empty.
/// It is the same for every spelling of either path.
std::string scene_key(const std::string& scene_path, const std::string& settings_path);

/// As CI services want it: from the current folder if it is under it, and without "./".
std::string repository_path(const std::string& path);

}  // namespace plumb
