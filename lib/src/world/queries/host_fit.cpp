#include "world/queries/host_fit.hpp"

#include "geometry/tolerances.hpp"
#include "scene/pose.hpp"

namespace plumb {

WallFit fit_on_wall(const WorldState& world, BodyId wall, const WallPatch& patch, double allowance) {
    const double length = centre_line_of(world.wall(wall)).length();
    const double height = world.height_of(wall);
    const auto beyond_allowance = [&](double overhang) {
        return overhang > allowance + tolerances::threshold_slack ? overhang : 0;
    };
    WallFit fit{beyond_allowance(std::max(-patch.along.low, patch.along.high - length)),
                beyond_allowance(patch.up.high - height), beyond_allowance(-patch.up.low)};
    const double spare = height - patch.up.length();
    fit.is_too_tall = beyond_allowance(-spare) > 0 && (fit.past_top > 0 || fit.past_base > 0);
    if (fit.is_too_tall) return fit;
    if (fit.past_top > 0) fit.rise = std::max(spare - tolerances::wall_snap, 0.0) - patch.up.low;
    if (fit.past_base > 0) fit.rise = std::clamp(spare, 0.0, tolerances::wall_snap) - patch.up.low;
    return fit;
}

Vec3 move_in_world(const WorldState& world, BodyId wall, const WallPatch& patch, const Vec2& move) {
    const double along = (patch.along.low + patch.along.high) / 2;
    return wall_frame(world, wall, along + move.x).origin - wall_frame(world, wall, along).origin +
           Vec3(0, move.y, 0);
}

CeilingFit fit_on_ceiling(const WorldState& world, BodyId ceiling, const Item& item, const MeshShape* mesh,
                          double allowance) {
    const Mat3 rotation = rotation_matrix(item.rotation);
    const Vec2 heading = plan_heading(item.rotation, rotation);
    const Mat3 tilt = rotation_toward({heading.x, -heading.y}) * rotation;
    const Bounds tilted =
        bounds_in({Vec3(0), tilt}, own_bounds(item, mesh != nullptr ? mesh->bounds() : Bounds{}));
    const Quad footprint = footprint_of(tilted, in_plan(item.position), heading, allowance);
    const Region& region = world.ceilings[world.bodies[ceiling].slot];
    if (!region.outline_holds(footprint)) return CeilingFit::outside;
    return region.has_hole_at(middle_of(footprint)) ? CeilingFit::in_a_hole : CeilingFit::fits;
}

}  // namespace plumb
