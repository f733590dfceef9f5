#pragma once

#include "formats/pascal/draft.hpp"

namespace plumb::pascal {

/// Gives each node of `order`, in which parents come first, its place in the scene: on a level, in a wall, on
/// another item, or among the unchecked. Poses become those of the native format.
void host_nodes(Draft& draft, const std::vector<NodeId>& order);

}  // namespace plumb::pascal
