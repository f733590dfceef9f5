#pragma once

#include "geometry/polygon.hpp"

namespace plumb {

/// The edges of what `outline` encloses, less the holes. The holes may overlap each other and the outline,
/// and any ring may cross itself. No two edges of the result cross, and it is read by the even-odd rule.
std::vector<Ring> outline_less_holes(const Ring& outline, std::span<const Ring> holes);

/// The same area as convex pieces that do not overlap.
std::vector<Quad> convex_pieces(const Ring& outline, std::span<const Ring> holes);

}  // namespace plumb
