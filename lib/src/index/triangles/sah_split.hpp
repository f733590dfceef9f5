#pragma once

#include <array>
#include <span>

#include "index/triangles/build_box.hpp"

namespace plumb::mesh_index {

/// Triangles that lie side by side in the build's array.
struct TriangleGroup {
    std::span<BoxedTriangle> triangles;
    BuildBox box;
    BuildBox keys;  ///< The range of their keys.
};

TriangleGroup measure_group(std::span<BoxedTriangle> triangles);

/// Reorders the group into the two parts, neither empty, that the surface area heuristic finds cheapest.
/// Besides the three axes it tries parting large triangles from small, which keeps a floor from swelling the
/// boxes of what stands on it. A leaf is taken to hold `per_leaf`, which is a power of two.
std::array<TriangleGroup, 2> split_by_area(const TriangleGroup& group, unsigned per_leaf);

/// Cuts the group as it lies, near its middle.
std::array<TriangleGroup, 2> split_in_half(const TriangleGroup& group);

}  // namespace plumb::mesh_index
