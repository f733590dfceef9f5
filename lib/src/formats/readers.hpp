#pragma once

#include <plumb/files.hpp>
#include <string_view>

#include "formats/byte_input.hpp"

/// The table of formats. A format is told by what a file holds; its name only settles a doubt.
namespace plumb {

/// `options.meshes` is not null.
Scene read_any_scene(ByteInput& input, const LoadOptions& options);
/// The whole file as one shape.
Mesh read_any_mesh(ByteInput& input);

/// Whether `path` is named as a model is. In a folder, such a file may be a level or only a prop.
bool has_model_name(std::string_view path);

/// Whether `path` ends in `extension`, such as ".json", in any letter case.
bool has_extension(std::string_view path, std::string_view extension);

}  // namespace plumb
