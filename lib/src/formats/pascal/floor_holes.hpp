#pragma once

#include "formats/pascal/draft.hpp"

namespace plumb::pascal {

/// Cuts the slabs and ceilings that stairs and elevators pass through, as the editor does on opening a file.
/// The stairs have their rise by now, and the slabs still have their stored outlines.
void cut_floor_holes(Draft& draft);

}  // namespace plumb::pascal
