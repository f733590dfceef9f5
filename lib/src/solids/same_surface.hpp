#pragma once

#include "solids/solid.hpp"

namespace plumb {

/// Whether two boxes or meshes have one surface to within `reach`, however each is cut into triangles.
/// Of two solids thinner than `reach`, one that lies on the other is not the same.
bool have_same_surface(const Solid& a, const Solid& b, double reach);

}  // namespace plumb
