#include "world/queries/block_neighbours.hpp"

namespace plumb {

BlockNeighbours::BlockNeighbours(const WorldState& world, double reach) {
    const std::vector<BodyId> grids = world.listed(Role::grid);
    if (grids.empty()) return;
    const BoxTree spaces(grids.size(),
                         [&](BoxTree::Id index) { return grown(body_bounds(world, grids[index]), reach); });
    const auto is_near_a_grid = [&](BodyId body, const Bounds& bounds) {
        return !spaces.query(bounds, [&](BoxTree::Id index) { return grids[index] == body; });
    };
    world.tree.query(spaces.bounds(), [&](BodyId body) {
        if (world.bodies[body].role != Role::grid) {
            if (is_near_a_grid(body, world.tree.bounds_of(body))) things_.push_back({body});
            return true;
        }
        for (const BlockGrid::Chunk& chunk : world.grid(body).chunks()) {
            if (chunk.bits != 0 &&
                is_near_a_grid(body, grid_to_world(world, body, BlockGrid::bounds_of(chunk))))
                chunk.for_each_cell([&](const Cell& cell) { things_.push_back({body, cell}); });
        }
        return true;
    });
    tree_ = BoxTree(things_.size(), [&](BoxTree::Id index) {
        const Ref& thing = things_[index];
        return merged(solid_of(world, thing).bounds, solid_of(world, thing, Purpose::support).bounds);
    });
}

}  // namespace plumb
