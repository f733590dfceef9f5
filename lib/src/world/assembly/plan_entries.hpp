#pragma once

#include "world/store/state.hpp"

/// Entering bodies in the grids that cover the plan.
namespace plumb {

/// Calls `visit` with each grid and rectangle under which the body belongs in its level.
void for_level_entries(const WorldState& world, BodyId body,
                       FunctionRef<void(HashGrid PlacedLevel::*, const Rect&)> visit);

enum class Listing : std::uint8_t { enter, withdraw };
/// Enters a placed slab or any wall in its level's grid, or withdraws it. Other bodies are in none.
void list_on_level(WorldState& world, BodyId body, Listing listing);

/// It is built when first asked for.
PlanIndex& plan_index_of(const WorldState& world);
PlanIndex::Spot spot_of(const WorldState& world, BodyId body);

}  // namespace plumb
