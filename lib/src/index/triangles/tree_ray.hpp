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
    Float4 inverse;
    Float4 entry_offset;
    Float4 exit_offset;
    Int4 entry_rows;  ///< Of `WideNode::planes`.
    Int4 exit_rows;
    float length;

    float thickness;
    std::array<float, 2> shear;  ///< As in `RayFrame`.
    Float4 start;

    void begin(const RayPath& path, const Vec2& ray_shear, const TreeFrame& frame) {
        // The limits keep the floats finite. A ray that hits reaches them only if it is thicker than the
        // tree.
        const Float4 from = lower(higher(to_floats(frame.local(path.start)), all_four(-8)), all_four(8));
        const Float4 reach = lower(all_four(static_cast<float>(4 * path.reach * frame.scale)), all_four(16));
        const Float4 thick = reach + largest_of(magnitudes(from)) * (float_doubt / 2) + 0x1p-28F;
        start = from;
        thickness = thick[0];
        shear = {static_cast<float>(ray_shear.x), static_cast<float>(ray_shear.y)};

        const Float4 step = to_floats(path.step);
        const Float4 run_per_unit = 1 / higher(magnitudes(step), all_four(0x1p-60F));
        const Int4 backward = step < 0;
        inverse = backward ? -run_per_unit : run_per_unit;
        entry_offset = from * inverse + thick * run_per_unit;
        exit_offset = from * inverse - thick * run_per_unit;
        constexpr Int4 low_rows{WideNode::low_row(0), WideNode::low_row(1), WideNode::low_row(2), 0};
        constexpr auto to_high_row = static_cast<std::int32_t>(tree_width);
        entry_rows = low_rows + (backward & to_high_row);
        exit_rows = low_rows + (~backward & to_high_row);
        end_at(path.length, frame);
    }

    void end_at(double path_length, const TreeFrame& frame) {
        const Float4 run = lower(all_four(static_cast<float>(path_length * frame.scale)), all_four(64));
        length = run[0] * (1 + float_doubt) + thickness;
    }
};

/// A ray measured in the steps of one leaf's lattice.
struct LeafRay {
    Float4 start;
    float blur;  ///< How far rounding may have moved a corner against the ray.

    LeafRay() = default;
    LeafRay(const WideLeaf& leaf, const TreeRay& ray) {
        constexpr float lattice_rounding =
            1.25F;  // Half a step across the ray, half along it, and some to spare.
        const float scale = leaf.lattice[3];
        start = std::bit_cast<Float4>(std::bit_cast<Int4>((ray.start - leaf.lattice) * scale) & first_three);
        blur =
            lattice_rounding + 2 * ray.thickness * scale + 2 * float_doubt * largest_of(magnitudes(start))[0];
    }
};

/// How a ray meets a node's children.
struct NodeTest {
    alignas(32) std::array<float, tree_width> entries;  ///< The run at which it enters each.
    unsigned met;                                       ///< A bit for each.
    unsigned nearest;                                   ///< Any slot, if none is met.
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

/// All that one ray carries through a tree.
struct TreeWalk {
    TreeRay ray;
    Link next;
    LinkStack stack;

    void begin(const HitSearch& search, const WideTree& tree) {
        ray.begin(search.path(), search.frame().shear, tree.frame);
        next = tree.root;
        stack.begin();
    }
};

}  // namespace plumb::mesh_index
