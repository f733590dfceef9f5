#pragma once

#include <plumb/files.hpp>

#include "formats/byte_input.hpp"

namespace plumb {

/// Throws `Error` for a file that is empty or is not text.
bool holds_json(ByteInput& bytes);

/// Reads native JSON or a Pascal Editor export in one pass, whatever the order of its keys.
/// Throws `NotAScene` for well-formed JSON that is neither.
Scene read_json_scene(ByteInput& bytes, const LoadOptions& options);

}  // namespace plumb
