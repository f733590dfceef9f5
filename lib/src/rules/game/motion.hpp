#pragma once

#include "rules/game/object_roles.hpp"

namespace plumb {

/// What moves a thing, as its file says. A mesh beside a trigger, with nothing solid, is a pickup.
Motion motion_of(const WorldState& world, const NodeTree& tree, const Thing& thing);

}  // namespace plumb
