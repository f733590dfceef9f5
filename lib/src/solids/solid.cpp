#include "solids/solid.hpp"

#include <glm/matrix.hpp>

#include "geometry/clipping.hpp"
#include "geometry/tolerances.hpp"

namespace plumb {

Solid box_solid(const Frame& middle, const Vec3& half) {
    return {
        .type = Solid::Type::box, .frame = middle, .half = half, .bounds = bounds_in(middle, {-half, half})};
}

Solid box_solid(const Bounds& box) {
    return {.type = Solid::Type::box, .frame = {middle_of(box)}, .half = size_of(box) / 2.0, .bounds = box};
}

Solid prism_solid(const PrismSet& prisms) {
    if (prisms.prisms().empty()) return {};
    return {.type = Solid::Type::prisms, .prisms = &prisms, .bounds = prisms.bounds()};
}

Solid mesh_solid(const MeshShape& mesh, const Frame& frame) {
    return {
        .type = Solid::Type::mesh, .frame = frame, .mesh = &mesh, .bounds = bounds_in(frame, mesh.bounds())};
}

Solid box_around(const Solid& solid) {
    if (!solid.is_mesh()) return solid.type == Solid::Type::box ? solid : box_solid(solid.bounds);
    const Mat3& axes = solid.frame.axes;
    // Under shear the mesh's own axes are not square to each other.
    Mat3 square = squared_up(axes);
    if (glm::determinant(axes) < 0) square[2] = -square[2];
    const Bounds& own = solid.mesh->bounds();
    return box_solid({solid.frame.point(middle_of(own)), square},
                     absolute(glm::transpose(square) * axes) * size_of(own) / 2.0);
}

Solid cropped(Solid solid, const Bounds& space) {
    constexpr double worth_it = 4;
    if (!solid.is_mesh() || solid.mesh->tree().tree().empty() || !meet(space, solid.bounds)) return solid;
    const Bounds wanted = common_part(space, solid.bounds);
    if (largest(size_of(wanted)) * worth_it > largest(size_of(solid.bounds))) return solid;
    const Bounds offsets = grown(moved(wanted, -solid.frame.origin), tolerances::same_pose);
    solid.crop = &solid.mesh->tree().tree().subtree_around(
        bounds_in({Vec3(0), glm::inverse(solid.frame.axes)}, offsets));
    return solid;
}

Piece triangle_of(const Solid& mesh, std::uint32_t triangle) {
    assert(mesh.is_mesh() && triangle < mesh.mesh->geometry().triangles.size());
    const auto [a, b, c] = corners_in(mesh.frame, mesh, triangle);
    const int facing = mesh.mesh->tree().facing(triangle, mesh.frame.axes);
    return {{a, b, c}, triangle, facing != 0 && glm::determinant(mesh.frame.axes) < 0 ? -facing : facing};
}

void walk_pieces(const Solid& solid, const double& limit, FunctionRef<double(const Bounds&)> score,
                 FunctionRef<void(const Piece&)> visit) {
    switch (solid.type) {
        case Solid::Type::nothing:
            return;
        case Solid::Type::box:
            if (is_within(score(solid.bounds), limit)) visit({{solid.frame, solid.half}});
            return;
        case Solid::Type::prisms:
            return solid.prisms->walk(
                limit, [&](const Bounds& box) { return score(moved(box, solid.frame.origin)); },
                [&](const Prism& prism) {
                    visit({{prism, solid.frame.origin}});
                });
        case Solid::Type::mesh:
            if (solid.mesh->tree().tree().empty()) return;
            return solid.mesh->tree().tree().walk_from(
                solid.first_node(), limit,
                [&](const Bounds& box) { return score(bounds_in(solid.frame, box)); },
                [&](BoxTree::Id triangle) { visit(triangle_of(solid, triangle)); });
    }
}

Convex only_piece(const Solid& convex) {
    assert(convex.is_convex());
    return convex.type == Solid::Type::box ? Convex(convex.frame, convex.half)
                                           : Convex(convex.prisms->prisms()[0], convex.frame.origin);
}

bool for_pieces_near(const Solid& solid, const Bounds& box, FunctionRef<bool(const Piece&)> visit) {
    double limit = 0;
    walk_pieces(
        cropped(solid, box), limit, [&](const Bounds& other) { return meet(box, other) ? 0 : infinity; },
        [&](const Piece& piece) { limit = visit(piece) ? 0 : -infinity; });
    return limit == 0;
}

Vec3 lowest_corner(const Solid& solid) {
    Vec3 lowest = solid.bounds.max;
    // Corners level with the lowest so far are not worth a visit, and a flat underside has many.
    constexpr double worth_it = 1e-12;
    double limit = infinity;
    walk_pieces(
        solid, limit, [&](const Bounds& box) { return std::max(box.min.y, solid.bounds.min.y); },
        [&](const Piece& piece) {
            for (const Vec3& corner : piece.shape.corners()) {
                if (corner.y >= limit) continue;
                lowest = corner;
                limit = corner.y - worth_it * (1 + std::abs(corner.y));
            }
        });
    return lowest;
}

Vec3 underside_middle(const Solid& solid) {
    const Vec3 middle = middle_of(solid.bounds);
    const Mat3& axes = solid.frame.axes;
    const bool is_upright =
        (axes[0].y != 0 ? 1 : 0) + (axes[1].y != 0 ? 1 : 0) + (axes[2].y != 0 ? 1 : 0) == 1;
    if (is_upright) return {middle.x, solid.bounds.min.y, middle.z};
    if (solid.is_mesh()) return {middle.x, lowest_corner(solid).y, middle.z};
    const std::optional<LineSpan> span = clip_line({{Vec3(0), axes}, solid.half}, Vec3(0), {0, -1, 0}, 0);
    return {middle.x, span ? middle.y - span->within.high : solid.bounds.min.y, middle.z};
}

Interval extent_along(const Solid& solid, const Vec3& axis) {
    if (solid.is_mesh()) {
        const Interval own = solid.mesh->tree().extent(axis * solid.frame.axes);
        const double offset = glm::dot(solid.frame.origin, axis);
        return {own.low + offset, own.high + offset};
    }
    Interval extent = nowhere;
    for_pieces_near(solid, grown(solid.bounds, 1), [&](const Piece& piece) {
        const Interval own = piece.shape.projection(axis);
        extent = {std::min(extent.low, own.low), std::max(extent.high, own.high)};
        return true;
    });
    return extent;
}

Interval tight_range(const Solid& solid, int axis) {
    assert(axis >= 0 && axis < 3);
    const Interval loose{solid.bounds.min[axis], solid.bounds.max[axis]};
    const Interval extent = solid.is_mesh() ? extent_along(solid, Mat3(1)[axis]) : nowhere;
    return extent.empty() ? loose : common_part(loose, extent);
}

Bounds tight_bounds(const Solid& solid) {
    Bounds box;
    for (int axis = 0; axis < 3; ++axis) {
        const Interval range = tight_range(solid, axis);
        box.min[axis] = range.low;
        box.max[axis] = range.high;
    }
    return box;
}

}  // namespace plumb
