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
struct TreeRay {
    // For boxes: the run to a plane is plane * inverse - offset.
    std::array<float, 3> inverse;
    std::array<float, 3> entry_offset;
    std::array<float, 3> exit_offset;
    std::array<std::uint32_t, 3>
        entry_plane;  ///< Rows of `WideNode::planes`; the exit is the other of the pair.
    float length;

    // For triangles, in the order of `RayFrame::axes`.
    std::array<float, 3> start;
    std::array<float, 2> shear;
    float forward;  ///< 1 or -1: the way it runs along the last axis.
    float thickness;

    void begin(const HitSearch& search, const TreeFrame& frame) {
        // The tree lies within 1 of its centre, so the limits change nothing but keep the floats finite.
        const RayPath& path = search.path();
        const Vec3 local = glm::clamp(frame.local(path.start), -8.0, 8.0);
        const std::array from{static_cast<float>(local.x), static_cast<float>(local.y),
                              static_cast<float>(local.z)};
        const float magnitude = std::max(std::max(std::abs(from[0]), std::abs(from[1])), std::abs(from[2]));
        const auto reach = static_cast<float>(std::min(2 * path.reach * frame.scale, 16.0));
        thickness = reach + magnitude * (float_doubt / 2) + 0x1p-28F;
        inverse = {static_cast<float>(path.inverse.x), static_cast<float>(path.inverse.y),
                   static_cast<float>(path.inverse.z)};
        for (std::uint32_t axis = 0; axis < 3; ++axis) {
            const float lead = thickness * std::abs(inverse[axis]);
            entry_offset[axis] = from[axis] * inverse[axis] + lead;
            exit_offset[axis] = from[axis] * inverse[axis] - lead;
            entry_plane[axis] = 2 * axis + static_cast<std::uint32_t>(std::signbit(inverse[axis]));
            start[axis] = from[search.frame().axes[axis]];
        }
        shear = {static_cast<float>(search.frame().shear.x), static_cast<float>(search.frame().shear.y)};
        forward = inverse[search.frame().axes[2]];
        end_with(path, frame);
    }

    void end_with(const RayPath& path, const TreeFrame& frame) {
        length =
            static_cast<float>(std::min(path.length * frame.scale, 64.0)) * (1 + float_doubt) + thickness;
    }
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
        entries[0] = 0;
        size = 1;
    }
    Link pop() { return links[--size]; }
};

/// All that one ray carries through a tree.
struct TreeWalk {
    HitSearch* search;
    TreeRay ray;
    Link next;
    LinkStack stack;

    void begin(HitSearch& begun, const WideTree& tree) {
        search = &begun;
        ray.begin(begun, tree.frame);
        next = tree.root;
        stack.begin();
    }
};

}  // namespace plumb::mesh_index
