#pragma once

#include "world/store/state.hpp"

/// Entering bodies in the grids that cover the plan.
namespace plumb {

/// They are built when first asked for, which an edit must do before it changes a wall.
std::vector<HashGrid>& wall_ends_of(const WorldState& world);

/// The grid of its level that a slab or a wall belongs in.
auto& level_grid_of(auto& world, BodyId body) {
    const Body& own = world.bodies[body];
    return own.role == Role::slab ? world.levels[own.level].slabs : wall_ends_of(world)[own.level];
}
/// Calls `visit` with each rectangle under which the body belongs there.
void for_level_entries(const WorldState& world, BodyId body, FunctionRef<void(const Rect&)> visit);

enum class Listing : std::uint8_t { enter, withdraw };
/// Enters a placed slab or any wall in its level's grid, or withdraws it. Other bodies are in none.
void list_on_level(WorldState& world, BodyId body, Listing listing);

/// It is built when first asked for.
PlanIndex& plan_index_of(const WorldState& world);
PlanIndex::Spot spot_of(const WorldState& world, BodyId body);

}  // namespace plumb
