#pragma once

#include "formats/pascal/draft.hpp"

/// Solids that several nodes make up. Each becomes one mesh under the id of its top node, once all are
/// hosted.
namespace plumb::pascal {

void shape_roofs(Draft& draft);
void shape_cabinets(Draft& draft);

}  // namespace plumb::pascal
