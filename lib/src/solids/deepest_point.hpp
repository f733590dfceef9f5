#pragma once

#include "solids/solid.hpp"

namespace plumb {

/// How far under the surface of `other` the deepest point of `own` lies, to within half a millimetre or 5%.
/// If only sheets of `other` are crossed, it is how far `own` reaches out on the side where it reaches less.
/// The two overlap, and a move of length `most` parts them, which no point can lie deeper than.
double penetration_of(const Solid& own, const Solid& other, double most);

}  // namespace plumb
