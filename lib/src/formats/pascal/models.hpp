#pragma once

#include "formats/pascal/draft.hpp"

namespace plumb::pascal {

/// The SLUG of a path or URL that ends in SLUG/model.glb; empty for any other.
std::string_view model_slug(std::string_view source);

/// Gives the items among `nodes` their real models from the draft's folder of assets, and measures doors and
/// windows by theirs. One remark lists those that stay boxes. Throws `Error` if there is no such folder.
void fit_models(Draft& draft, const std::vector<NodeId>& nodes);

}  // namespace plumb::pascal
