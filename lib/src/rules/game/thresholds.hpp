#pragma once

#include <cstddef>

/// Every figure that the game profile rests on. Lengths are metres, and the manual lists the same ones.
namespace plumb::game {

/// A thing with a longer side is scenery.
inline constexpr double largest_prop = 4;
/// A tile is at least this long, and at most this share as thick.
inline constexpr double least_tile = 0.9;
inline constexpr double tile_thickness = 1.0 / 3;
/// A sky is at least this far over the middle of the level.
inline constexpr double least_sky = 15;
/// Parts whose bounds are this near touch.
inline constexpr double parts_touch = 0.1;
/// Items that share a pose, or a parent, may be one thing if all that do lie within this.
inline constexpr double largest_posed_thing = 15;
inline constexpr double largest_family = 6;
/// A prop may hover by this, or by this share of its length if that is less. With no copies to go by, it may
/// by twice as much.
inline constexpr double least_gap = 0.1;
inline constexpr double least_gap_share = 0.25;
/// What reaches no farther into a wall only leans on it.
inline constexpr double leaning = 0.05;
/// A prop that is higher up than this was put there, unless its copies say otherwise.
inline constexpr double greatest_slip = 1;
/// A prop thinner than this share of its length is a sign, a decal or a door.
inline constexpr double thin_share = 0.15;
/// The shares of a prop that must be hidden, cut off by a wall, or inside another prop.
inline constexpr double buried_share = 0.9;
inline constexpr double cut_share = 0.2;
inline constexpr double deep_share = 0.35;
/// A face is a wall's if its normal rises or falls by no more than this.
inline constexpr double steep_normal = 0.5;
/// Solid scenery in which this many props stand is a room, or water.
inline constexpr std::size_t props_in_a_room = 3;
/// A shape is strewn if this many of its copies, and most of them, reach into other props.
inline constexpr std::size_t strewn_copies = 10;
/// How far under all the scenery a prop is stray.
inline constexpr double stray_depth = 5;

}  // namespace plumb::game
