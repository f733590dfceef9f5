#pragma once

#include "geometry/separating_axes.hpp"
#include "solids/drop.hpp"

/// Whether what a solid overlaps counts as under it.
namespace plumb {

/// It does if the shortest way out is up, or if the solid is mostly within something that reaches lower.
/// `met` is the way down of a piece of the one through a piece of the other.
std::optional<Landing> landing_within(const Solid& own, const Solid& other, const Passage& met,
                                      double tolerance);

/// The same where either is a mesh. Single triangles say too little, so it is judged by the box around it.
std::optional<Landing> landing_by_boxes(const Solid& a, const Solid& b, double tolerance);

}  // namespace plumb
