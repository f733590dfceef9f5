#include "world/queries/objects.hpp"

#include "scene/pose.hpp"

namespace plumb {

bool has_heavy_meshes(const WorldState& world) {
    constexpr std::size_t many = 5000;
    std::size_t triangles = 0;
    for (const auto& [mesh, shared] : world.meshes) {
        triangles += mesh->geometry.triangles.size() * (shared.items + shared.colliders);
        if (triangles >= many) return true;
    }
    return false;
}

BodyId host_wall(const WorldState& world, BodyId body) {
    const Body& own = world.bodies[body];
    if (own.parent == no_body) return no_body;
    return own.role == Role::opening || is_on_a_wall(world.item(body)) ? own.parent : no_body;
}

std::map<Kind, std::size_t> count_objects(const WorldState& world, std::optional<std::uint32_t> level) {
    std::map<Kind, std::size_t> counts;
    for (const Body& body : world.bodies) {
        if (body.role == Role::free || body.role == Role::collider ||
            body.level != level.value_or(body.level))
            continue;
        counts[body.kind] += body.role == Role::grid ? world.grids[body.slot].size() : 1;
    }
    return counts;
}

Bounds extent_of(const WorldState& world, const Unchecked& object) {
    if (!object.extent || object.level >= world.levels.size()) return {};
    return moved(*object.extent, {0, world.levels[object.level].plane, 0});
}

}  // namespace plumb
