#include "world/assembly/plan_entries.hpp"

#include "geometry/tolerances.hpp"
#include "scene/pose.hpp"
#include "world/assembly/slab_election.hpp"
#include "world/store/placed_solid.hpp"

namespace plumb {

void for_level_entries(const WorldState& world, BodyId body, FunctionRef<void(const Rect&)> visit) {
    const Body& listed = world.bodies[body];
    if (listed.role == Role::slab && !world.slabs[listed.slot].solid().prisms().empty())
        visit(world.slabs[listed.slot].rect());
    if (listed.role == Role::wall &&
        glm::distance(world.wall(body).start, world.wall(body).end) >= tolerances::wall_joint) {
        for (const Vec2& end : {world.wall(body).start, world.wall(body).end}) visit({end, end});
    }
}

void list_on_level(WorldState& world, BodyId body, Listing listing) {
    for_level_entries(world, body, [&](const Rect& rect) {
        HashGrid& grid = level_grid_of(world, body);
        listing == Listing::enter ? grid.insert(body, rect) : grid.remove(body, rect);
    });
}

std::vector<HashGrid>& wall_ends_of(const WorldState& world) {
    return world.wall_ends.get([&] {
        auto grids = std::make_unique<std::vector<HashGrid>>(world.levels.size());
        for (BodyId body = 0; body < world.bodies.size(); ++body) {
            if (world.bodies[body].role != Role::wall) continue;
            for_level_entries(world, body,
                              [&](const Rect& end) { (*grids)[world.bodies[body].level].insert(body, end); });
        }
        return grids;
    });
}

PlanIndex::Spot spot_of(const WorldState& world, BodyId body) {
    const Body& own = world.bodies[body];
    if (own.role == Role::collider) return {};
    PlanIndex::Spot spot{body_bounds(world, body), own.level};
    // A change of slab finds what it may lift through these spots, so they cover all that elects a slab.
    const auto cover = [&](const Rect& rect) {
        const double height = is_empty(spot.bounds) ? world.levels[own.level].plane : spot.bounds.min.y;
        spot.bounds = merged(spot.bounds, at_heights(rect, height, height));
    };
    if (own.role == Role::wall) {
        const CentreLine line = centre_line_of(world.wall(body));
        cover(grown(rect_of(line.polyline(line.steps(0))),
                    world.wall(body).thickness / 2 + tolerances::wall_joint));
    } else if (own.role == Role::ceiling) {
        cover(rect_of(world.scene.ceilings[own.slot].polygon));
    } else if (own.role == Role::item && own.parent == no_body) {
        cover(rect_of(lifting_footprint(world.item(body), world.items[own.slot].mesh,
                                        world.items[own.slot].frame().axes)));
    } else if (own.role == Role::item && world.item(body).attach_to == Attachment::ceiling) {
        spot.ceiling = own.parent;
    }
    return spot;
}

PlanIndex& plan_index_of(const WorldState& world) {
    return world.plan_index.get([&] {
        auto plan_index = std::make_unique<PlanIndex>(world.levels.size());
        for (const bool is_ceiling : {true, false}) {
            for (BodyId body = 0; body < world.bodies.size(); ++body) {
                const Role role = world.bodies[body].role;
                if (role != Role::free && role != Role::collider && (role == Role::ceiling) == is_ceiling)
                    plan_index->set(body, spot_of(world, body));
            }
        }
        return plan_index;
    });
}

}  // namespace plumb
