#pragma once

#include <atomic>

#include "index/triangles/sah_split.hpp"
#include "index/triangles/wide_tree.hpp"

namespace plumb::mesh_index {

/// The tree of two-way splits that the wide tree is folded from. Each node knows the cheapest way to spread
/// over a number of a wide node's slots, after Ylitie, Karras and Laine, "Efficient Incoherent Ray Traversal
/// on GPUs Through Compressed Wide BVHs" (2017).
class BinaryTree {
public:
    /// No member has an initialiser, so that the nodes which are never used take no memory.
    struct Node {
        BuildBox box;
        const BoxedTriangle* triangles;
        std::size_t triangle_count;
        const Node* children;  ///< Two side by side, or null.
        /// By the number of slots: how many the first child gets, or 0 if this node is best kept in one.
        std::array<std::uint8_t, tree_width + 1> first_share;
        bool is_leaf;  ///< When it is kept in one slot.
    };

    /// What fills the slots of one wide node.
    struct Slots {
        std::array<const Node*, tree_width> nodes{};
        std::size_t count = 0;
    };

    /// Reorders `triangles`, which must not be empty and must outlive the tree. Those numbered from
    /// `first_instance` on stand for instances, and each gets a leaf to itself.
    BinaryTree(std::span<BoxedTriangle> triangles, std::uint32_t first_instance);

    [[nodiscard]] const Node& root() const { return nodes_[0]; }
    [[nodiscard]] static Slots slots_of(const Node& inner);

private:
    /// By the number of slots: the least that a subtree costs, as areas times the work of a visit.
    using Costs = std::array<float, tree_width + 1>;

    Costs grow(Node& node, const TriangleGroup& group, unsigned depth);

    std::uint32_t first_instance_;
    bool has_instances_;
    float cost_of_leaf_memory_ = 0;
    LargeVector<Node> nodes_;
    std::atomic<std::size_t> used_{1};
};

}  // namespace plumb::mesh_index
