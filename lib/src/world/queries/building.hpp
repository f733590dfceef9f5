#pragma once

#include "world/store/placed_solid.hpp"

/// A building as people move through it.
namespace plumb {

/// The middle of each tread of a stair: of each of its level faces that look up.
std::vector<Vec3> treads_of(const Solid& stair);

struct Meeting {
    Ref ref;
    double distance = 0;
};

/// The first thing that `counts`, straight up from `point` for a `way` of 1 or down for -1, within `most`.
/// One that holds the point is met at 0. At equal distance the lower id wins.
std::optional<Meeting> first_in_line(const WorldState& world, const Vec3& point, double way, double most,
                                     FunctionRef<bool(const Ref&)> counts);

/// The holes of a slab or a ceiling.
std::span<const Polygon> holes_of(const WorldState& world, BodyId body);

/// Whether a slab is over or under a point, and has no hole there.
inline bool slab_covers(const WorldState& world, BodyId slab, const Vec2& point) {
    return world.slabs[world.bodies[slab].slot].covers(point);
}

/// The way through an opening. Where it was stored with a margin, that is left off its sides and top.
WallPatch clear_patch(const Opening& opening);

/// The box that a door needs clear: in front of its wall for a `side` of 1 and behind it for -1. With 0 it is
/// both, and the doorway between.
Solid door_space(const WorldState& world, BodyId door, double side);

/// The quarter circle that each leaf of a door sweeps, from the face that it opens toward, as wedges. Empty
/// unless the door is known to swing.
std::vector<Prism> door_sweep(const WorldState& world, BodyId door);

/// World Y of a level's plane.
inline double plane_of(const WorldState& world, std::uint32_t level) {
    return world.levels[level].plane;
}

}  // namespace plumb
