#pragma once

#include "geometry/tolerances.hpp"

/// The figures of `no-route`, in metres unless they say otherwise.
namespace plumb::routes {

/// What is no higher than this is stepped on, and what begins no lower than that is walked under.
inline constexpr double highest_step = tolerances::highest_threshold + tolerances::threshold_slack;
inline constexpr double head_height = tolerances::doorway_height - tolerances::threshold_slack;
/// A person is taken as this much narrower, and so passes a gap of just their width.
inline constexpr double squeeze = 0.001;
/// Square metres. Less of a room's floor is not missed.
inline constexpr double least_lost_floor = 1.5;
/// A strip that is nowhere this wide is the gap behind something.
inline constexpr double least_useful_width = 0.75;
/// No one walks between the parts of a piece of furniture that is no longer than this.
inline constexpr double compact_furniture = 1.5;
/// A door leads to the room that begins within this of its wall, which may have another wall against it.
inline constexpr double doorway_reach = 0.35;
/// One steps off a stair this far from the middle of a tread, on to a floor that is within that of its
/// height.
inline constexpr double stair_reach = 0.6;
inline constexpr double stair_shortfall = 1;
/// A level or a sill this near to the ground is entered from it. The step itself is for `door-drop` to judge.
inline constexpr double near_the_ground = 1.5;
/// How far an item may be moved to open a way.
inline constexpr double longest_move = 1.6;

/// Of a person `width` wide.
constexpr double radius_of(double width) {
    return width > 3 * squeeze ? (width - squeeze) / 2 : squeeze;
}

}  // namespace plumb::routes
