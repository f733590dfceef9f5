#pragma once

#include "world/store/state.hpp"

namespace plumb {

/// Gives a linked body to each object of a newly loaded scene, or else adds a flaw that says why it gets
/// none.
void admit_objects(WorldState& world, ShapeCache* shapes);

}  // namespace plumb
