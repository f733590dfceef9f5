#pragma once

#include "rules/context.hpp"

namespace plumb {

/// Where the objects of unknown shape may be. Nothing is said to lack what one of them might give.
class Unknowns {
public:
    explicit Unknowns(const CheckContext& context)
        : tree_(authored(context.world).unchecked.size(), [&](BoxTree::Id index) {
              return extent_of(context.world, authored(context.world).unchecked[index]);
          }) {}

    [[nodiscard]] bool may_be_in(const Bounds& box) const {
        return !tree_.empty() && !tree_.query(box, [](BoxTree::Id /*object*/) { return false; });
    }

private:
    BoxTree tree_;
};

}  // namespace plumb
