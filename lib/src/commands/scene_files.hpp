#pragma once

#include <cstddef>
#include <optional>
#include <plumb/runtime.hpp>
#include <string>
#include <vector>

namespace plumb {

struct SceneFile {
    std::string path;
    bool named = false;          ///< Given by itself, so it has to be a scene. Otherwise found in a folder.
    std::optional<Error> error;  ///< It is a folder that could not be read.
};

struct SceneFiles {
    std::vector<SceneFile> files;  ///< By path, each once however it was spelt.
    std::size_t obj_files = 0;     ///< In the folders, where they are taken for meshes.
};

/// The files among `paths`, and the JSON files under the folders. Hidden folders, node_modules and links to
/// folders are entered only if they are named.
SceneFiles find_scene_files(const std::vector<std::string>& paths);

}  // namespace plumb
