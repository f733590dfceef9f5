#pragma once

#include <plumb/files.hpp>

#include "formats/byte_input.hpp"

namespace plumb {

/// Whether it is one of Godot's scenes or resources, of any version.
bool holds_godot(ByteInput& bytes);

/// A scene of Godot 4 as one level, with an item for each of its nodes that draws something. Throws
/// `NotAScene` if none does.
Scene read_godot_scene(ByteInput& bytes, const LoadOptions& options);

}  // namespace plumb
