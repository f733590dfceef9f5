#include "index/box_tree.hpp"

#include <algorithm>
#include <glm/ext/vector_float3.hpp>

#include "base/parallel.hpp"

namespace plumb {
namespace {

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
    nodes_[spare_node] = {{}, none, none};
    root_ = 0;
    build(entries, root_, spare_node + 1, 0);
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
    assert(lower > 0 && lower < entries.size());
    const std::uint32_t right = left + 1;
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

}  // namespace plumb
