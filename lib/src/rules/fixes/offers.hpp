#pragma once

#include "rules/context.hpp"

namespace plumb {

/// A rule gives the shortest move that ends its finding. This puts in its place the one that a person would
/// make, and says which findings `fix` can mend.
void offer_fixes(CheckContext& context, std::vector<Finding>& findings);

}  // namespace plumb
