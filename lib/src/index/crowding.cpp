#include "index/crowding.hpp"

namespace plumb {
namespace {

class CrowdSearch {
public:
    CrowdSearch(const BoxTree& tree, double depth)
        : tree_(tree), depth_(static_cast<float>(std::min(depth, 1e30))), crowding_(tree.node_count()) {}

    std::vector<BoxTree::Id> run() {
        search_within(tree_.index_of(tree_.root()));
        std::vector<BoxTree::Id> ids;
        gather(tree_.index_of(tree_.root()), ids);
        return ids;
    }

private:
    /// How many of the entries under a node are known to be crowded.
    enum class Crowding : std::uint8_t { none, some, all };

    [[nodiscard]] bool overlap(const BoxTree::Box& a, const BoxTree::Box& b) const {
        float least = std::min(a.max[0] - b.min[0], b.max[0] - a.min[0]);
        for (std::size_t axis = 1; axis < 3; ++axis)
            least = std::min({least, a.max[axis] - b.min[axis], b.max[axis] - a.min[axis]});
        return least > depth_;
    }

    void sum_up(std::uint32_t at, const BoxTree::Node& node) {
        crowding_[at] = crowding_[node.left] == crowding_[node.right] ? crowding_[node.left] : Crowding::some;
    }

    void search_within(std::uint32_t at) {
        const BoxTree::Node& node = tree_.node(at);
        if (node.is_leaf()) {
            if (!overlap(node.box, node.box)) crowding_[at] = Crowding::all;
            return;
        }
        search_within(node.left);
        search_within(node.right);
        if (overlap(tree_.node(node.left).box, tree_.node(node.right).box))
            search_between(node.left, node.right);
        sum_up(at, node);
    }

    /// The two nodes' boxes overlap.
    void search_between(std::uint32_t a, std::uint32_t b) {
        if (crowding_[a] == Crowding::all && crowding_[b] == Crowding::all) return;
        const auto girth = [&](std::uint32_t at) {
            const BoxTree::Node& node = tree_.node(at);
            return node.is_leaf() ? -1
                                  : node.box.max[0] - node.box.min[0] + node.box.max[1] - node.box.min[1] +
                                        node.box.max[2] - node.box.min[2];
        };
        if (girth(a) < girth(b)) std::swap(a, b);
        const BoxTree::Node& larger = tree_.node(a);
        if (larger.is_leaf()) {
            crowding_[a] = crowding_[b] = Crowding::all;
            return;
        }
        for (const std::uint32_t child : {larger.left, larger.right}) {
            if (overlap(tree_.node(child).box, tree_.node(b).box)) search_between(child, b);
        }
        sum_up(a, larger);
    }

    void gather(std::uint32_t at, std::vector<BoxTree::Id>& ids) const {
        if (crowding_[at] == Crowding::none) return;
        const BoxTree::Node& node = tree_.node(at);
        if (node.is_leaf()) return ids.push_back(node.right);
        gather(node.left, ids);
        gather(node.right, ids);
    }

    const BoxTree& tree_;
    float depth_;
    std::vector<Crowding> crowding_;
};

}  // namespace

std::vector<BoxTree::Id> crowded_entries(const BoxTree& tree, double depth) {
    return tree.empty() ? std::vector<BoxTree::Id>() : CrowdSearch(tree, depth).run();
}

}  // namespace plumb
