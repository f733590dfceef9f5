#pragma once

#include <plumb/files.hpp>
#include <plumb/runtime.hpp>
#include <string>
#include <string_view>

namespace plumb {

/// What `load_scene` throws for well-formed JSON that is something else, such as a package.json.
class NotAScene : public Error {
public:
    using Error::Error;
};

/// `load_scene` of a file that holds `bytes`. Meshes are looked for beside `path`.
Scene load_scene_from_memory(std::string_view bytes, const std::string& path = "scene.json",
                             const LoadOptions& options = {});

}  // namespace plumb
