#include "world/queries/shifts.hpp"

#include "scene/pose.hpp"
#include "world/assembly/poses.hpp"

namespace plumb {

BodyId slab_after_move(const WorldState& world, BodyId item, const Vec3& move) {
    const Item& own = world.item(item);
    const PlacedItem& placed = world.items[world.bodies[item].slot];
    Quad footprint = lifting_footprint(own, placed.mesh, placed.frame().axes);
    for (Vec2& corner : footprint) corner += in_plan(move);
    return lift_of(world, own.level, footprint, own.support_slab).slab;
}

Vec3 move_in_own_frame(const WorldState& world, BodyId body, const Vec3& move) {
    const BodyId parent = world.bodies[body].parent;
    if (parent == no_body || world.bodies[parent].role == Role::ceiling) return move;
    if (world.bodies[parent].role == Role::item)
        return move * world.items[world.bodies[parent].slot].frame().axes;

    const bool is_an_item = world.bodies[body].role == Role::item;
    const double start = is_an_item ? world.item(body).position.x : world.opening(body).offset;
    const Vec3 goal = wall_frame(world, parent, start).origin + move;
    // A curved wall takes a few steps, each along its tangent.
    constexpr int steps = 6;
    double along = start;
    Vec3 rest{0};
    for (int step = 0; step < steps; ++step) {
        const Frame frame = wall_frame(world, parent, along);
        rest = (goal - frame.origin) * frame.axes;
        along += rest.x;
    }
    return {along - start, move.y, is_an_item && !is_on_a_wall(world.item(body)) ? rest.z : 0};
}

}  // namespace plumb
