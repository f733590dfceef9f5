#include "world/store/placed_solid.hpp"

#include "scene/names.hpp"
#include "scene/pose.hpp"
#include "solids/wall_solid.hpp"

namespace plumb {
namespace {

Solid declared_box_of(const Item& item, const PlacedItem& placed) {
    const Bounds own = box_bounds(item);
    const Frame frame = placed.frame();
    return box_solid({frame.point(middle_of(own)), frame.axes}, size_of(own) / 2.0);
}

/// Real models sink and hover a little, so they stand and carry by their declared boxes.
bool is_supported_by_a_box(const WorldState& world, const Body& body) {
    return body.role == Role::item && world.items[body.slot].mesh != nullptr &&
           world.scene.items[body.slot].box_margin;
}

}  // namespace

Bounds grid_to_world(const WorldState& world, BodyId grid, const Bounds& cells) {
    const Blocks& blocks = world.scene.blocks[world.bodies[grid].slot];
    const Vec3 origin = blocks.origin + Vec3(0, world.levels[blocks.level].plane, 0);
    return {origin + cells.min * blocks.size, origin + cells.max * blocks.size};
}

Solid solid_of(const Item& item, const PlacedItem& placed) {
    if (placed.mesh != nullptr)
        return mesh_solid(*placed.mesh, {placed.origin, placed.frame().axes * mesh_axes(item)});
    return declared_box_of(item, placed);
}

Solid solid_of(const WorldState& world, const Ref& ref, Purpose purpose) {
    const Body& body = world.bodies[ref.body];
    switch (body.role) {
        case Role::item:
        case Role::collider:
            if (purpose == Purpose::support && is_supported_by_a_box(world, body))
                return declared_box_of(world.scene.items[body.slot], world.items[body.slot]);
            return solid_of(world.scene.items[body.slot], world.items[body.slot]);
        case Role::wall:
            return prism_solid(world.walls[body.slot].solid);
        case Role::slab:
            return prism_solid(world.slabs[body.slot].with_sides());
        case Role::ceiling:
            return prism_solid(world.ceilings[body.slot].solid());
        case Role::opening:
            return prism_solid(world.walls[world.bodies[body.parent].slot].panels[body.slot]);
        case Role::grid:
            return box_solid(grid_to_world(world, ref.body, BlockGrid::bounds_of(ref.cell)));
        case Role::free:
            break;
    }
    return {};
}

Bounds body_bounds(const WorldState& world, BodyId body) {
    if (const Body& own = world.bodies[body];
        own.role == Role::item && world.items[own.slot].mesh == nullptr) {
        return bounds_in(world.items[own.slot].frame(), own_bounds(world.scene.items[own.slot], {}));
    }
    return world.bodies[body].role == Role::grid ? grid_to_world(world, body, world.grid(body).bounds())
                                                 : solid_of(world, {body}).bounds;
}

Bounds indexed_bounds(const WorldState& world, BodyId body) {
    const Bounds drawn = body_bounds(world, body);
    return is_supported_by_a_box(world, world.bodies[body])
               ? merged(drawn, solid_of(world, {body}, Purpose::support).bounds)
               : drawn;
}

Bounds rotated_bounds(const Item& item, const MeshShape* mesh, const Mat3& rotation) {
    return bounds_in({Vec3(0), rotation}, own_bounds(item, mesh != nullptr ? mesh->bounds() : Bounds{}));
}

WallPatch patch_of(const Item& item, const MeshShape* mesh) {
    const Bounds shape = moved(rotated_bounds(item, mesh, rotation_matrix(item.rotation)), item.position);
    const Faces own_face = item.side == Side::front ? Faces::front : Faces::back;
    return {{shape.min.x, shape.max.x},
            {shape.min.y, shape.max.y},
            item.attach_to == Attachment::wall ? Faces::both : own_face};
}

WallPatch patch_of(const Opening& opening) {
    return {along_of(opening), heights_of(opening, 0)};
}

PlacedSolid placed_solid_of(const Item& item, const PlacedItem& placed, BodyId parent) {
    return {.object = &item,
            .kind = item.kind,
            .level = item.level,
            .parent = parent,
            .solid = solid_of(item, placed),
            .patch = is_on_a_wall(item) ? std::optional(patch_of(item, placed.mesh)) : std::nullopt,
            .margin = item.margin,
            .is_structure = item.is_static,
            .is_attached = item.attach_to != Attachment::none,
            .collides = item.collides,
            .is_recessed = item.recessed,
            .floor_margin = item.floor_margin,
            .joint_margin = item.joint_margin};
}

PlacedSolid placed_solid_of(const WorldState& world, const Ref& ref, Purpose purpose) {
    const Body& body = world.bodies[ref.body];
    if (body.role == Role::item) {
        PlacedSolid thing =
            placed_solid_of(world.scene.items[body.slot], world.items[body.slot], body.parent);
        thing.ref = ref;
        if (purpose == Purpose::support && is_supported_by_a_box(world, body)) {
            const Item& item = world.scene.items[body.slot];
            thing.solid = declared_box_of(item, world.items[body.slot]);
            thing.margin = item.box_margin.value_or(0);
        }
        return thing;
    }
    PlacedSolid thing{ref, &world.object(ref.body), body.kind, body.level, body.parent, solid_of(world, ref)};
    if (body.role == Role::grid) thing.is_structure = world.scene.blocks[body.slot].is_static;
    if (body.role == Role::opening) {
        thing.patch = patch_of(world.opening(ref.body));
        thing.margin = world.opening(ref.body).margin;
    }
    return thing;
}

bool needs_support(const WorldState& world, BodyId body) {
    if (world.bodies[body].role == Role::grid) return !world.scene.blocks[world.bodies[body].slot].is_static;
    return world.bodies[body].role == Role::item && !world.item(body).is_static &&
           world.item(body).attach_to == Attachment::none;
}

std::string id_of(const WorldState& world, const Ref& ref) {
    const std::string& id = world.object(ref.body).id;
    return world.bodies[ref.body].role == Role::grid ? block_id(id, ref.cell) : id;
}

std::string label_of(const WorldState& world, const Ref& ref) {
    return world.bodies[ref.body].role == Role::grid ? id_of(world, ref) : label_of(world.object(ref.body));
}

Selectable selectable_of(const WorldState& world, const Ref& ref) {
    const Body& body = world.bodies[ref.body];
    return {&world.object(ref.body), body.kind, body.role == Role::grid ? &ref.cell : nullptr};
}

bool has_lower_id(const WorldState& world, const Ref& a, const Ref& b) {
    if (world.bodies[a.body].role == Role::grid || world.bodies[b.body].role == Role::grid)
        return id_of(world, a) < id_of(world, b);
    return world.object(a.body).id < world.object(b.body).id;
}

std::optional<Ref> find_ref(const WorldState& world, std::string_view id, Purpose purpose) {
    if (const BodyId body = world.find_body(id, purpose); body != no_body) return Ref{body};
    const std::optional<BlockName> name = parse_block_id(id);
    const BodyId body = name ? world.find_body(name->grid, purpose) : no_body;
    if (body == no_body || world.bodies[body].role != Role::grid || !world.grid(body).has(name->cell))
        return std::nullopt;
    return Ref{body, name->cell};
}

void walk_body(const WorldState& world, BodyId body, const double& limit,
               FunctionRef<double(const Bounds&)> score, FunctionRef<void(const Ref&)> visit) {
    if (world.bodies[body].role != Role::grid) return visit({body});
    const Blocks& blocks = world.scene.blocks[world.bodies[body].slot];
    const Vec3 origin = grid_to_world(world, body, {Vec3(0), Vec3(0)}).min;
    world.grid(body).walk(
        limit,
        [&](const Bounds& cells) {
            return score({origin + cells.min * blocks.size, origin + cells.max * blocks.size});
        },
        [&](const Cell& cell) {
            visit({body, cell});
        });
}

bool for_things_of(const WorldState& world, BodyId body, const Bounds& box,
                   FunctionRef<bool(const Ref&)> visit) {
    double limit = 0;
    walk_body(
        world, body, limit, [&](const Bounds& other) { return meet(box, other) ? 0 : infinity; },
        [&](const Ref& ref) { limit = visit(ref) ? 0 : -infinity; });
    return limit == 0;
}

bool for_things_near(const WorldState& world, const Bounds& box, FunctionRef<bool(const Ref&)> visit,
                     Purpose purpose) {
    return world.tree_for(purpose).query(box,
                                         [&](BodyId body) { return for_things_of(world, body, box, visit); });
}

void for_exposed_cells(const WorldState& world, BodyId grid, std::size_t chunk, double reach,
                       FunctionRef<void(const Ref&)> visit) {
    const BlockGrid::Chunk& cells = world.grid(grid).chunks()[chunk];
    const Vec3 corner = BlockGrid::bounds_of(cells.corner).min;
    const Bounds space = grown(grid_to_world(world, grid, {corner, corner + 4.0}), reach);
    if (world.tree.query(space, [&](BodyId other) { return other == grid; })) return;
    cells.for_each_cell([&](const Cell& cell) { visit({grid, cell}); });
}

}  // namespace plumb
