#pragma once

#include "formats/pascal/draft.hpp"

namespace plumb::pascal {

/// The last step: moves each building's objects to where the building stands, drops the objects that found no
/// place, and adds the `allow` entries that the editor's conventions call for.
void finish_scene(Draft& draft);

}  // namespace plumb::pascal
