#pragma once

#include <array>
#include <cassert>
#include <cstdint>
#include <span>
#include <string_view>

#include "base/function_ref.hpp"
#include "base/large_vector.hpp"
#include "geometry/bounds.hpp"

namespace plumb {

/// Whether a walk goes into a box of this score. A limit of minus infinity ends the walk.
inline bool is_within(double score, double limit) {
    return score <= limit && score < infinity && limit > -infinity;
}

/// A binary tree of boxes that can be built at once and then changed an entry at a time. Its boxes are
/// floats, rounded outward and counted from an origin of its own, so it finds a few more candidates than
/// meet, never fewer.
class BoxTree {
public:
    using Id = std::uint32_t;  ///< Small numbers: the tree keeps a table as long as the largest.
    static constexpr std::uint32_t none = 0xffffffff;

    struct Box {
        std::array<float, 3> min;
        std::array<float, 3> max;

        [[nodiscard]] bool meets(const Box& other) const {
            return min[0] <= other.max[0] && other.min[0] <= max[0] && min[2] <= other.max[2] &&
                   other.min[2] <= max[2] && min[1] <= other.max[1] && other.min[1] <= max[1];
        }
        friend Box around(const Box& a, const Box& b) {
            Box box{};
            for (std::size_t axis = 0; axis < 3; ++axis) {
                box.min[axis] = std::min(a.min[axis], b.min[axis]);
                box.max[axis] = std::max(a.max[axis], b.max[axis]);
            }
            return box;
        }
        bool operator==(const Box&) const = default;
    };
    struct Node {
        Box box;
        std::uint32_t left;   ///< `none` in a leaf.
        std::uint32_t right;  ///< The entry's id in a leaf.

        [[nodiscard]] bool is_leaf() const { return left == none; }
    };

    BoxTree() = default;
    /// Holds each id under `count` whose bounds are not empty. `bounds_of` is called from all threads.
    BoxTree(std::size_t count, FunctionRef<Bounds(Id)> bounds_of);

    /// Adds the entry, moves it, or with empty bounds removes it.
    void set(Id id, const Bounds& bounds);
    void remove(Id id) { set(id, {}); }

    [[nodiscard]] bool empty() const { return root_ == none; }
    [[nodiscard]] Bounds bounds() const { return empty() ? Bounds{} : bounds_of(root()); }
    /// A box around the entry; empty if there is no such entry.
    [[nodiscard]] Bounds bounds_of(Id id) const {
        return holds(id) ? bounds_of(nodes_[leaves_[id]]) : Bounds{};
    }
    [[nodiscard]] bool holds(Id id) const { return id < leaves_.size() && leaves_[id] != none; }

    /// Starts to fetch the nodes around an entry.
    void prefetch_near(Id id) const;

    /// Calls `visit(id)` for each entry that meets `box`, until it returns false. Returns whether none did.
    template <class Visit>
    bool query(const Bounds& box, const Visit& visit) const {
        const Box rounded = round_outward(box);
        return empty() || !root().box.meets(rounded) || query_under(root(), rounded, visit);
    }

    /// Calls `visit(id)` for each entry whose `score(bounds)` is finite and at most `limit`, roughly the
    /// lowest first. A box must score no more than any box within it. `visit` may lower `limit` as it goes.
    template <class Score, class Visit>
    void walk(const double& limit, const Score& score, const Visit& visit) const {
        if (!empty()) walk_from(root(), limit, score, visit);
    }
    /// The same, over the entries under one node.
    template <class Score, class Visit>
    void walk_from(const Node& node, const double& limit, const Score& score, const Visit& visit) const {
        walk_under(node, score(bounds_of(node)), limit, score, visit);
    }
    /// A node, as deep as is quick to find, with all the entries that meet `box` under it. The tree is not
    /// empty.
    [[nodiscard]] const Node& subtree_around(const Bounds& box) const;

    /// The first invariant that does not hold, or nothing. It reads the whole tree.
    [[nodiscard]] std::string_view broken_invariant() const;

    /// For walks of other kinds.
    [[nodiscard]] std::size_t node_count() const { return nodes_.size(); }
    [[nodiscard]] std::uint32_t index_of(const Node& node) const {
        return static_cast<std::uint32_t>(&node - nodes_.data());
    }
    [[nodiscard]] const Node& root() const {
        assert(!empty());
        return nodes_[root_];
    }
    [[nodiscard]] const Node& node(std::uint32_t index) const { return nodes_[index]; }
    [[nodiscard]] Bounds bounds_of(const Node& node) const {
        const Box& box = node.box;
        return {origin_ + Vec3(box.min[0], box.min[1], box.min[2]),
                origin_ + Vec3(box.max[0], box.max[1], box.max[2])};
    }

private:
    friend struct BoxTreeDamage;  ///< For the tests of `broken_invariant`.
    struct Entry;
    /// With this one free beside the root, each pair of children in a large tree shares a cache line.
    static constexpr std::uint32_t spare_node = 1;

    [[nodiscard]] Box round_outward(const Bounds& bounds) const;
    static float natural_cut(std::span<const Entry> entries, int axis, float least, float most);
    static std::size_t split(std::span<Entry> entries, int depth);
    void build(std::span<Entry> entries, std::uint32_t at, std::uint32_t left, int depth);
    [[nodiscard]] bool has_parents() const { return parents_.size() == nodes_.size(); }
    void link_parents();
    bool move_in_place(std::uint32_t leaf, const Box& box);
    std::uint32_t new_node(const Node& node);
    void free_node(std::uint32_t at);
    void insert_leaf(std::uint32_t leaf);
    void detach_leaf(std::uint32_t leaf);
    void replace_child(std::uint32_t parent, std::uint32_t child, std::uint32_t with);
    bool refit(std::uint32_t at);
    void improve_upward(std::uint32_t at);
    void rotate(std::uint32_t at);

    template <class Visit>
    bool query_under(const Node& node, const Box& box, const Visit& visit) const {
        if (node.is_leaf()) return visit(node.right);
        const Node& left = nodes_[node.left];
        const Node& right = nodes_[node.right];
        if (left.box.meets(box) && !query_under(left, box, visit)) return false;
        return !right.box.meets(box) || query_under(right, box, visit);
    }

    template <class Score, class Visit>
    void walk_under(const Node& node, double own_score, const double& limit, const Score& score,
                    const Visit& visit) const {
        if (!is_within(own_score, limit)) return;
        if (node.is_leaf()) return visit(node.right);
        const std::array<const Node*, 2> children{&nodes_[node.left], &nodes_[node.right]};
        const std::array<double, 2> scores{score(bounds_of(*children[0])), score(bounds_of(*children[1]))};
        const std::size_t first = scores[1] < scores[0] ? 1 : 0;
        walk_under(*children[first], scores[first], limit, score, visit);
        walk_under(*children[1 - first], scores[1 - first], limit, score, visit);
    }

    Vec3 origin_{0};
    LargeVector<Node> nodes_;
    /// For a free node, the next free one. Empty until the first edit, which most trees never have.
    LargeVector<std::uint32_t> parents_;
    LargeVector<std::uint32_t> leaves_;  ///< By id.
    std::uint32_t root_ = none;
    std::uint32_t first_free_ = none;
};

}  // namespace plumb
