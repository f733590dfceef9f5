#pragma once

#include <plumb/files.hpp>

#include "formats/byte_input.hpp"

namespace plumb {

/// A bare OBJ file as a scene of one level, with an item for each named part.
Scene read_obj_scene(ByteInput& bytes, const LoadOptions& load);
Mesh read_obj_mesh(ByteInput& bytes);

}  // namespace plumb
