#pragma once

#include <plumb/files.hpp>

#include "formats/text/text_input.hpp"

namespace plumb {

/// A bare OBJ file as a scene of one level, with an item for each named part.
Scene read_obj_scene(TextInput& input, const ObjOptions& options);

}  // namespace plumb
