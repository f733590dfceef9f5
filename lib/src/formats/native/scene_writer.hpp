#pragma once

#include <plumb/scene.hpp>
#include <string>

namespace plumb {

/// The text that `save_scene` would write to `path`.
std::string to_native_json(const Scene& scene, const std::string& path = "scene.json");

}  // namespace plumb
