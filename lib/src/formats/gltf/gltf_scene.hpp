#pragma once

#include <plumb/files.hpp>

#include "formats/byte_input.hpp"

namespace plumb {

/// The file's default scene as one level, with an item for each node that has triangles, or for each of its
/// instances.
Scene read_gltf_scene(ByteInput& bytes, const LoadOptions& options);

/// The same as one shape, whose faces are numbered through its nodes, depth first.
Mesh read_gltf_mesh(ByteInput& bytes);

}  // namespace plumb
