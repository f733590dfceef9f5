#include "world/registry.hpp"

#include <fmt/core.h>

#include "base/limits.hpp"
#include "geometry/tolerances.hpp"
#include "scene/names.hpp"
#include "scene/pose.hpp"
#include "world/placing.hpp"
#include "world/things.hpp"

namespace plumb {
namespace {

std::optional<WallPatch> patch_on_parent(const WorldState& world, BodyId body) {
    if (world.bodies[body].role == Role::opening) return patch_of(world.opening(body));
    if (!is_on_a_wall(world.item(body))) return std::nullopt;
    return patch_of(world.item(body), world.items[world.bodies[body].slot].mesh);
}

}  // namespace

Fault mesh_fault(const WorldState& world, const Item& item) {
    if (!item.mesh) return std::nullopt;
    Bounds bounds;
    if (const auto known = world.meshes.find(item.mesh.get()); known != world.meshes.end()) {
        bounds = known->second.shape->bounds();
    } else {
        if (Fault fault = fault_in(*item.mesh)) return fault;
        for (const Vec3& vertex : item.mesh->geometry.vertices) extend(bounds, vertex);
    }
    const Bounds own = own_bounds(item, bounds);
    if (largest(glm::max(-own.min, own.max)) > limits::coordinate)
        return "has a mesh that its scale takes past the limit of 1e9 m";
    return std::nullopt;
}

Fault parent_fault(const WorldState& world, const Item& item, BodyId parent) {
    if (item.parent.empty()) return std::nullopt;
    if (parent == no_body) return fmt::format("has parent \"{}\", which is not in the scene", item.parent);
    const Body& host = world.bodies[parent];
    if (host.role != Role::item && host.role != Role::wall && host.role != Role::ceiling) {
        return fmt::format("has the {} {} as its parent, which must be an item, a wall or a ceiling",
                           name_of(host.kind), item.parent);
    }
    const bool wants_ceiling = item.attach_to == Attachment::ceiling;
    if (item.attach_to == Attachment::none || host.role == (wants_ceiling ? Role::ceiling : Role::wall))
        return std::nullopt;
    return fmt::format("has attachTo \"{}\", but its parent {} is not a {}", name_of(item.attach_to),
                       item.parent, wants_ceiling ? "ceiling" : "wall");
}

BodyId new_body(WorldState& world, Role role, Kind kind, std::uint32_t slot, std::uint32_t level) {
    const Body made{
        .role = role, .kind = kind, .slot = slot, .level = level, .sequence = world.next_sequence++};
    if (world.free_bodies.empty()) {
        world.bodies.push_back(made);
        return static_cast<BodyId>(world.bodies.size() - 1);
    }
    const BodyId body = world.free_bodies.back();
    world.free_bodies.pop_back();
    world.bodies[body] = made;
    return body;
}

void free_body(WorldState& world, BodyId body) {
    world.bodies[body] = {};
    world.free_bodies.push_back(body);
}

void acquire_mesh(WorldState& world, std::uint32_t item_slot) {
    const std::shared_ptr<const Mesh>& mesh = world.scene.items[item_slot].mesh;
    if (!mesh) return;
    SharedMesh& shared = world.meshes[mesh.get()];
    if (!shared.shape) shared.shape = std::make_unique<MeshShape>(mesh, world.index_options);
    ++shared.users;
    world.items[item_slot].mesh = shared.shape.get();
}

void release_mesh(WorldState& world, std::uint32_t item_slot) {
    if (std::exchange(world.items[item_slot].mesh, nullptr) == nullptr) return;
    const auto shared = world.meshes.find(world.scene.items[item_slot].mesh.get());
    if (--shared->second.users == 0) world.meshes.erase(shared);
}

void link(WorldState& world, BodyId body, BodyId parent) {
    if (parent == no_body) return;
    Body& child = world.bodies[body];
    child.parent = parent;
    child.next_sibling = std::exchange(world.bodies[parent].first_child, body);
    if (child.next_sibling != no_body) world.bodies[child.next_sibling].previous_sibling = body;
    if (const std::optional<WallPatch> patch = patch_on_parent(world, body)) {
        std::unique_ptr<WallIntervals>& intervals = world.walls[world.bodies[parent].slot].intervals;
        if (!intervals) intervals = std::make_unique<WallIntervals>();
        intervals->insert(body, *patch);
    }
}

void unlink(WorldState& world, BodyId body) {
    Body& child = world.bodies[body];
    if (child.parent == no_body) return;
    Body& parent = world.bodies[child.parent];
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

void list_on_level(WorldState& world, BodyId body, Listing listing) {
    const auto list = [&](HashGrid& grid, const Rect& rect) {
        listing == Listing::enter ? grid.insert(body, rect) : grid.remove(body, rect);
    };
    const Body& listed = world.bodies[body];
    if (listed.role == Role::slab && !world.slabs[listed.slot].solid().prisms().empty()) {
        list(world.levels[listed.level].slabs, world.slabs[listed.slot].rect());
    }
    if (listed.role == Role::wall &&
        glm::distance(world.wall(body).start, world.wall(body).end) >= tolerances::wall_joint) {
        for (const Vec2& end : {world.wall(body).start, world.wall(body).end})
            list(world.levels[listed.level].wall_ends, {end, end});
    }
}

Occupancy::Spot spot_of(const WorldState& world, BodyId body) {
    const Body& own = world.bodies[body];
    Occupancy::Spot spot{body_bounds(world, body), own.level};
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
                                        world.items[own.slot].frame.axes)));
    } else if (own.role == Role::item && world.item(body).attach_to == Attachment::ceiling) {
        spot.ceiling = own.parent;
    }
    return spot;
}

Occupancy& occupancy_of(const WorldState& world) {
    return world.occupancy.get([&] {
        auto occupancy = std::make_unique<Occupancy>(world.levels.size());
        for (const bool is_ceiling : {true, false}) {
            for (BodyId body = 0; body < world.bodies.size(); ++body) {
                const Role role = world.bodies[body].role;
                if (role != Role::free && (role == Role::ceiling) == is_ceiling)
                    occupancy->set(body, spot_of(world, body));
            }
        }
        return occupancy;
    });
}

}  // namespace plumb
