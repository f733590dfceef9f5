#include "world/queries/inventory.hpp"

#include <algorithm>

#include "base/parallel.hpp"
#include "world/store/placed_solid.hpp"

namespace plumb {
namespace {

/// Empty if the body has no solid.
Bounds bounds_of_points(const WorldState& world, BodyId body) {
    if (world.bodies[body].role == Role::grid) {
        Bounds cells;
        for (const BlockGrid::Chunk& chunk : world.grid(body).chunks())
            chunk.for_each_cell([&](const Cell& cell) { cells = merged(cells, BlockGrid::bounds_of(cell)); });
        return is_empty(cells) ? cells : grid_to_world(world, body, cells);
    }
    const Solid solid = solid_of(world, {body});
    if (!solid.is_mesh()) return solid.bounds;
    const TriangleMesh& mesh = solid.mesh->geometry();
    Bounds bounds;
    for (const Vec3& vertex : mesh.vertices) extend(bounds, solid.frame.point(vertex));
    return bounds;
}

}  // namespace

std::vector<SolidObject> solid_objects(const World& world, Purpose purpose) {
    const WorldState& state = world.state();
    std::vector<SolidObject> objects = parallel_collect<SolidObject>(
        state.bodies.size(), 64, [&](std::size_t index, std::vector<SolidObject>& found) {
            const auto body = static_cast<BodyId>(index);
            if (!state.tree_for(purpose).holds(body)) return;
            const Body& own = state.bodies[body];
            const Bounds bounds = bounds_of_points(state, body);
            if (!is_empty(bounds))
                found.push_back({&state.object(body), own.kind, &state.scene.levels[own.level], bounds});
        });
    std::sort(objects.begin(), objects.end(),
              [](const SolidObject& a, const SolidObject& b) { return a.object->id < b.object->id; });
    return objects;
}

}  // namespace plumb
