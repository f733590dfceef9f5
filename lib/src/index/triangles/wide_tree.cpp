#include "index/triangles/wide_tree.hpp"

#include <cstring>
#include <vector>

#include "base/parallel.hpp"
#include "geometry/triangle.hpp"
#include "index/triangles/binary_tree.hpp"

namespace plumb::mesh_index {
namespace {

std::uint32_t count_of(const TreeParts& parts) {
    return parts.triangles + static_cast<std::uint32_t>(parts.instances.size());
}

Bounds bounds_of_part(const TreeParts& parts, std::uint32_t part) {
    if (part >= parts.triangles) return parts.instances[part - parts.triangles];
    return plumb::bounds_of(parts.corners(part));
}

TreeFrame frame_for(const TreeParts& parts) {
    constexpr std::uint32_t most_samples = 1024;
    const std::uint32_t stride = count_of(parts) / most_samples + 1;
    Vec3 sum(0);
    double samples = 0;
    for (std::uint32_t part = 0; part < count_of(parts); part += stride) {
        sum += middle_of(bounds_of_part(parts, part)) - parts.bounds.min;
        ++samples;
    }
    return {parts.bounds.min + sum / samples, 1 / std::max(largest(size_of(parts.bounds)), 1e-100)};
}

BuildBox rounded_outward(const Bounds& box, const TreeFrame& frame) {
    const auto rounding = [](Float4 v) { return magnitudes(v) * 0x1p-23F + 0x1p-40F; };
    const Float4 low = to_floats(frame.local(box.min));
    const Float4 high = to_floats(frame.local(box.max));
    return {low - rounding(low), high + rounding(high)};
}

LargeVector<BoxedTriangle> box_triangles(const TreeParts& parts, const TreeFrame& frame) {
    LargeVector<BoxedTriangle> boxed(count_of(parts));
    parallel_for(boxed.size(), 65536, [&](std::size_t begin, std::size_t end) {
        for (auto triangle = static_cast<std::uint32_t>(begin); triangle < end; ++triangle) {
            boxed[triangle] = {rounded_outward(bounds_of_part(parts, triangle), frame), triangle};
        }
    });
    return boxed;
}

void pack_leaf(WideLeaf& leaf, const BinaryTree::Node& source, const TreeParts& parts,
               const TreeFrame& frame) {
    const Float4 size = source.box.high - source.box.low;
    leaf.steps = {};
    leaf.lattice = source.box.low;
    leaf.lattice[3] = WideLeaf::last_step / std::max({size[0], size[1], size[2], 0x1p-20F});
    leaf.triangles.fill(WideLeaf::unused);
    const Vec3 corner(leaf.lattice[0], leaf.lattice[1], leaf.lattice[2]);
    for (std::size_t slot = 0; slot < source.triangle_count; ++slot) {
        const std::uint32_t triangle = source.triangles[slot].triangle();
        leaf.triangles[slot] = static_cast<std::int32_t>(triangle);
        const Corners corners = parts.corners(triangle);
        for (std::size_t n = 0; n < 3; ++n) {
            const Vec3 steps = (frame.local(corners[n]) - corner) * double{leaf.lattice[3]} + 0.5;
            for (int axis = 0; axis < 3; ++axis)
                leaf.steps[WideLeaf::row(axis, n) + slot] = static_cast<std::uint16_t>(steps[axis]);
        }
    }
}

/// The binary nodes that become wide nodes and leaves, numbered depth first.
struct Folding {
    struct Fold {
        BinaryTree::Slots slots;
        std::array<Link, tree_width> links;
    };
    std::uint32_t first_instance;
    std::vector<Fold> nodes;
    std::vector<const BinaryTree::Node*> leaves;

    Link add(const BinaryTree::Node& node) {
        if (node.is_leaf) {
            if (const std::uint32_t part = node.triangles->triangle(); part >= first_instance)
                return {Link::whole, part - first_instance};
            leaves.push_back(&node);
            return {Link::leaf, leaves.size() - 1};
        }
        const std::size_t index = nodes.size();
        nodes.emplace_back();
        Fold fold{BinaryTree::slots_of(node), {}};
        fold.links.fill(no_link);
        for (std::size_t slot = 0; slot < fold.slots.count; ++slot)
            fold.links[slot] = add(*fold.slots.nodes[slot]);
        nodes[index] = fold;
        return {Link::node, index};
    }
};

void pack_node(WideNode& node, const Folding::Fold& fold) {
    std::memset(&node, 0, sizeof node);
    node.children = fold.links;
    for (std::size_t slot = 0; slot < tree_width; ++slot) {
        const BuildBox box = slot < fold.slots.count ? fold.slots.nodes[slot]->box : BuildBox::empty();
        for (std::size_t axis = 0; axis < 3; ++axis) {
            node.planes[WideNode::low_row(axis) + slot] = box.low[axis];
            node.planes[WideNode::high_row(axis) + slot] = box.high[axis];
        }
    }
}

}  // namespace

WideTree build_wide_tree(const CheckedMesh& mesh) {
    const auto corners = [&](std::uint32_t triangle) { return mesh.corners(triangle); };
    return build_wide_tree({mesh.size(), corners, {}, mesh.bounds()});
}

WideTree build_wide_tree(const TreeParts& parts) {
    WideTree tree;
    if (count_of(parts) == 0) return tree;
    tree.frame = frame_for(parts);
    LargeVector<BoxedTriangle> boxed = box_triangles(parts, tree.frame);
    const BinaryTree binary(boxed, parts.triangles);

    Folding folding{parts.triangles};
    tree.root = folding.add(binary.root());
    tree.nodes.resize(folding.nodes.size());
    tree.leaves.resize(folding.leaves.size());
    constexpr std::size_t grain = 4096;
    parallel_for(tree.nodes.size(), grain, [&](std::size_t begin, std::size_t end) {
        for (std::size_t n = begin; n < end; ++n) pack_node(tree.nodes[n], folding.nodes[n]);
    });
    parallel_for(tree.leaves.size(), grain, [&](std::size_t begin, std::size_t end) {
        for (std::size_t n = begin; n < end; ++n)
            pack_leaf(tree.leaves[n], *folding.leaves[n], parts, tree.frame);
    });
    return tree;
}

}  // namespace plumb::mesh_index
