#pragma once

#include "rules/play/walkable_floor.hpp"

namespace plumb {

/// A nearly level rectangle of the walkable floor.
struct FloorPatch {
    Rect plan;
    double height = 0;  ///< Of its highest place.
};

/// The floor that `players` reach, in few enough pieces for a page. A rough one is sampled more coarsely.
std::vector<FloorPatch> patches_of(const WalkableFloor& floor, std::span<const Player> players);

}  // namespace plumb
