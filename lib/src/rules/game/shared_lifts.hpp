#pragma once

#include "rules/game/verdicts.hpp"

namespace plumb {

/// Where the props of an instance all float alike, or most of the many copies that one node scatters do, the
/// fault is that node's, and is reported once. Returns for each prop whether that has been done for it.
std::vector<bool> report_shared_lifts(CheckContext& context, const PropVerdicts& facts);

}  // namespace plumb
