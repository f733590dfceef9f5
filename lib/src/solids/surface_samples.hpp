#pragma once

#include <span>
#include <vector>

#include "solids/solid.hpp"

namespace plumb {

/// `count` points spread evenly by area over the faces of all the solids, or none if they have no area.
std::vector<Vec3> surface_samples(std::span<const Solid> solids, std::size_t count);

}  // namespace plumb
