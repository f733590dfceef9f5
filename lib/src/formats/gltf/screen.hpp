#pragma once

#include "formats/gltf/file.hpp"
#include "formats/gltf/tinygltf.hpp"

namespace plumb {

/// The file's accessors, buffer views, meshes, nodes and scenes, as tinygltf reads them.
///
/// tinygltf takes a mistyped field for an absent one, checks few indices and names no place. So each field
/// that bears on geometry is checked first, and it is shown no others: what is wrong with a material or an
/// image is then no fault. Afterwards those fields have their types, in `file` too, and each index names
/// something.
tinygltf::Model screened_gltf(const GltfFile& file);

}  // namespace plumb
