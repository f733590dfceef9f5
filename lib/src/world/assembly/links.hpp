#pragma once

#include "world/store/state.hpp"

/// Parents and their children.
namespace plumb {

/// The part of its wall that an opening or an attached item takes. Nothing for any other item.
std::optional<WallPatch> patch_on_parent(const WorldState& world, BodyId body);
/// Makes an item or an opening a child of `parent`, and enters it in a wall's intervals if it is attached
/// there.
void link(WorldState& world, BodyId body, BodyId parent);
void unlink(WorldState& world, BodyId body);
/// Makes the body of a wall's opening, enters its id and links it.
BodyId add_opening(WorldState& world, BodyId wall, std::uint32_t slot);

}  // namespace plumb
