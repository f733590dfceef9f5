#include "world/assembly/poses.hpp"

#include "geometry/tolerances.hpp"
#include "scene/pose.hpp"
#include "solids/wall_solid.hpp"
#include "world/assembly/plan_entries.hpp"
#include "world/store/placed_solid.hpp"

namespace plumb {
namespace {

/// Where along a wall's Z the item's origin lies.
double offset_from_wall(const Item& item, const Wall& wall, const MeshShape* mesh, const Mat3& rotation) {
    if (!is_on_a_wall(item)) return item.position.z;
    const Bounds shape =
        bounds_in({Vec3(0), rotation}, standing_bounds(item, mesh != nullptr ? mesh->bounds() : Bounds{}));
    if (item.attach_to == Attachment::wall) return -middle_of(shape).z;
    const double face = wall.thickness / 2 + item.standoff;
    return item.side == Side::front ? face - shape.min.z : -face - shape.max.z;
}

double ceiling_surface(const WorldState& world, BodyId ceiling) {
    const Body& body = world.bodies[ceiling];
    return world.levels[body.level].plane + body.elevation - world.scene.ceilings[body.slot].drop;
}

std::vector<Quad> joints_of(const WorldState& world, BodyId body) {
    std::vector<Quad> wedges;
    std::vector<WallEnd> others;
    for (const WallEnd& own : ends_of(world.wall(body))) {
        others.clear();
        for_walls_ending_at(world, world.bodies[body].level, own.point, [&](BodyId other) {
            if (other == body) return;
            for (const WallEnd& end : ends_of(world.wall(other))) {
                if (glm::distance(end.point, own.point) <= tolerances::wall_joint) others.push_back(end);
            }
        });
        add_joint(own, others, wedges);
    }
    return wedges;
}

void place_wall(WorldState& world, BodyId id) {
    Body& body = world.bodies[id];
    const Wall& wall = world.wall(id);
    const Lift lift = lift_of(world, wall);
    body.slab = lift.slab;
    body.elevation = lift.elevation;

    PlacedWall& placed = world.walls[body.slot];
    placed.top = wall.height ? lift.elevation + *wall.height
                             : wall.top.value_or(world.scene.levels[body.level].height);
    placed.solid = wall_solid(wall, {world.base_of(id), world.levels[body.level].plane + placed.top},
                              joints_of(world, id));
    placed.panels.clear();
    for (const Opening& opening : wall.openings)
        placed.panels.push_back(panel_solid(wall, opening, world.base_of(id)));
}

void place_slab(WorldState& world, const Body& body) {
    const Slab& slab = world.scene.slabs[body.slot];
    const double plane = world.levels[body.level].plane;
    const double top = plane + slab.elevation;
    Region& region = world.slabs[body.slot] = Region(slab.polygon, slab.holes, {top - slab.thickness, top});
    // The sides are sheets. Each gets its hair of thickness on the side that is not seen.
    constexpr double sheet = 0.002;
    if (slab.rim) region.add_sides(slab.polygon, sheet, {top, plane + *slab.rim});
    if (slab.skirt) region.add_sides(slab.polygon, -sheet, {plane + *slab.skirt, top - slab.thickness});
}

void place_ceiling(WorldState& world, BodyId id) {
    Body& body = world.bodies[id];
    const Ceiling& ceiling = world.scene.ceilings[body.slot];
    body.elevation = ceiling.height.value_or(world.scene.levels[body.level].height);
    const double surface = ceiling_surface(world, id);
    world.ceilings[body.slot] = Region(ceiling.polygon, ceiling.holes, {surface, surface});
}

void place_item(WorldState& world, Body& body) {
    PlacedItem& placed = world.items[body.slot];
    const ItemPose pose = pose_of(world, world.scene.items[body.slot], placed.mesh, body.parent);
    placed = {pose.frame, placed.mesh};
    body.slab = pose.lift.slab;
    body.elevation = pose.lift.elevation;
}

void set_ancestry(WorldState& world, BodyId id) {
    Body& body = world.bodies[id];
    if (body.parent == no_body) {
        body.depth = 0;
        body.far_ancestor = id;
        return;
    }
    const Body& parent = world.bodies[body.parent];
    const Body& far = world.bodies[parent.far_ancestor];
    body.level = parent.level;
    if (body.role == Role::item) world.scene.items[body.slot].level = parent.level;
    body.depth = parent.depth + 1;
    body.far_ancestor = parent.depth - far.depth == far.depth - world.bodies[far.far_ancestor].depth
                            ? far.far_ancestor
                            : body.parent;
}

}  // namespace

Frame wall_frame(const WorldState& world, BodyId wall, double along) {
    const CentreLine line = centre_line_of(world.wall(wall));
    return {at_height(line.point(along), world.base_of(wall)), rotation_toward(line.heading(along))};
}

ItemPose pose_of(const WorldState& world, const Item& item, const MeshShape* mesh, BodyId parent) {
    const Mat3 rotation = rotation_matrix(item.rotation);
    if (parent == no_body) {
        const bool may_be_lifted = world.levels[item.level].slabs.was_ever_used();
        const Lift lift = may_be_lifted ? lift_of(world, item.level, lifting_footprint(item, mesh, rotation),
                                                  item.support_slab)
                                        : Lift();
        const double floor = world.levels[item.level].plane +
                             (world.scene.heights_from == HeightsFrom::slab ? lift.elevation : 0);
        return {{item.position + Vec3(0, floor, 0), rotation}, lift};
    }
    const Body& host = world.bodies[parent];
    if (host.role == Role::ceiling)
        return {{item.position + Vec3(0, ceiling_surface(world, parent), 0), rotation}};
    if (host.role == Role::wall) {
        const Frame frame = wall_frame(world, parent, item.position.x);
        return {
            {frame.point({0, item.position.y, offset_from_wall(item, world.wall(parent), mesh, rotation)}),
             frame.axes * rotation}};
    }
    const Frame frame = world.items[host.slot].frame();
    // A third axis that is the product of the others would double their rounding at each step down a chain.
    return {{frame.point(item.position), squared_up(frame.axes * rotation)}};
}

void for_walls_ending_at(const WorldState& world, std::uint32_t level, const Vec2& point,
                         FunctionRef<void(BodyId)> visit) {
    wall_ends_of(world)[level].query(grown(Rect{point, point}, 2 * tolerances::wall_joint), visit);
}

void place(WorldState& world, BodyId body) {
    set_ancestry(world, body);
    switch (world.bodies[body].role) {
        case Role::item:
        case Role::collider:
            return place_item(world, world.bodies[body]);
        case Role::wall:
            return place_wall(world, body);
        case Role::slab:
            return place_slab(world, world.bodies[body]);
        case Role::ceiling:
            return place_ceiling(world, body);
        default:
            return;
    }
}

}  // namespace plumb
