#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <plumb/runtime.hpp>
#include <string>
#include <vector>

namespace plumb {

struct SceneFile {
    std::string path;
    bool named = false;          ///< Given by itself or by a pattern, so it has to be a scene.
    std::optional<Error> error;  ///< It is a folder that could not be read.
};

struct SceneFiles {
    std::vector<SceneFile> files;  ///< By path, each once however it was spelt.
    std::size_t models = 0;        ///< Left in the folders, where they are taken for props.
};

/// What a folder stands for besides its JSON scenes.
struct Inclusion {
    std::vector<std::string> patterns;
    std::string settings_path;  ///< Patterns may count from this file's folder.
};
/// Is given any file of the folder.
using InclusionFor = std::function<Inclusion(const std::string& path)>;

/// The files among `paths`, and the JSON files and included files under the folders. Hidden folders,
/// node_modules and links to folders are entered only if they are named.
SceneFiles find_scene_files(const std::vector<std::string>& paths, const InclusionFor& inclusion_for);

}  // namespace plumb
