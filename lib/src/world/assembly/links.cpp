#include "world/assembly/links.hpp"

#include <cassert>

#include "scene/pose.hpp"
#include "world/assembly/bodies.hpp"
#include "world/store/placed_solid.hpp"

namespace plumb {
std::optional<WallPatch> patch_on_parent(const WorldState& world, BodyId body) {
    if (world.bodies[body].role == Role::opening) return patch_of(world.opening(body));
    if (!is_on_a_wall(world.item(body))) return std::nullopt;
    return patch_of(world.item(body), world.items[world.bodies[body].slot].mesh);
}

void link(WorldState& world, BodyId body, BodyId parent) {
    if (parent == no_body) return;
    Body& child = world.bodies[body];
    assert(child.parent == no_body && parent != body && world.bodies[parent].role != Role::free);
    child.parent = parent;
    child.next_sibling = std::exchange(world.bodies[parent].first_child, body);
    if (child.next_sibling != no_body) world.bodies[child.next_sibling].previous_sibling = body;
    if (const std::optional<WallPatch> patch = patch_on_parent(world, body)) {
        assert(world.bodies[parent].role == Role::wall);
        std::unique_ptr<WallIntervals>& intervals = world.walls[world.bodies[parent].slot].intervals;
        if (!intervals) intervals = std::make_unique<WallIntervals>();
        intervals->insert(body, *patch);
    }
}

void unlink(WorldState& world, BodyId body) {
    Body& child = world.bodies[body];
    if (child.parent == no_body) return;
    Body& parent = world.bodies[child.parent];
    assert((child.previous_sibling == no_body) == (parent.first_child == body));
    if (const std::optional<WallPatch> patch = patch_on_parent(world, body))
        world.walls[parent.slot].intervals->remove(body, *patch);
    (child.previous_sibling == no_body ? parent.first_child
                                       : world.bodies[child.previous_sibling].next_sibling) =
        child.next_sibling;
    if (child.next_sibling != no_body)
        world.bodies[child.next_sibling].previous_sibling = child.previous_sibling;
    child.parent = child.next_sibling = child.previous_sibling = no_body;
}

BodyId add_opening(WorldState& world, BodyId wall, std::uint32_t slot) {
    const Opening& opening = world.wall(wall).openings[slot];
    const BodyId body = new_body(world, Role::opening, opening.kind, slot, world.bodies[wall].level);
    link(world, body, wall);
    world.bodies_by_id.insert(id_hash(opening.id), body);
    return body;
}

}  // namespace plumb
