#include "solids/same_surface.hpp"

#include "solids/surface.hpp"

namespace plumb {
namespace {

bool have_same_corners(const Solid& a, const Solid& b, double reach) {
    assert(a.type == Solid::Type::box && b.type == Solid::Type::box);
    const Convex first(a.frame, a.half);
    const Convex second(b.frame, b.half);
    return std::all_of(first.corners().begin(), first.corners().end(), [&](const Vec3& corner) {
        return std::any_of(second.corners().begin(), second.corners().end(),
                           [&](const Vec3& other) { return glm::distance(corner, other) <= reach; });
    });
}

bool have_same_triangles(const Solid& a, const Solid& b, double reach) {
    const auto same_place = [&](const Vec3& one, const Vec3& other) {
        return glm::distance(a.frame.point(one), b.frame.point(other)) <= reach;
    };
    if (a.mesh == b.mesh && a.frame.axes == b.frame.axes && same_place(Vec3(0), Vec3(0))) return true;
    const TriangleMesh& first = a.mesh->geometry();
    const TriangleMesh& second = b.mesh->geometry();
    return std::equal(first.vertices.begin(), first.vertices.end(), second.vertices.begin(),
                      second.vertices.end(), same_place) &&
           first.triangles == second.triangles;
}

/// Tried at the corners, the middles of the edges and the middle of each face.
bool lies_on(const Solid& own, const Solid& other, double reach) {
    bool does = true;
    const auto is_near = [&](const Vec3& point) {
        return nearest_surface(other, point, Surfaces::drawn, reach).has_value();
    };
    return for_pieces_near(own, grown(own.bounds, 1), [&](const Piece& piece) {
        for_facets_of(own, piece, [&](const Facet& facet) {
            const auto& [a, b, c] = facet.corners;
            const std::array points{a, b, c, (a + b) / 2.0, (b + c) / 2.0, (c + a) / 2.0, (a + b + c) / 3.0};
            does = does && std::all_of(points.begin(), points.end(), is_near);
        });
        return does;
    });
}

}  // namespace

bool have_same_surface(const Solid& first, const Solid& second, double reach) {
    const auto is_an_item = [](const Solid& solid) {
        return solid.is_mesh() || solid.type == Solid::Type::box;
    };
    if (!is_an_item(first) || !is_an_item(second)) return false;
    // The bounds of a turned mesh are loose, but not by this much.
    constexpr double loosest = 4;
    const double size = largest(size_of(first.bounds));
    const double other_size = largest(size_of(second.bounds));
    if (std::max(size, other_size) > loosest * std::min(size, other_size) + 2 * reach ||
        !meet(grown(first.bounds, reach), second.bounds))
        return false;
    const double slack =
        reach + tolerances::same_pose + (first.is_mesh() || second.is_mesh() ? 4e-6 * size : 0);
    for (const int axis : {0, 2, 1}) {
        const Interval own = tight_range(first, axis);
        const Interval other = tight_range(second, axis);
        if (std::abs(own.low - other.low) > slack || std::abs(own.high - other.high) > slack) return false;
    }

    for (const Solid* solid : {&first, &second}) {
        if (!solid->is_mesh() || solid->is_solid_mesh())
            reach = std::min(reach, smallest(box_around(*solid).half));
    }
    reach = std::max(reach, 2 * tolerances::same_pose);
    const NearOrigin near(first, second);
    if (!first.is_mesh() && !second.is_mesh()) return have_same_corners(near.a, near.b, reach);
    if (first.is_mesh() && second.is_mesh() && have_same_triangles(near.a, near.b, reach)) return true;
    if (!lies_on(near.a, near.b, reach) || !lies_on(near.b, near.a, reach)) return false;
    // A hole in one may fall between the points that were tried on the other.
    const double area = surface_area(near.a);
    return std::abs(area - surface_area(near.b)) <= 0.02 * area + 8 * reach * size;
}

}  // namespace plumb
