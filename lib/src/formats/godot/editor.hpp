#pragma once

#include "formats/change.hpp"
#include "formats/text/saved_text.hpp"

namespace plumb {

/// As `edit_source`, for a .tscn file.
std::vector<Splice> edit_godot_scene(SavedText& file, std::span<const Change> changes);

}  // namespace plumb
