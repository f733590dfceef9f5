#pragma once

#include "formats/change.hpp"
#include "formats/text/saved_text.hpp"

namespace plumb {

/// As `edit_source`, for native JSON.
std::vector<Splice> edit_native_scene(SavedText& file, std::span<const Change> changes);

}  // namespace plumb
