#pragma once

#include <cstddef>

/// Every figure that the game profile rests on. Lengths are metres, and the manual lists the same ones.
namespace plumb::game {

/// A thing with a longer side is large, and a floor is at least this wide.
inline constexpr double largest_prop = 4;
/// Nothing longer is one thing made of parts, and a sky is at least this far over the middle of the level.
inline constexpr double largest_thing = 15;
/// A thing is flat if it is at most this share as thick as it is wide. A tile or a platform is also at least
/// this wide.
inline constexpr double flat_share = 1.0 / 3;
inline constexpr double least_tile = 0.9;
/// What is this near touches: parts are one thing, and a prop rests or hangs. One under four times as long
/// may hover by a quarter of its length.
inline constexpr double touching = 0.1;
/// What reaches no farther into something only grazes it, and something large may hover by no more.
inline constexpr double grazing = 0.05;
/// A prop that is no thicker may be fixed flat to something.
inline constexpr double thickest_fitting = 0.4;
/// A prop with no copies that is higher up than this may have been put there.
inline constexpr double greatest_slip = 1.5;
/// The shares of a prop that must be hidden, cut off by a wall, or inside another prop.
inline constexpr double buried_share = 0.9;
inline constexpr double cut_share = 0.2;
inline constexpr double deep_share = 0.35;
/// How far under all the scenery a prop is stray.
inline constexpr double stray_depth = 5;

}  // namespace plumb::game
