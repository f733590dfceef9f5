#pragma once

#include "solids/overlap.hpp"
#include "solids/witness.hpp"

namespace plumb {

/// A short move of `a` after which it no longer overlaps `b`. For two convex solids it is the shortest.
/// `decisive_depth` is as for `overlap_of`.
Vec3 minimum_translation(const Solid& a, const Solid& b, double tolerance, const Witness& witness, Ways ways,
                         double decisive_depth);

}  // namespace plumb
