#include <algorithm>
#include <utility>
#include <vector>

#include "base/hash.hpp"
#include "index/box_tree.hpp"

namespace plumb {
namespace {

/// Half the surface, the usual measure of how often a box is met.
double cost_of(const BoxTree::Box& box) {
    const Vec3 size(box.max[0] - box.min[0], box.max[1] - box.min[1], box.max[2] - box.min[2]);
    return size.x * size.y + size.y * size.z + size.z * size.x;
}

}  // namespace

void BoxTree::prefetch_near(Id id) const {
    constexpr std::size_t reach = 24;
    if (!holds(id)) return;
    const std::size_t first = leaves_[id] - std::min<std::size_t>(leaves_[id], reach);
    const std::size_t count = std::min(2 * reach, nodes_.size() - first);
    if (has_parents()) prefetch(&parents_[first], count);
    prefetch(&nodes_[first], count);
}

void BoxTree::link_parents() {
    assert(parents_.empty());
    parents_.resize(nodes_.size(), none);
    for (std::uint32_t at = 0; at < nodes_.size(); ++at) {
        if (!nodes_[at].is_leaf()) parents_[nodes_[at].left] = parents_[nodes_[at].right] = at;
    }
    free_node(spare_node);
}

void BoxTree::set(Id id, const Bounds& bounds) {
    assert(id != none);
    if (!has_parents()) link_parents();
    if (holds(id)) {
        if (!is_empty(bounds) && move_in_place(leaves_[id], round_outward(bounds))) return;
        detach_leaf(leaves_[id]);
        free_node(std::exchange(leaves_[id], none));
    }
    if (is_empty(bounds)) return;
    if (empty()) origin_ = glm::round(middle_of(bounds));
    if (id >= leaves_.size()) leaves_.resize(std::size_t{id} + 1, none);
    insert_leaf(leaves_[id] = new_node({round_outward(bounds), none, id}));
}

/// An entry that stays among its neighbours keeps its place, which spares a walk down from the root.
bool BoxTree::move_in_place(std::uint32_t leaf, const Box& box) {
    constexpr int most_steps_up = 4;
    std::uint32_t above = leaf;
    for (int step = 0; step <= most_steps_up && above != none; ++step, above = parents_[above]) {
        if (around(nodes_[above].box, box) != nodes_[above].box) continue;
        nodes_[leaf].box = box;
        for (std::uint32_t at = parents_[leaf]; at != none && refit(at);) at = parents_[at];
        return true;
    }
    return false;
}

std::uint32_t BoxTree::new_node(const Node& node) {
    if (first_free_ == none) {
        nodes_.push_back(node);
        parents_.push_back(none);
        return static_cast<std::uint32_t>(nodes_.size() - 1);
    }
    nodes_[first_free_] = node;
    return std::exchange(first_free_, parents_[first_free_]);
}

void BoxTree::free_node(std::uint32_t at) {
    parents_[at] = std::exchange(first_free_, at);
}

void BoxTree::replace_child(std::uint32_t parent, std::uint32_t child, std::uint32_t with) {
    assert(parent == none || nodes_[parent].left == child || nodes_[parent].right == child);
    parents_[with] = parent;
    (parent == none                 ? root_
     : nodes_[parent].left == child ? nodes_[parent].left
                                    : nodes_[parent].right) = with;
}

/// Goes down toward the child that would grow least, until a new parent here is cheaper than going on.
void BoxTree::insert_leaf(std::uint32_t leaf) {
    if (empty()) return replace_child(none, none, leaf);
    const Box box = nodes_[leaf].box;
    const auto cost_within = [&](const Node& child) {
        return cost_of(around(child.box, box)) - (child.is_leaf() ? 0 : cost_of(child.box));
    };
    std::uint32_t sibling = root_;
    while (!nodes_[sibling].is_leaf()) {
        const Node& node = nodes_[sibling];
        const double left = cost_within(nodes_[node.left]);
        const double right = cost_within(nodes_[node.right]);
        if (cost_of(node.box) < std::min(left, right)) break;
        // Equal boxes scatter, or a pile of them would make a chain.
        const bool go_left =
            left == right ? mix_bits(std::uint64_t{leaf} << 32U | sibling) % 2 == 0 : left < right;
        sibling = go_left ? node.left : node.right;
    }
    const std::uint32_t parent = new_node({around(nodes_[sibling].box, box), sibling, leaf});
    replace_child(parents_[sibling], sibling, parent);
    parents_[sibling] = parents_[leaf] = parent;
    improve_upward(parents_[parent]);
}

void BoxTree::detach_leaf(std::uint32_t leaf) {
    assert(nodes_[leaf].is_leaf());
    const std::uint32_t parent = parents_[leaf];
    if (parent == none) {
        root_ = none;
        return;
    }
    const std::uint32_t above = parents_[parent];
    replace_child(above, parent, nodes_[parent].left == leaf ? nodes_[parent].right : nodes_[parent].left);
    free_node(parent);
    improve_upward(above);
}

/// Returns whether the box changed.
bool BoxTree::refit(std::uint32_t at) {
    assert(!nodes_[at].is_leaf());
    const Box box = around(nodes_[nodes_[at].left].box, nodes_[nodes_[at].right].box);
    return std::exchange(nodes_[at].box, box) != box;
}

void BoxTree::improve_upward(std::uint32_t at) {
    for (; at != none; at = parents_[at]) {
        rotate(at);
        if (!refit(at)) return;
    }
}

/// Swaps a child with a grandchild if that makes a smaller box, which keeps the tree good under any order of
/// edits.
void BoxTree::rotate(std::uint32_t at) {
    struct Swap {
        std::uint32_t child = none, grandchild = none;
        Box box{};
        double gain = 0;
    } best;
    const Node& node = nodes_[at];
    for (const auto& [child, other] : {std::pair(node.left, node.right), std::pair(node.right, node.left)}) {
        const Node& host = nodes_[other];
        if (host.is_leaf()) continue;
        for (const auto& [leaves, stays] :
             {std::pair(host.left, host.right), std::pair(host.right, host.left)}) {
            const Box box = around(nodes_[child].box, nodes_[stays].box);
            const double gain = cost_of(host.box) - cost_of(box);
            if (gain > best.gain) best = {child, leaves, box, gain};
        }
    }
    if (best.child == none) return;
    const std::uint32_t host = parents_[best.grandchild];
    replace_child(at, best.child, best.grandchild);
    replace_child(host, best.grandchild, best.child);
    nodes_[host].box = best.box;
}

std::string_view BoxTree::broken_invariant() const {
    if (!has_parents()) {
        BoxTree linked = *this;
        linked.link_parents();
        return linked.broken_invariant();
    }
    std::vector<bool> is_seen(nodes_.size());
    const auto see = [&](std::uint32_t at) {
        return at < nodes_.size() && !is_seen[at] && (is_seen[at] = true);
    };
    std::vector<std::uint32_t> waiting;
    if (!empty()) {
        if (!see(root_) || parents_[root_] != none) return "the root is no node, or has a parent";
        waiting.push_back(root_);
    }
    std::ptrdiff_t leaves = 0;
    while (!waiting.empty()) {
        const std::uint32_t at = waiting.back();
        waiting.pop_back();
        const Node& node = nodes_[at];
        if (node.is_leaf()) {
            if (!holds(node.right) || leaves_[node.right] != at) return "a leaf is not found by its id";
            if (!node.box.meets(node.box)) return "a leaf's box is empty or not a number";
            ++leaves;
            continue;
        }
        for (const std::uint32_t child : {node.left, node.right}) {
            if (!see(child) || parents_[child] != at) return "a node is not its children's only parent";
            waiting.push_back(child);
        }
        if (node.box != around(nodes_[node.left].box, nodes_[node.right].box))
            return "a box is not the smallest around its children";
    }
    if (leaves + std::count(leaves_.begin(), leaves_.end(), none) != std::ssize(leaves_))
        return "an id has a leaf that is not in the tree";
    for (std::uint32_t at = first_free_; at != none; at = parents_[at]) {
        if (!see(at)) return "a free node is in use";
    }
    if (std::find(is_seen.begin(), is_seen.end(), false) != is_seen.end())
        return "a node is neither in use nor free";
    return {};
}

}  // namespace plumb
