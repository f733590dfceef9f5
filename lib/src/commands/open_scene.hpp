#pragma once

#include <plumb/report.hpp>
#include <string>
#include <vector>

namespace plumb {

/// Reads and builds a scene, flaws and all. The files it read are added to `inputs`, and the time to
/// `timings`. Worlds that are given the same `shapes` index a mesh once between them.
World load_world(const std::string& path, const LoadOptions& options, const IndexOptions& index,
                 std::vector<std::string>& inputs, Timings& timings, ShapeCache* shapes = nullptr);

}  // namespace plumb
