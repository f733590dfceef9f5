#pragma once

#include <string>
#include <vector>

namespace plumb::bench {

/// Measures `plumb raycast` and `plumb nearest` against Embree on scenes of our own, or on the files at
/// `paths` if there are any. Returns whether the answers agreed.
bool measure_commands(const std::vector<std::string>& paths);

}  // namespace plumb::bench
