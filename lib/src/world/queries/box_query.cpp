#include <plumb/runtime.hpp>

#include "geometry/separating_axes.hpp"
#include "geometry/tolerances.hpp"
#include "solids/surface.hpp"
#include "world/queries/filter.hpp"
#include "world/store/placed_solid.hpp"

namespace plumb {
namespace {

/// The triangles of a placed mesh that meet `box`, by the mesh's own index.
std::vector<std::uint32_t> triangles_meeting(const Solid& mesh, const Bounds& box) {
    const Vec3 half = size_of(box) / 2.0 + tolerances::rounding;
    const Frame frame{mesh.frame.origin - middle_of(box), mesh.frame.axes};
    std::vector<std::uint32_t> triangles =
        mesh.mesh->ray_index().triangles_in(bounds_in(inverse_of(frame), {-half, half}));
    const Convex query(Frame{}, half);
    const TriangleMesh& geometry = mesh.mesh->geometry();
    std::erase_if(triangles, [&](std::uint32_t triangle) {
        const auto corner = [&](std::size_t k) {
            return frame.point(geometry.vertices[geometry.triangles[triangle][k]]);
        };
        return penetration({corner(0), corner(1), corner(2)}, query, 0).depth < 0;
    });
    return triangles;
}

bool pieces_meet(const Solid& solid, const Bounds& box) {
    const Vec3 half = size_of(box) / 2.0 + tolerances::rounding;
    const Convex query(Frame{}, half);
    return !for_pieces_near(moved(solid, -middle_of(box)), {-half, half},
                            [&](const Piece& piece) { return penetration(piece.shape, query, 0).depth < 0; });
}

}  // namespace

BoxContents World::overlap(const Bounds& box, const Filter& filter, bool faces) const {
    if (!(box.min.x <= box.max.x && box.min.y <= box.max.y && box.min.z <= box.max.z))
        throw Error("a box's min must not be past its max");
    const WorldState& world = *state_;
    const ObjectFilter visible(world, filter);
    BoxContents contents;
    for_things_near(
        world, grown(box, tolerances::rounding),
        [&](const Ref& ref) {
            if (!visible(ref)) return true;
            const Solid solid = solid_of(world, ref);
            // Cut down to the solid, a box of any size keeps its precision.
            const Bounds part = common_part(box, grown(solid.bounds, 1));
            if (!meet(grown(box, tolerances::rounding), solid.bounds)) return true;
            if (!solid.is_mesh()) {
                if (pieces_meet(solid, part)) contents.ids.push_back(id_of(world, ref));
                return true;
            }
            std::vector<std::uint32_t> met = triangles_meeting(solid, part);
            if (met.empty() && !contains(solid, middle_of(part))) return true;
            contents.ids.push_back(id_of(world, ref));
            if (!faces) return true;
            for (std::uint32_t& triangle : met) triangle = solid.mesh->face_of(triangle);
            std::sort(met.begin(), met.end());
            met.erase(std::unique(met.begin(), met.end()), met.end());
            contents.faces[contents.ids.back()] = std::move(met);
            return true;
        },
        visible.purpose());
    std::sort(contents.ids.begin(), contents.ids.end());
    return contents;
}

}  // namespace plumb
