#pragma once

#include <plumb/scene.hpp>

#include "formats/mesh_cache.hpp"
#include "formats/text/text_input.hpp"

namespace plumb {

/// Reads native JSON or a Pascal Editor export in one pass, whatever the order of its keys.
/// Throws `NotAScene` for well-formed JSON that is neither.
Scene read_json_scene(TextInput& input, MeshCache& meshes);

}  // namespace plumb
