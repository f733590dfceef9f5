#pragma once

#include "report/close_ups/finding_view.hpp"

/// The spaces that rules need, as prisms. Each `add` is for a view that has its subject and its point.
namespace plumb {

/// In an opening, and just before each of its faces.
Prism way_through(const WorldState& world, BodyId opening);
/// `box` is upright.
Prism prism_of_box(const Solid& box);

void add_area(const Ring& outline, const Interval& heights, FindingView& view);
void add_cut_off_floor(const Finding& finding, FindingView& view);
void add_missing_landing(const WorldState& world, const Finding& finding, FindingView& view);
void add_space_over_treads(const Solid& stair, double headroom, FindingView& view);
/// If the other has a hole over the stair. The view has the space over its treads.
void add_short_hole(const WorldState& world, FindingView& view);
/// The view has one other object.
void add_clearance(const WorldState& world, const Finding& finding, double clearance, FindingView& view);
/// The subject's wall or ceiling, and where on it things may be: before its faces, or under it.
void add_host(const WorldState& world, FindingView& view);

}  // namespace plumb
