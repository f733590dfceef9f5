#pragma once

#include "solids/overlap.hpp"

namespace plumb {

/// Whether it is a mesh of many small faces, with no three directions that much of it faces: a rock, a bush,
/// or rolling ground.
bool is_finely_curved(const Solid& solid);

/// Whether a move of the first solid is allowed, and parts the two.
using Parts = FunctionRef<bool(const Vec3&)>;

/// A move that `parts`, and no longer than `known`, which does. It tries the unit `directions` in their
/// order, and then turns the best by ever smaller angles (Kolda, Lewis and Torczon, "Optimization by direct
/// search"). No move is shorter than `least`, and `slack` is the shortest length worth saving.
Vec3 shortened_by_trial(const Vec3& known, std::span<const Vec3> directions, double least, double slack,
                        Parts parts);

}  // namespace plumb
