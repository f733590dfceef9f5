#include "index/box_tree.hpp"

#include <algorithm>
#include <glm/ext/vector_float3.hpp>
#include <utility>

#include "base/hash.hpp"
#include "base/parallel.hpp"

namespace plumb {
namespace {

using TreeBox = BoxTree::Box;

TreeBox around(const TreeBox& a, const TreeBox& b) {
    TreeBox box{};
    for (std::size_t axis = 0; axis < 3; ++axis) {
        box.min[axis] = std::min(a.min[axis], b.min[axis]);
        box.max[axis] = std::max(a.max[axis], b.max[axis]);
    }
    return box;
}

/// Half the surface, the usual measure of how often a box is met.
double cost_of(const TreeBox& box) {
    const Vec3 size(box.max[0] - box.min[0], box.max[1] - box.min[1], box.max[2] - box.min[2]);
    return size.x * size.y + size.y * size.z + size.z * size.x;
}

/// A float above `value` by more than the rounding of the doubles, of size `scale`, that it came from.
float float_beyond(double value, double scale) {
    constexpr double widest = 1e30;
    value = std::clamp(value, -widest, widest);
    return static_cast<float>(value + (std::abs(value) * 0x1p-23 + scale * 0x1p-50 + 1e-30));
}

}  // namespace

struct BoxTree::Entry {
    Box box;
    Id id;

    [[nodiscard]] float twice_middle(std::size_t axis) const { return box.min[axis] + box.max[axis]; }
};

BoxTree::Box BoxTree::round_outward(const Bounds& bounds) const {
    Box box{};
    for (int axis = 0; axis < 3; ++axis) {
        box.min[axis] = -float_beyond(origin_[axis] - bounds.min[axis], std::abs(origin_[axis]));
        box.max[axis] = float_beyond(bounds.max[axis] - origin_[axis], std::abs(origin_[axis]));
    }
    return box;
}

BoxTree::BoxTree(std::size_t count, FunctionRef<Bounds(Id)> bounds_of) : leaves_(count, none) {
    for (Id id = static_cast<Id>(count / 2); id < count; ++id) {
        const Bounds sample = bounds_of(id);
        if (is_empty(sample)) continue;
        origin_ = glm::round(middle_of(sample));
        break;
    }
    LargeVector<Entry> entries(count);
    parallel_for(count, 8192, [&](std::size_t begin, std::size_t end) {
        for (auto id = static_cast<Id>(begin); id < end; ++id) {
            const Bounds bounds = bounds_of(id);
            entries[id] = {round_outward(bounds), is_empty(bounds) ? none : id};
        }
    });
    std::erase_if(entries, [](const Entry& entry) { return entry.id == none; });
    if (entries.empty()) return;
    nodes_.resize(entries.size() * 2);
    parents_.resize(nodes_.size());
    // With one node spare beside the root, each pair of children in a large tree shares a cache line.
    free_node(1);
    parents_[root_ = 0] = none;
    build(entries, root_, 2, 0);
}

/// A cut near the middle of a range; all three are twice the coordinate, as `twice_middle` is. At the edge of
/// a large entry, such as a slab, fewer stick out over it than at the very middle.
float BoxTree::natural_cut(std::span<const Entry> entries, int axis, float least, float most) {
    constexpr std::size_t samples = 16;
    const float middle = (least + most) / 2;
    float cut = middle;
    float longest = 0;
    for (std::size_t i = 0; entries.size() > samples && i < entries.size();
         i += entries.size() / samples + 1) {
        const Box& box = entries[i].box;
        const float edge = 2 * (entries[i].twice_middle(axis) < middle ? box.max[axis] : box.min[axis]);
        const float length = std::abs(edge - middle) < (most - least) / 4 ? box.max[axis] - box.min[axis] : 0;
        cut = length > longest ? edge : cut;
        longest = std::max(longest, length);
    }
    return cut;
}

/// Halves the longest side of the entries' middles, and returns how many it put first.
std::size_t BoxTree::split(std::span<Entry> entries, int depth) {
    if (entries.size() == 2) return 1;
    // A sample of the middles places the cut nearly as well as all of them.
    glm::vec3 least(std::numeric_limits<float>::max());
    glm::vec3 most = -least;
    const std::size_t stride = entries.size() / (entries.size() > 1024 ? 64 : 8) + 1;
    for (std::size_t i = 0; i < entries.size(); i += stride) {
        const glm::vec3 middle(entries[i].twice_middle(0), entries[i].twice_middle(1),
                               entries[i].twice_middle(2));
        least = glm::min(least, middle);
        most = glm::max(most, middle);
    }
    const glm::vec3 size = most - least;
    const int axis = size.x >= std::max(size.y, size.z) ? 0 : size.z >= size.y ? 2 : 1;
    const float cut = natural_cut(entries, axis, least[axis], most[axis]);
    const auto is_lower = [&](const Entry& entry) { return entry.twice_middle(axis) < cut; };
    auto lower =
        static_cast<std::size_t>(std::partition(entries.begin(), entries.end(), is_lower) - entries.begin());
    constexpr int deepest_uneven_cut = 40;
    if (lower > 0 && lower < entries.size() && depth <= deepest_uneven_cut) return lower;
    lower = entries.size() / 2;
    std::nth_element(
        entries.begin(), entries.begin() + static_cast<std::ptrdiff_t>(lower), entries.end(),
        [&](const Entry& a, const Entry& b) { return a.twice_middle(axis) < b.twice_middle(axis); });
    return lower;
}

/// The nodes under `at` lie together from `left` on, so the halves can be built at once, alike on any thread
/// count.
void BoxTree::build(std::span<Entry> entries, std::uint32_t at, std::uint32_t left, int depth) {
    if (entries.size() == 1) {
        nodes_[at] = {entries[0].box, none, entries[0].id};
        leaves_[entries[0].id] = at;
        return;
    }
    const std::size_t lower = split(entries, depth);
    const std::uint32_t right = left + 1;
    parents_[left] = parents_[right] = at;
    const auto build_half = [&](std::size_t half, std::size_t /*end*/) {
        half == 0
            ? build(entries.first(lower), left, left + 2, depth + 1)
            : build(entries.subspan(lower), right, left + static_cast<std::uint32_t>(2 * lower), depth + 1);
    };
    if (entries.size() > 20'000) {
        parallel_for(2, 1, build_half);
    } else {
        build_half(0, 1);
        build_half(1, 2);
    }
    nodes_[at] = {around(nodes_[left].box, nodes_[right].box), left, right};
}

const BoxTree::Node& BoxTree::subtree_around(const Bounds& box) const {
    const Box rounded = round_outward(box);
    const Node* node = &root();
    while (!node->is_leaf()) {
        const bool meets_left = nodes_[node->left].box.meets(rounded);
        if (meets_left && nodes_[node->right].box.meets(rounded)) break;
        node = &nodes_[meets_left ? node->left : node->right];
    }
    return *node;
}

void BoxTree::prefetch_near(Id id) const {
    constexpr std::size_t reach = 24;
    if (!holds(id)) return;
    const std::size_t first = leaves_[id] - std::min<std::size_t>(leaves_[id], reach);
    const std::size_t count = std::min(2 * reach, nodes_.size() - first);
    prefetch(&parents_[first], count);
    prefetch(&nodes_[first], count);
}

void BoxTree::set(Id id, const Bounds& bounds) {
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

}  // namespace plumb
