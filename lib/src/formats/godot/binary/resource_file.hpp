#pragma once

#include "formats/godot/document.hpp"

namespace plumb {

/// Whether it starts as a .scn, a .res and their kin do.
bool holds_binary_resource(ByteInput& bytes);

/// Gives `document` the sections that the file's text form would have, and returns what their values point
/// into. Throws `Error`.
std::unique_ptr<GodotEncoding> read_binary_resource(ByteInput& bytes, GodotDocument& document);

}  // namespace plumb
