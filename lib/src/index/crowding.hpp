#pragma once

#include "index/box_tree.hpp"

namespace plumb {

/// The entries that overlap another by more than `depth`, and those too thin to tell, with neighbours in
/// space near each other. One pass over the tree finds them, for far less than a query from each, and a pile
/// costs no more than its size.
std::vector<BoxTree::Id> crowded_entries(const BoxTree& tree, double depth);

}  // namespace plumb
