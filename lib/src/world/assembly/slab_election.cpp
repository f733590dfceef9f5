#include "world/assembly/slab_election.hpp"

#include "geometry/tolerances.hpp"
#include "index/wall_support.hpp"
#include "scene/names.hpp"
#include "scene/pose.hpp"

namespace plumb {

Quad lifting_footprint(const Item& item, const MeshShape* mesh, const Mat3& rotation) {
    const Bounds own = standing_bounds(item, mesh != nullptr ? mesh->bounds() : Bounds{});
    return footprint_of(own, in_plan(item.position), plan_heading(item.rotation, rotation),
                        tolerances::footprint_inset);
}

Lift lift_of(const WorldState& world, std::uint32_t level, const Quad& footprint, std::string_view pinned) {
    if (pinned == ground_id) return {};
    const Slab* best = nullptr;
    Lift lift;
    const auto outranks_best = [&](const Slab& slab) {
        if (best == nullptr || slab.id == pinned) return true;
        return best->id != pinned &&
               (slab.elevation != best->elevation ? slab.elevation > best->elevation : slab.id < best->id);
    };
    world.levels[level].slabs.query(grown(rect_of(footprint), tolerances::slab_edge), [&](BodyId body) {
        const Slab& slab = world.scene.slabs[world.bodies[body].slot];
        const Region& region = world.slabs[world.bodies[body].slot];
        if (!outranks_best(slab) || !region.outline_meets(footprint) ||
            region.has_hole_at(middle_of(footprint)))
            return;
        best = &slab;
        lift = {body, slab.elevation};
    });
    return lift;
}

Lift lift_of(const WorldState& world, const Wall& wall) {
    if (wall.support_slab == ground_id) return {no_body, wall.support_offset};
    WallSupport support(centre_line_of(wall), wall.thickness);
    world.levels[wall.level].slabs.query(support.rect(), [&](BodyId body) {
        const Slab& slab = world.scene.slabs[world.bodies[body].slot];
        support.offer({body, slab.id, slab.elevation}, world.slabs[world.bodies[body].slot]);
    });
    const std::optional<WallSupport::Slab> elected = support.elect(wall.support_slab);
    return elected ? Lift{elected->key, elected->elevation + wall.support_offset}
                   : Lift{no_body, wall.support_offset};
}

SlabElevation named(const WorldState& world, const Lift& lift) {
    return {lift.slab == no_body ? std::nullopt : std::optional(world.object(lift.slab).id), lift.elevation};
}

}  // namespace plumb
