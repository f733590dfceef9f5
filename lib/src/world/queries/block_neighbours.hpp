#pragma once

#include "world/store/placed_solid.hpp"

namespace plumb {

/// Finds what is near a block, outside its own grid. A world may have a grid for each material, all in one
/// space, and asking each of them in turn would cost as much as there are grids.
class BlockNeighbours {
public:
    /// It serves boxes that reach no farther than `reach` from their block.
    BlockNeighbours(const WorldState& world, double reach);

    /// As `for_things_near`.
    bool for_things_near(const Ref& block, const Bounds& box, FunctionRef<bool(const Ref&)> visit) const {
        return tree_.query(box, [&](BoxTree::Id index) {
            return things_[index].body == block.body || visit(things_[index]);
        });
    }

private:
    std::vector<Ref> things_;  ///< The blocks near another grid, and the other bodies near any.
    BoxTree tree_;
};

}  // namespace plumb
