#pragma once

#include <plumb/scene.hpp>
#include <span>

namespace plumb::pascal {

/// The outlines that the editor uses for a level's floors, in their order.
///
/// A stored outline runs along the centre lines of walls. Where a stretch of it lies along a wall, it moves
/// to the wall's outer face. Where another floor lies across, the two meet at the centre line, or at the
/// lower one's face. The floors and the walls have no faults.
std::vector<Polygon> grown_outlines(std::span<const Slab* const> floors, std::span<const Wall* const> walls);

}  // namespace plumb::pascal
