#pragma once

/// Every fixed distance that a judgement rests on, in metres. The two that users set are in `Distances`.
namespace plumb::tolerances {

/// Lengths this close are equal: well above the rounding of doubles at 500 km, well below anything authored.
inline constexpr double rounding = 1e-9;

/// Added to a threshold, so that a length written as exactly the threshold stays within it after arithmetic.
inline constexpr double threshold_slack = 1e-7;

/// Poses this close are the same pose. Exporters write six decimals.
inline constexpr double same_pose = 2e-6;

/// Faces of CSG brushes this near are flush, as single precision leaves them. The distance grows with the
/// tree, but stays well under the millimetre by which authors keep two faces apart. Neither figure is round,
/// so that no authored gap is exactly that wide.
inline constexpr double least_flush = 1.37e-5;
inline constexpr double most_flush = 1.37e-4;

/// A wall face this near a slab's edge is on it, and slabs this near in height are level with each other.
inline constexpr double slab_edge = 1e-4;

/// A footprint is drawn in by this, so that an item flush against a step is not lifted onto it.
inline constexpr double footprint_inset = 0.01;

/// A slab under less of a wall than this only brushes it.
inline constexpr double least_wall_support = 0.05;

/// Wall ends this close are one corner, and a wall shorter than this has no length.
inline constexpr double wall_joint = 0.001;

/// How far the flat pieces of a curve may stray from it: a quarter of the default tolerance.
inline constexpr double curve_error = 0.00025;

/// An item moved to fit its wall ends up this far from the base or the top.
inline constexpr double wall_snap = 0.05;

/// Tipping over a drop no larger than this, such as the edge of a rug, is harmless.
inline constexpr double harmless_drop = 0.1;

/// A mesh this tall, and wider than this both other ways, has room for a person.
inline constexpr double person_height = 2;
inline constexpr double person_width = 1;
/// A hole in its side is a way in if it is at least this large.
inline constexpr double doorway_height = 1.7;
inline constexpr double doorway_width = 0.5;
/// Terrain is at least this wide both ways.
inline constexpr double terrain_width = 15;
/// Square metres. A smaller level face of a stair is the top of a post, and no tread.
inline constexpr double least_tread_area = 0.02;
/// How far out from a door's face the first step lands.
inline constexpr double first_step = 0.3;
/// A wall this near to the face of another is in front of its openings, and blocks one by covering more than
/// this.
inline constexpr double in_front_of_an_opening = 0.05;
inline constexpr double least_blocking = 0.06;
/// A lower wall can be stepped over, and a narrower gap between two walls lets nobody through.
inline constexpr double least_enclosing_height = 1;
inline constexpr double closed_gap = 0.02;
/// An opening with a sill no higher comes down to the floor.
inline constexpr double highest_threshold = 0.3;
/// Square metres. Less is a duct or a cupboard.
inline constexpr double least_room_area = 2;
/// The space that a door needs on each side.
inline constexpr double door_space = 0.65;

}  // namespace plumb::tolerances
