#pragma once

#include "rules/context.hpp"

namespace plumb {

/// Where the objects of unknown shape may be. Nothing is said to lack what one of them might give.
class Unknowns {
public:
    explicit Unknowns(const CheckContext& context) : all_(authored(context.world).unchecked) {
        const std::vector<Node>& nodes = authored(context.world).nodes;
        tree_ = BoxTree(all_.size(), [&](BoxTree::Id index) {
            // A character holds nothing up.
            const auto node = static_cast<std::size_t>(all_[index].node);
            return node < nodes.size() && nodes[node].moves ? Bounds()
                                                            : extent_of(context.world, all_[index]);
        });
        for (const Unchecked& object : all_) {
            if (object.is_extent_guessed && (ground_ == nullptr || object.id < ground_->id))
                ground_ = &object;
        }
    }

    /// One that may be in `box`; null if none may.
    [[nodiscard]] const Unchecked* one_in(const Bounds& box) const {
        const Unchecked* found = nullptr;
        tree_.query(box, [&](BoxTree::Id index) { return (found = &all_[index]) == nullptr; });
        return found;
    }
    [[nodiscard]] bool may_be_in(const Bounds& box) const { return one_in(box) != nullptr; }
    /// One that may be anywhere under `box`.
    [[nodiscard]] const Unchecked* one_under(Bounds box) const {
        box.min.y = -limits::coordinate;
        return one_in(box);
    }
    /// One whose size is not known, which may be the ground of whatever has no other; null if there is none.
    [[nodiscard]] const Unchecked* possible_ground() const { return ground_; }

private:
    std::span<const Unchecked> all_;
    BoxTree tree_;
    const Unchecked* ground_ = nullptr;
};

}  // namespace plumb
