#include <glm/matrix.hpp>
#include <limits>

#include "scene/pose.hpp"
#include "solids/wall_solid.hpp"
#include "world/assembly/poses.hpp"
#include "world/queries/drawing.hpp"
#include "world/store/placed_solid.hpp"

namespace plumb {
namespace {

/// Adds the faces of `piece` that `is_shown`, without the triangles that have no area.
template <class IsShown>
void add_faces(const Convex& piece, const IsShown& is_shown, TriangleMesh& surface) {
    constexpr std::uint32_t unused = std::numeric_limits<std::uint32_t>::max();
    const std::span<const Vec3> corners = piece.corners();
    std::array<std::uint32_t, 8> vertices{};
    vertices.fill(unused);
    const auto vertex_at = [&](std::uint32_t corner) {
        if (vertices[corner] == unused) {
            vertices[corner] = static_cast<std::uint32_t>(surface.vertices.size());
            surface.vertices.push_back(corners[corner]);
        }
        return vertices[corner];
    };
    const Vec3 bottom_normal = glm::cross(corners[2] - corners[0], corners[3] - corners[1]);
    const bool is_reversed = glm::dot(bottom_normal, piece.normals()[0]) > 0;
    for (std::size_t face = 0; face < Convex::faces.size(); ++face) {
        const auto& quad = Convex::faces[face];
        for (std::size_t k = 1; k < 3 && is_shown(face); ++k) {
            const std::uint32_t second = quad[is_reversed ? k + 1 : k];
            const std::uint32_t third = quad[is_reversed ? k : k + 1];
            if (is_null(glm::cross(corners[second] - corners[quad[0]], corners[third] - corners[quad[0]])))
                continue;
            surface.triangles.push_back({vertex_at(quad[0]), vertex_at(second), vertex_at(third)});
        }
    }
}

TriangleMesh surface_of_grid(const WorldState& world, BodyId body) {
    constexpr std::array<std::array<int, 2>, 6> axis_and_step{
        {{1, -1}, {1, 1}, {2, -1}, {0, 1}, {2, 1}, {0, -1}}};
    const BlockGrid& grid = world.grid(body);
    TriangleMesh surface;
    for (const Cell& cell : grid.sorted_cells()) {
        const auto is_bare = [&](std::size_t face) {
            const auto [axis, step] = axis_and_step[face];
            Cell beside = cell;
            return __builtin_add_overflow(cell[axis], step, &beside[axis]) || !grid.has(beside);
        };
        const Bounds box = solid_of(world, {body, cell}).bounds;
        add_faces({Prism{{in_plan(box.min), {box.max.x, box.min.z}, in_plan(box.max), {box.min.x, box.max.z}},
                         {box.min.y, box.max.y}},
                   Vec3(0)},
                  is_bare, surface);
    }
    return surface;
}

}  // namespace

Solid visible_solid(const WorldState& world, const Ref& thing) {
    const Body& body = world.bodies[thing.body];
    if (body.role != Role::opening) return solid_of(world, thing);
    const Opening& opening = world.opening(thing.body);
    const Interval along = along_of(opening);
    if (world.tree.holds(thing.body) && along.low >= 0 &&
        along.high <= centre_line_of(world.wall(body.parent)).length())
        return solid_of(world, thing);
    const Frame frame = wall_frame(world, body.parent, opening.offset);
    const Vec3 half =
        Vec3(opening.width, opening.height, panel_depth(world.wall(body.parent), opening)) / 2.0;
    return box_solid({frame.point({0, opening.sill + half.y, 0}), frame.axes}, half);
}

TriangleMesh surface_of(const Solid& solid) {
    TriangleMesh surface;
    if (solid.is_mesh()) {
        surface = solid.mesh->geometry();
        for (Vec3& vertex : surface.vertices) vertex = solid.frame.point(vertex);
        if (glm::determinant(solid.frame.axes) >= 0) return surface;
        for (auto& triangle : surface.triangles) std::swap(triangle[1], triangle[2]);
        return surface;
    }
    const bool is_flat = solid.type == Solid::Type::prisms && solid.bounds.min.y == solid.bounds.max.y;
    for_pieces_near(solid, grown(solid.bounds, 1), [&](const Piece& piece) {
        add_faces(
            piece.shape, [&](std::size_t face) { return !is_flat || face == 0; }, surface);
        return true;
    });
    return surface;
}

void for_each_surface(const World& world, FunctionRef<void(const Object&, Kind, const TriangleMesh&)> visit,
                      Purpose purpose) {
    const WorldState& state = world.state();
    for (const Role role :
         {Role::slab, Role::wall, Role::opening, Role::ceiling, Role::item, Role::grid, Role::collider}) {
        for (const BodyId body : state.listed(role)) {
            if (!state.tree_for(purpose).holds(body)) continue;
            const TriangleMesh surface =
                role == Role::grid ? surface_of_grid(state, body) : surface_of(solid_of(state, {body}));
            if (!surface.triangles.empty()) visit(state.object(body), state.bodies[body].kind, surface);
        }
    }
}

}  // namespace plumb
