#pragma once

#include "rules/context.hpp"

/// Searching for a finding's `move`, where no formula gives one.
namespace plumb {

using EndsIt = FunctionRef<bool(const Vec3& move)>;

/// A short move along one of the unit `directions` that ends the finding, looked for ever farther out.
std::optional<Vec3> search_for_move(std::span<const Vec3> directions, double farthest, EndsIt ends_it);

/// `move`, unless the subject is attached to a wall and so can only go along it and up it.
std::optional<Vec3> move_open_to(const WorldState& world, const PlacedSolid& subject,
                                 const std::optional<Vec3>& move, EndsIt ends_it);

/// "12 cm down", "40 cm, mostly toward -X", or only the length of a move between the axes.
std::string spoken_move(const Vec3& move);

}  // namespace plumb
