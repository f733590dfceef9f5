#include "solids/surface.hpp"

#include <glm/matrix.hpp>

#include "geometry/distance.hpp"

namespace plumb {
namespace {

double mirror_of(const Solid& mesh) {
    return glm::determinant(mesh.frame.axes) < 0 ? -1 : 1;
}

/// Whether the solid goes on past `point` of one of its faces, as where two pieces of a wall are joined.
bool is_covered(const Solid& solid, const Facet& facet, const Vec3& point) {
    const Vec3 middle = (facet.corners[0] + facet.corners[1] + facet.corners[2]) / 3.0;
    return contains(solid, point + unit_or_zero(middle - point) * (10 * tolerances::same_pose) +
                               facet.front * tolerances::same_pose);
}

/// The factor by which `axes` scale all lengths, if there is one.
std::optional<double> uniform_scale(const Mat3& axes) {
    const Mat3 squares = glm::transpose(axes) * axes;
    const Mat3 off = absolute(squares - Mat3(squares[0][0]));
    if (largest(off * Vec3(1)) > 1e-6 * squares[0][0]) return std::nullopt;
    return std::sqrt(squares[0][0]);
}

SurfaceArea placed_surface(const Solid& mesh) {
    const std::optional<double> scale = uniform_scale(mesh.frame.axes);
    if (!scale) return surface_area(mesh.mesh->geometry(), mesh.frame.axes);
    const SurfaceArea& own = mesh.mesh->surface();
    return {own.area * *scale * *scale, mesh.frame.axes * own.centre};
}

}  // namespace

void for_facets_of(const Solid& solid, const Piece& piece, FunctionRef<void(const Facet&)> visit) {
    const std::span<const Vec3> at = piece.shape.corners();
    if (piece.shape.is_triangle()) {
        const double side = piece.facing != 0
                                ? piece.facing
                                : solid.mesh->tree().shells().facing[piece.triangle] * mirror_of(solid);
        if (side != 0)
            visit({{at[0], at[1], at[2]}, unit_or_zero(piece.shape.normals()[0]) * side, piece.facing != 0});
        return;
    }
    const Vec3 middle = piece.shape.middle();
    const bool is_flat = at[0] == at[4];
    for (const auto& quad : std::span(Convex::faces).first(is_flat ? 1 : Convex::faces.size())) {
        for (std::size_t k = 1; k < 3; ++k) {
            const TriangleCorners corners{at[quad[0]], at[quad[k]], at[quad[k + 1]]};
            const Vec3 normal = unit_or_zero(area_of(corners));
            if (is_null(normal)) continue;
            const bool is_reversed = is_flat ? normal.y < 0 : glm::dot(normal, corners[0] - middle) < 0;
            visit({corners, is_reversed ? -normal : normal, !is_flat});
        }
    }
}

void for_facets_of(const Solid& solid, FunctionRef<void(const Facet&)> visit) {
    for_pieces_near(solid, grown(solid.bounds, 1), [&](const Piece& piece) {
        for_facets_of(solid, piece, visit);
        return true;
    });
}

bool for_lids_near(const Solid& mesh, const Bounds& box, FunctionRef<bool(const Facet&)> visit) {
    if (!mesh.is_mesh() || mesh.mesh->tree().lids().empty()) return true;
    const MeshTree& tree = mesh.mesh->tree();
    const Bounds near = grown(common_part(box, mesh.bounds), tolerances::same_pose);
    return tree.lids().query(bounds_in(inverse_of(mesh.frame), near), [&](BoxTree::Id index) {
        const Lid& lid = tree.shells().lids[index];
        const int filling = tree.filling(lid.shell, mesh.frame.axes);
        const TriangleCorners corners{mesh.frame.point(lid.corners[0]), mesh.frame.point(lid.corners[1]),
                                      mesh.frame.point(lid.corners[2])};
        const Vec3 front = unit_or_zero(area_of(corners)) * (filling * mirror_of(mesh));
        return is_null(front) || visit({corners, front});
    });
}

bool contains(const Solid& solid, const Vec3& point) {
    if (!meet(solid.bounds, {point, point})) return false;
    if (solid.is_mesh())
        return solid.mesh->tree().encloses(glm::inverse(solid.frame.axes) * (point - solid.frame.origin),
                                           solid.frame.axes);
    return !for_pieces_near(solid, {point, point},
                            [&](const Piece& piece) { return piece.shape.inset_of(point) < 0; });
}

std::optional<SurfacePoint> nearest_surface(const Solid& solid, const Vec3& point, Surfaces which,
                                            double most) {
    const bool may_be_covered = which == Surfaces::outer && !solid.is_convex() &&
                                (!solid.is_mesh() || solid.mesh->tree().has_inner_faces());
    std::optional<SurfacePoint> nearest;
    const auto offer = [&](const Facet& facet) {
        if (which != Surfaces::drawn && facet.bounds_a_solid == (which == Surfaces::sheets)) return;
        const Vec3 there = nearest_on_triangle(point, facet.corners);
        const double distance = glm::distance(point, there);
        if (distance > most || (may_be_covered && is_covered(solid, facet, there))) return;
        nearest = {most = distance, there, facet};
    };
    walk_pieces(
        solid, most,
        [&](const Bounds& box) {
            return distance_between(box, {point, point});
        },
        [&](const Piece& piece) { for_facets_of(solid, piece, offer); });
    if (which == Surfaces::solid || which == Surfaces::outer) {
        for_lids_near(solid, grown(Bounds{point, point}, most), [&](const Facet& lid) {
            offer(lid);
            return true;
        });
    }
    return nearest;
}

std::optional<SurfaceNearby> depth_inside(const Solid& mesh, const Vec3& point, double enough) {
    if (!contains(mesh, point)) return std::nullopt;
    const std::optional<SurfacePoint> nearest =
        enough > 0 ? nearest_surface(mesh, point, Surfaces::solid, enough) : std::nullopt;
    return nearest ? SurfaceNearby{nearest->distance, nearest->facet.front} : SurfaceNearby{enough};
}

double surface_area(const Solid& solid) {
    if (solid.is_mesh()) return placed_surface(solid).area;
    double area = 0;
    for_facets_of(solid, [&](const Facet& facet) { area += glm::length(area_of(facet.corners)); });
    return area;
}

Vec3 centre_of_mass(const Solid& solid) {
    if (solid.type == Solid::Type::box) return solid.frame.origin;
    double mass = 0;
    Vec3 moment{0};
    if (!solid.is_mesh()) {
        for_pieces_near(solid, solid.bounds, [&](const Piece& piece) {
            const std::span<const Vec3> at = piece.shape.corners();
            const double own = glm::length(glm::cross(at[2] - at[0], at[3] - at[1])) *
                               std::max(at[4].y - at[0].y, tolerances::same_pose);
            mass += own;
            moment += piece.shape.middle() * own;
            return true;
        });
        return mass > 0 ? moment / mass : middle_of(solid.bounds);
    }
    const MeshTree& tree = solid.mesh->tree();
    for (std::uint32_t index = 0; index < tree.shells().shells.size(); ++index) {
        const Shell& shell = tree.shells().shells[index];
        const double own = shell.volume * tree.filling(index, solid.frame.axes);
        mass += own;
        moment += shell.centre * own;
    }
    return mass > 0 ? solid.frame.point(moment / mass) : solid.frame.origin + placed_surface(solid).centre;
}

}  // namespace plumb
