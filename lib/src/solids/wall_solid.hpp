#pragma once

#include <plumb/scene.hpp>

#include "index/prism_set.hpp"

namespace plumb {

/// A wall as it leaves one of its ends.
struct WallEnd {
    Vec2 point;
    Vec2 heading;
    double half_thickness;
    double shift = 0;  ///< Of its body, to the front of `heading`.
};

/// The wall's start and its end.
std::array<WallEnd, 2> ends_of(const Wall& wall);

/// What `own` adds to fill the notch outside a corner that it shares with `others`: its half of the mitre.
void add_joint(const WallEnd& own, std::span<const WallEnd> others, std::vector<Quad>& wedges);

/// The wall and its joints between two world heights, with its steps and less its openings.
PrismSet wall_solid(const Wall& wall, const Interval& heights, std::span<const Quad> wedges);
/// The panel that fills an opening, in a wall whose base is at world height `base`.
PrismSet panel_solid(const Wall& wall, const Opening& opening, double base);

inline double panel_depth(const Wall& wall, const Opening& opening) {
    return opening.depth > 0 ? std::min(opening.depth, wall.thickness) : wall.thickness;
}
inline Interval along_of(const Opening& opening) {
    return {opening.offset - opening.width / 2, opening.offset + opening.width / 2};
}
inline Interval heights_of(const Opening& opening, double base) {
    return {base + opening.sill, base + opening.sill + opening.height};
}

}  // namespace plumb
