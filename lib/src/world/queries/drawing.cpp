#include "world/queries/drawing.hpp"

#include <tuple>

#include "scene/pose.hpp"
#include "solids/wall_solid.hpp"
#include "world/store/placed_solid.hpp"

namespace plumb {
namespace {

Drawn drawn_of(const WorldState& world, BodyId body) {
    const Bounds bounds = body_bounds(world, body);
    return {&world.object(body), world.bodies[body].kind, {bounds.min.y, bounds.max.y}};
}

DrawnWall draw_wall(const WorldState& world, BodyId body) {
    const Wall& wall = world.wall(body);
    const CentreLine line = centre_line_of(wall);
    DrawnWall drawn{drawn_of(world, body)};
    for (const Prism& prism : world.walls[world.bodies[body].slot].solid.prisms()) {
        if (prism.heights.low <= world.base_of(body) &&
            prism.heights.length() >= world.height_of(body) - 1e-6)
            drawn.pieces.push_back(prism.base);
    }
    for (const Opening& opening : wall.openings) {
        const Interval along = common_part(along_of(opening), {0, line.length()});
        if (along.length() <= 0) continue;
        drawn.openings.push_back({{&opening, opening.kind, heights_of(opening, world.base_of(body))},
                                  line.strip(along, wall.thickness / 2),
                                  opening.hinge_at_end,
                                  opening.swing,
                                  opening.door_type});
    }
    return drawn;
}

DrawnItem draw_item(const WorldState& world, BodyId body) {
    const Solid solid = solid_of(world, {body});
    DrawnItem drawn{drawn_of(world, body),
                    &world.item(body),
                    {},
                    solid.is_mesh() ? &solid.mesh->geometry() : nullptr,
                    solid.frame};
    Ring points;
    if (solid.is_mesh()) {
        for (const Vec3& vertex : drawn.mesh->vertices) points.push_back(in_plan(solid.frame.point(vertex)));
    } else {
        const Convex box(solid.frame, solid.half);
        for (const Vec3& corner : box.corners()) points.push_back(in_plan(corner));
    }
    drawn.hull = convex_hull(std::move(points));
    return drawn;
}

DrawnBlocks draw_blocks(const WorldState& world, BodyId body) {
    const Blocks& blocks = world.scene.blocks[world.bodies[body].slot];
    DrawnBlocks drawn{drawn_of(world, body), in_plan(blocks.origin), blocks.size};
    std::vector<Cell> cells = world.grid(body).sorted_cells();
    std::sort(cells.begin(), cells.end(), [](const Cell& a, const Cell& b) {
        return std::tie(a[2], a[0], b[1]) < std::tie(b[2], b[0], a[1]);
    });
    for (const Cell& cell : cells) {
        if (!drawn.columns.empty() && drawn.columns.back().i == cell[0] && drawn.columns.back().k == cell[2])
            continue;
        drawn.columns.push_back({cell[0], cell[2], solid_of(world, {body, cell}).bounds.max.y});
    }
    return drawn;
}

}  // namespace

std::vector<LevelDrawing> draw_levels(const World& world) {
    const WorldState& state = world.state();
    std::vector<LevelDrawing> levels;
    for (std::size_t level = 0; level < state.levels.size(); ++level)
        levels.push_back({&state.scene.levels[level], state.levels[level].plane});
    const auto level_of = [&](BodyId body) -> LevelDrawing& { return levels[state.bodies[body].level]; };
    for (const BodyId body : state.listed(Role::slab)) {
        const Slab& slab = state.scene.slabs[state.bodies[body].slot];
        level_of(body).slabs.push_back({drawn_of(state, body), &slab.polygon, &slab.holes});
    }
    for (const BodyId body : state.listed(Role::ceiling)) {
        const Ceiling& ceiling = state.scene.ceilings[state.bodies[body].slot];
        level_of(body).ceilings.push_back({drawn_of(state, body), &ceiling.polygon, &ceiling.holes});
    }
    for (const BodyId body : state.listed(Role::wall)) level_of(body).walls.push_back(draw_wall(state, body));
    for (const BodyId body : state.listed(Role::item)) level_of(body).items.push_back(draw_item(state, body));
    for (const BodyId body : state.listed(Role::grid))
        level_of(body).blocks.push_back(draw_blocks(state, body));
    return levels;
}

}  // namespace plumb
