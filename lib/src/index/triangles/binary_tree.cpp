#include "index/triangles/binary_tree.hpp"

#include "base/limits.hpp"
#include "base/parallel.hpp"

namespace plumb::mesh_index {
namespace {

constexpr std::size_t triangles_worth_a_thread = 4096;

/// Of a visit to a leaf, where one to a node costs 1.
constexpr float leaf_cost = 2;

/// A leaf is charged as if this share of all rays visited it, so only large ones are split before they are
/// full.
constexpr float leaf_memory_share = 1.0F / 128;

/// Below this, groups are halved, which brings the largest mesh down to leaves within the depth allowed.
constexpr unsigned deepest_area_split = deepest_tree - std::bit_width(4 * limits::triangles);

void spread(const BinaryTree::Node& node, std::size_t count, BinaryTree::Slots& slots) {
    const std::size_t first = node.first_share[count];
    if (first == 0) {
        slots.nodes[slots.count++] = &node;
        return;
    }
    spread(node.children[0], first, slots);
    spread(node.children[1], count - first, slots);
}

}  // namespace

BinaryTree::BinaryTree(std::span<BoxedTriangle> triangles, std::uint32_t first_instance)
    : first_instance_(first_instance),
      has_instances_(first_instance < triangles.size()),
      nodes_(2 * triangles.size()) {
    const TriangleGroup all = measure_group(triangles);
    cost_of_leaf_memory_ = all.box.exposure() * leaf_memory_share;
    grow(nodes_[0], all, 0);
}

BinaryTree::Slots BinaryTree::slots_of(const Node& inner) {
    Slots slots;
    spread(inner, tree_width, slots);
    return slots;
}

BinaryTree::Costs BinaryTree::grow(Node& node, const TriangleGroup& group, unsigned depth) {
    node = {group.box, group.triangles.data(), group.triangles.size(), nullptr, {}, true};
    const float visits = leaf_cost * group.box.exposure();
    // In a large group, how full the last leaf is makes no difference.
    const bool has_an_instance =
        has_instances_ && group.triangles.size() <= 16 * tree_width &&
        std::any_of(group.triangles.begin(), group.triangles.end(),
                    [&](const BoxedTriangle& one) { return one.triangle() >= first_instance_; });
    const unsigned per_leaf = has_an_instance ? 1 : tree_width;
    const bool fits_leaf = group.triangles.size() <= per_leaf;
    Costs as_leaf;
    as_leaf.fill(visits + cost_of_leaf_memory_);
    const bool may_gain =
        visits > 2 * cost_of_leaf_memory_ && group.triangles.size() > 1 && depth < deepest_area_split;
    if (fits_leaf && !may_gain) return as_leaf;

    const auto parts = depth < deepest_area_split ? split_by_area(group, per_leaf) : split_in_half(group);
    Node* children = &nodes_[used_.fetch_add(2, std::memory_order_relaxed)];
    node.children = children;
    std::array<Costs, 2> below;
    const auto grow_parts = [&](std::size_t begin, std::size_t end) {
        for (std::size_t n = begin; n < end; ++n) below[n] = grow(children[n], parts[n], depth + 1);
    };
    if (group.triangles.size() < triangles_worth_a_thread) {
        grow_parts(0, 2);
    } else {
        parallel_for(2, 1, grow_parts);
    }

    Costs costs{};
    for (std::size_t slots = 2; slots <= tree_width; ++slots) {
        const auto cost = [&](std::size_t first) { return below[0][first] + below[1][slots - first]; };
        std::size_t best = slots / 2;
        for (std::size_t first = 1; first < slots; ++first) best = cost(first) < cost(best) ? first : best;
        costs[slots] = cost(best);
        node.first_share[slots] = static_cast<std::uint8_t>(best);
    }
    costs[1] = costs[tree_width] + group.box.exposure();
    node.is_leaf = fits_leaf && as_leaf[1] <= costs[1];
    if (node.is_leaf) costs[1] = as_leaf[1];
    for (std::size_t slots = 2; slots < tree_width; ++slots) {
        if (costs[1] < costs[slots]) node.first_share[slots] = 0;
        costs[slots] = std::min(costs[slots], costs[1]);
    }
    return costs;
}

}  // namespace plumb::mesh_index
