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
    /// What might have been a scene and is not among `files`, and the folders of a Godot project that were
    /// left out, which end in a slash. Sorted. A project's models are parts of its scenes, and are not
    /// listed.
    std::vector<std::string> passed_over;
    bool has_models = false;  ///< Whether some of those are models that were only taken for props.
};

/// What a folder stands for besides its scenes, and what it does not.
struct Inclusion {
    std::vector<std::string> include;
    std::vector<std::string> exclude;
    std::string settings_path;  ///< Patterns may count from this file's folder.
};
/// Is given any file of the folder.
using InclusionFor = std::function<Inclusion(const std::string& path)>;

/// The files among `paths`, and under the folders the included files and the scenes: Godot's in a Godot
/// project, and JSON files elsewhere. Hidden folders, node_modules, links to folders, and a project's addons
/// and folders with a .gdignore are entered only if they are named.
SceneFiles find_scene_files(const std::vector<std::string>& paths, const InclusionFor& inclusion_for);

/// Whether `pattern` fits `path` from its start or from any of its slashes, in any letter case.
bool fits_end_of_path(const std::string& pattern, const std::string& path);

}  // namespace plumb
