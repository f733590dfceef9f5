#pragma once

#include "formats/change.hpp"
#include "formats/text/saved_text.hpp"

namespace plumb {

/// As `edit_source`, for a Pascal Editor save.
std::vector<Splice> edit_pascal_scene(SavedText& file, std::span<const Change> changes);

}  // namespace plumb
