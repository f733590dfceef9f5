#include "report/close_ups/records.hpp"

#include <fmt/format.h>

#include "rules/play/physics_bodies.hpp"
#include "world/queries/drawing.hpp"
#include "world/queries/objects.hpp"

namespace plumb {
namespace {

/// A close-up takes in most of a mesh that is smaller, in metres, so tiles would not keep a dense one within
/// the budget.
constexpr double largest_model = 32;
constexpr std::size_t most_triangles_of_a_model = 60'000;

/// Whether what is behind its faces is in it or under it. What is behind those of a hollow mesh is not.
bool has_a_behind(const Solid& solid) {
    if (!solid.is_mesh() || solid.is_solid_mesh()) return true;
    const SurfaceArea& surface = solid.mesh->surface();
    return glm::length(surface.facing) > surface.area / 2;
}

}  // namespace

std::vector<BodyId> solid_colliders(const WorldState& world) {
    const std::vector<Node>& nodes = authored(world).nodes;
    std::vector<BodyId> colliders = bodies_with(world, Role::collider);
    std::erase_if(colliders, [&](BodyId collider) {
        if (node_of(world, collider) == nullptr) return true;
        const NodeId body = body_of_collider(nodes, node_id_of(world, collider));
        return body == NodeId::none || nodes[index_of(body)].kind == NodeKind::trigger ||
               node_of(world, collider)->is_disabled || is_boundless(solid_of(world, {collider}));
    });
    return colliders;
}

bool is_walled_in(const WorldState& world, const Ref& ref) {
    if (role_of(world, ref.body) != Role::grid) return false;
    for (std::size_t face = 0; face < 6; ++face) {
        Cell beside = ref.cell;
        if (__builtin_add_overflow(beside[face / 2], face % 2 == 0 ? 1 : -1, &beside[face / 2]) ||
            !cells_of(world, ref.body).has(beside))
            return false;
    }
    return true;
}

std::string point_json(const Vec3& point) {
    const Vec3 near = glm::round(point * 1e4) / 1e4 + 0.0;
    return fmt::format("[{},{},{}]", near.x, near.y, near.z);
}

SolidRecords::SolidRecords(const WorldState& world, std::vector<std::string>& records)
    : world_(world), records_(records) {
    for (BodyId body = 0; body < body_count(world) && has_meshes(world); ++body) {
        const Role role = role_of(world, body);
        const Solid solid = role == Role::item || role == Role::collider ? solid_of(world, {body}) : Solid();
        if (!solid.is_mesh()) continue;
        Vec3& scale = largest_scales_.try_emplace(solid.mesh, 0).first->second;
        for (int axis = 0; axis < 3; ++axis)
            scale[axis] = std::max(scale[axis], glm::length(solid.frame.axes[axis]));
    }
}

RecordId SolidRecords::add(std::string record) {
    bytes_ += record.size();
    records_.push_back(std::move(record));
    return static_cast<RecordId>(records_.size() - 1);
}

SolidRecords::Shape& SolidRecords::shape_of(const Solid& solid) {
    Shape& shape = shapes_[solid.is_mesh() ? static_cast<const void*>(solid.mesh) : solid.prisms];
    if (shape.tiles) return shape;
    shape.number = shapes_.size();
    if (solid.is_mesh()) {
        const TriangleMesh& mesh = solid.mesh->geometry();
        const Vec3& scale = largest_scales_.at(solid.mesh);
        if (mesh.triangles.size() > most_triangles_of_a_model &&
            largest(size_of(solid.mesh->bounds()) * scale) < largest_model)
            shape.error = thin_out(mesh, scale, most_triangles_of_a_model, shape.surface);
        shape.tiles.emplace(shape.surface.triangles.empty() ? mesh : shape.surface, scale);
    } else {
        shape.surface = surface_of(solid);
        shape.tiles.emplace(shape.surface, Vec3(1));
    }
    return shape;
}

RecordId SolidRecords::body_of(const Ref& thing) {
    const auto [entry, is_new] = bodies_.try_emplace(thing);
    if (is_new)
        entry->second =
            add_body(visible_solid(world_, thing),
                     role_of(world_, thing.body) == Role::collider ? Purpose::collider : Purpose::drawn);
    return entry->second;
}

RecordId SolidRecords::add_body(const Solid& solid, Purpose purpose) {
    // Shape 0 is the cube from -1 to 1.
    const Shape* shape = solid.type == Solid::Type::box ? nullptr : &shape_of(solid);
    const Vec3 step = shape != nullptr ? shape->tiles->step() : solid.half;
    // Enough to put its corners within a tenth of a millimetre.
    const int digits = 5 + static_cast<int>(std::log10(std::clamp(largest(size_of(solid.bounds)), 1.0, 1e9)));
    std::string axes;
    for (int axis = 0; axis < 3; ++axis) {
        const Vec3 own = solid.frame.axes[axis] * step[axis];
        for (int part = 0; part < 3; ++part) {
            const bool is_noise = std::abs(own[part]) <= std::pow(0.1, digits) * glm::length(own);
            axes += fmt::format("{}{:.{}g}", axes.empty() ? "" : ",", is_noise ? 0 : own[part], digits);
        }
    }
    return add(fmt::format(
        R"({{"shape":{},"at":{},"axes":[{}]{}{}{}{}}})", shape != nullptr ? shape->number : 0,
        point_json(solid.frame.point(shape != nullptr ? shape->tiles->middle() : Vec3(0))), axes,
        purpose == Purpose::collider ? R"(,"collider":true)" : "",
        has_a_behind(solid) ? "" : R"(,"hollow":true)",
        solid.type == Solid::Type::prisms && !solid.is_convex() ? R"(,"pieced":true)" : "",
        shape != nullptr && shape->error > 0.001 ? fmt::format(R"(,"error":{:.2g})", shape->error) : ""));
}

RecordId SolidRecords::chunk_of(const Ref& block) {
    const Ref first{block.body, {block.cell[0] & ~3, block.cell[1] & ~3, block.cell[2] & ~3}};
    const auto [entry, is_new] = chunks_.try_emplace(first);
    if (!is_new) return entry->second;
    std::uint64_t cells = 0;
    for (int bit = 0; bit < 64; ++bit) {
        const Ref own{first.body,
                      {first.cell[0] + bit % 4, first.cell[1] + bit / 4 % 4, first.cell[2] + bit / 16}};
        if (cells_of(world_, own.body).has(own.cell) && !is_walled_in(world_, own))
            cells |= std::uint64_t{1} << bit;
    }
    const Solid cube = solid_of(world_, first);
    return entry->second = add(fmt::format(R"({{"cells":"{:x}","at":{},"size":{:.8g}}})", cells,
                                           point_json(cube.frame.origin), 2 * cube.half.x));
}

RecordId SolidRecords::tile_of(const Part& part) {
    const auto [entry, is_new] = tiles_.try_emplace(part.tile);
    if (is_new) {
        entry->second = add(fmt::format(R"({{"of":{},"tile":"{}"}})", part.shape->number,
                                        part.shape->tiles->encoded(*part.tile)));
    }
    return entry->second;
}

void SolidRecords::add_parts(RecordId body, const Solid& solid, const Bounds& reach, const Vec3& point,
                             std::vector<Part>& parts) {
    const auto distance_to = [&](const Bounds& box) {
        return glm::distance(point, glm::clamp(point, box.min, box.max));
    };
    if (solid.type == Solid::Type::box) return parts.push_back({distance_to(solid.bounds), body});
    Shape& shape = shape_of(solid);
    shape.tiles->for_tiles_near(bounds_in(inverse_of(solid.frame), reach), [&](const TiledMesh::Tile& tile) {
        parts.push_back({distance_to(bounds_in(solid.frame, tile.bounds)), body, &shape, &tile});
    });
}

}  // namespace plumb
