#pragma once

#include <memory>
#include <vector>

#include "geometry/convex.hpp"
#include "index/box_tree.hpp"

namespace plumb {

/// The convex pieces of one solid, with a tree over them if they are many.
class PrismSet {
public:
    PrismSet() = default;
    explicit PrismSet(std::vector<Prism> prisms) : prisms_(std::move(prisms)) {
        constexpr std::size_t most_without_a_tree = 12;
        prisms_.shrink_to_fit();
        for (const Prism& prism : prisms_) bounds_ = merged(bounds_, bounds_of(prism));
        if (prisms_.size() <= most_without_a_tree) return;
        tree_ =
            std::make_unique<BoxTree>(prisms_.size(), [&](BoxTree::Id id) { return bounds_of(prisms_[id]); });
    }

    [[nodiscard]] const std::vector<Prism>& prisms() const { return prisms_; }
    [[nodiscard]] const Bounds& bounds() const { return bounds_; }

    /// As `BoxTree::walk`, over prisms.
    template <class Score, class Visit>
    void walk(const double& limit, const Score& score, const Visit& visit) const {
        if (tree_) return tree_->walk(limit, score, [&](BoxTree::Id id) { visit(prisms_[id]); });
        for (const Prism& prism : prisms_) {
            if (is_within(score(bounds_of(prism)), limit)) visit(prism);
        }
    }

    /// Whether `test` holds for any prism near `rect`, at whatever height.
    template <class Test>
    bool any_near(const Rect& rect, const Test& test) const {
        if (!tree_) return std::any_of(prisms_.begin(), prisms_.end(), test);
        return !tree_->query(at_heights(rect, -infinity, infinity),
                             [&](BoxTree::Id id) { return !test(prisms_[id]); });
    }

private:
    std::vector<Prism> prisms_;
    Bounds bounds_;
    std::unique_ptr<BoxTree> tree_;
};

}  // namespace plumb
