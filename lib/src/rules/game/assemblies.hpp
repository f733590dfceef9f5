#pragma once

#include "rules/game/object_roles.hpp"

namespace plumb {

/// Gathers `items` into things. Items that touch are one thing if they share a pose, or a parent under which
/// there is little else. `bounds` is by body.
std::vector<Prop> assemble(const WorldState& world, std::span<const BodyId> items,
                           std::span<const Bounds> bounds);

}  // namespace plumb
