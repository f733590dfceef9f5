#pragma once

#include <cstddef>

/// The figures of moves and fixes. Lengths are metres.
namespace plumb::fixes {

inline constexpr double longest_safe_move = 0.5;
/// What hangs higher than this over furniture may well be meant to be on its wall.
inline constexpr double longest_safe_drop_onto_furniture = 0.15;
/// How far a move that starts no other finding is looked for.
inline constexpr double nearby = 2;
/// The farthest from a door that something can be in its way.
inline constexpr double reach_of_a_door = 1.4;
/// A move is measured in these steps.
inline constexpr double grain = 1e-4;
/// How far a written number may be rounded, or half the tolerance if that is less.
inline constexpr double rounding = 0.0005;
/// An overlap that is there already may grow by this much.
inline constexpr double slight_deepening = 0.005;

/// How many places one search tries.
inline constexpr int most_places = 40;
/// An object with more collisions and grazes is in a pile, where every way out leads into something else.
inline constexpr unsigned most_clashes = 8;
/// A larger group is not tried in its new place, so its fix is unsafe.
inline constexpr std::size_t most_movers = 1000;

}  // namespace plumb::fixes
