#pragma once

#include <algorithm>
#include <array>
#include <cmath>

#include "index/triangles/hit_search.hpp"
#include "index/triangles/wide_tree.hpp"

namespace plumb::mesh_index {

/// What float arithmetic may lose over a few operations, with room to spare.
inline constexpr float float_doubt = 0x1p-20F;

/// A ray's path in the floats of a tree's frame, thickened to cover all that was rounded away.
/// `write_tree_rays` writes its members in this order.
struct TreeRay {
    /// For boxes: the run to a plane is plane * inverse - offset.
    struct Axis {
        float inverse;
        float entry_offset;
        float exit_offset;
        std::uint32_t entry_row;  ///< Of `WideNode::planes`.
        std::uint32_t exit_row;
    };

    std::array<Axis, 3> axes;
    // For triangles, in the order of `RayFrame::axes`.
    std::array<float, 3> start;
    std::array<float, 3> shear;  ///< As in `RayFrame`. The last is a zero with the sign of the step.
    std::array<std::uint32_t, 3> order;
    float thickness;

    /// Where a path of this length in the tree's frame ends.
    [[nodiscard]] float end_after(double run) const {
        return std::min(static_cast<float>(run), 64.0F) * (1 + float_doubt) + thickness;
    }
};

/// How a ray meets a node's children.
struct NodeTest {
    alignas(32) std::array<float, tree_width> entries;  ///< The run at which it enters each.
    unsigned met;                                       ///< A bit for each.
    unsigned nearest;                                   ///< Any slot, if none is met.
    const WideNode* node;
};

/// What a ray has yet to visit, with the run at which it enters each. The bottom entry leads nowhere.
struct LinkStack {
    /// A node leaves at most all its children but one, and a whole vector is stored past the top.
    static constexpr std::size_t capacity = deepest_tree * (tree_width - 1) + 2 * tree_width;

    std::size_t size;
    std::array<Link, capacity> links;
    std::array<float, capacity> entries;

    void begin() {
        links[0] = no_link;
        entries[0] = -std::numeric_limits<float>::infinity();
        size = 1;
    }
    Link pop() { return links[--size]; }
};

}  // namespace plumb::mesh_index
