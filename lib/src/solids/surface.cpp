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

SurfaceArea placed_surface(const Solid& mesh) {
    const std::optional<double> scale = uniform_scale(mesh.frame.axes);
    if (!scale) return surface_area(mesh.mesh->geometry(), mesh.frame.axes);
    const SurfaceArea& own = mesh.mesh->surface();
    return {own.area * *scale * *scale, mesh.frame.axes * own.centre};
}

/// Nothing for a triangle that only doubles another.
std::optional<Facet> facet_of(const Solid& mesh, std::uint32_t triangle, const TriangleCorners& corners) {
    assert(mesh.is_mesh());
    const MeshTree& tree = mesh.mesh->tree();
    const int outward = tree.facing(triangle, mesh.frame.axes);
    const double side = outward != 0 ? outward : tree.shells().facing[triangle];
    if (side == 0) return std::nullopt;
    return Facet{corners, unit_or_zero(area_of(corners)) * (side * mirror_of(mesh)), outward != 0};
}

/// The square of a length that is at most the distance from a point to a placed mesh's box, and equal to it
/// unless the mesh is sheared. The box stays in the mesh's own frame, where it is tight.
class SquareToBox {
public:
    SquareToBox(const Frame& frame, const Vec3& point) {
        const Mat3 back = glm::inverse(frame.axes);
        local_ = back * (point - frame.origin);
        // A step of one along an own axis crosses a slab this thick.
        const Mat3 rows = glm::transpose(back);
        Mat3 normals;
        for (int axis = 0; axis < 3; ++axis) {
            scale_[axis] = 1 / glm::length(rows[axis]);
            normals[axis] = rows[axis] * scale_[axis];
        }
        // By Gershgorin's theorem, the three slabs together count no length more often than this.
        scale_ /= std::sqrt(largest(absolute(glm::transpose(normals) * normals) * Vec3(1)));
    }

    double operator()(const Bounds& box) const {
        const auto square = [&](int axis) {
            const double gap =
                (local_[axis] - std::min(std::max(local_[axis], box.min[axis]), box.max[axis])) *
                scale_[axis];
            return gap * gap;
        };
        return square(0) + square(1) + square(2);
    }

private:
    Vec3 local_{0};
    Vec3 scale_{1};
};

/// Calls `visit` with the faces within `reach` of `point`, and some more, roughly the nearest first. It may
/// lower `reach`, and a negative one ends the walk.
void for_facets_around(const Solid& solid, const Vec3& point, const double& reach,
                       FunctionRef<void(const Facet&)> visit) {
    if (!solid.is_mesh()) {
        return walk_pieces(
            solid, reach,
            [&](const Bounds& box) {
                return distance_between(box, {point, point});
            },
            [&](const Piece& piece) { for_facets_of(solid, piece, visit); });
    }
    const auto square_of_reach = [&] {
        return reach < 0 ? -infinity : (reach + tolerances::rounding) * (reach + tolerances::rounding);
    };
    double limit = square_of_reach();
    solid.mesh->tree().tree().walk(limit, SquareToBox(solid.frame, point), [&](BoxTree::Id triangle) {
        const TriangleCorners corners = corners_in(solid.frame, solid, triangle);
        // From deep in a round mesh most boxes are near enough, and few of their triangles' planes.
        const Vec3 normal = area_of(corners);
        const double height = glm::dot(point - corners[0], normal);
        if (height * height > limit * glm::dot(normal, normal)) return;
        if (const std::optional<Facet> facet = facet_of(solid, triangle, corners)) visit(*facet);
        limit = square_of_reach();
    });
}

}  // namespace

void for_facets_of(const Solid& solid, const Piece& piece, FunctionRef<void(const Facet&)> visit) {
    const std::span<const Vec3> at = piece.shape.corners();
    if (piece.shape.is_triangle()) {
        if (const std::optional<Facet> facet = facet_of(solid, piece.triangle, {at[0], at[1], at[2]}))
            visit(*facet);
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
    if (solid.is_mesh()) {
        solid.mesh->tree().tree().query(solid.mesh->bounds(), [&](BoxTree::Id triangle) {
            if (const std::optional<Facet> facet =
                    facet_of(solid, triangle, corners_in(solid.frame, solid, triangle)))
                visit(*facet);
            return true;
        });
        return;
    }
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
                                            double most, double near_enough) {
    const bool may_be_covered = which == Surfaces::outer && !solid.is_convex() &&
                                (!solid.is_mesh() || solid.mesh->tree().has_inner_faces());
    std::optional<SurfacePoint> nearest;
    const auto offer = [&](const Facet& facet) {
        if (which != Surfaces::drawn && facet.bounds_a_solid == (which == Surfaces::sheets)) return;
        const Vec3 there = nearest_on_triangle(point, facet.corners);
        const double distance = glm::distance(point, there);
        if (distance > most || (may_be_covered && is_covered(solid, facet, there))) return;
        nearest = {distance, there, facet};
        most = distance < near_enough ? -infinity : distance;
    };
    for_facets_around(solid, point, most, offer);
    if (most >= 0 && (which == Surfaces::solid || which == Surfaces::outer)) {
        for_lids_near(solid, grown(Bounds{point, point}, most), [&](const Facet& lid) {
            offer(lid);
            return true;
        });
    }
    return nearest;
}

std::optional<SurfaceNearby> depth_inside(const Solid& mesh, const Vec3& point, double enough) {
    assert(mesh.is_mesh());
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
