#pragma once

/// The figures that the rules of play rest on. Lengths are metres, and the manual lists the same ones.
namespace plumb::play {

/// A face is covered if a collider is this near it.
inline constexpr double covered_within = 0.3;
/// A collider may be shifted by less than this.
inline constexpr double least_shift = 0.245;
/// A collider is too small at this share of its mesh, and too large at this many times.
inline constexpr double too_small = 0.65;
inline constexpr double too_large = 2.5;
/// A mesh with a shorter longest side, or middle one, needs no collider.
inline constexpr double least_solid_length = 0.9;
inline constexpr double least_solid_width = 0.5;
/// Of a player that gives no size.
inline constexpr double player_radius = 0.3;
inline constexpr double player_height = 1.8;
/// A boundary is closed if less than this share of the walkable floor's edge is open.
inline constexpr double open_share = 0.15;
/// A longer break, or a wider hole, is meant.
inline constexpr double longest_break = 12;
/// Faces that are this near are in one plane, and fight if they share this many square metres.
inline constexpr double same_plane = 0.00002;
inline constexpr double least_fighting_area = 0.1;

}  // namespace plumb::play
