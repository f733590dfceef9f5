#pragma once

#include "rules/game/object_roles.hpp"

namespace plumb {

/// For each prop, a number from 1 that it shares with its copies. A shape is known by figures that moving,
/// turning and scaling do not change, since an exporter may give each copy a mesh of its own with its pose
/// baked in.
std::vector<std::uint32_t> number_shapes(const WorldState& world, std::span<const Prop> props);

}  // namespace plumb
