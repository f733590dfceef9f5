#pragma once

#include "formats/pascal/draft.hpp"

namespace plumb::pascal {

/// Does what the editor does on opening a file: brings old heights up to date, stacks the levels, grows the
/// slabs, and finds the tops of walls and the heights of ceilings and stairs. The results go into the scene's
/// own fields.
void settle_heights(Draft& draft);

}  // namespace plumb::pascal
