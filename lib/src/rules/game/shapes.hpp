#pragma once

#include "rules/game/assemblies.hpp"

namespace plumb {

/// Gives each thing its `shape`. A shape is known by figures that moving,
/// turning and scaling do not change, since an exporter may give each copy a mesh of its own with its pose
/// baked in.
void number_shapes(const WorldState& world, std::span<Thing> things);

}  // namespace plumb
