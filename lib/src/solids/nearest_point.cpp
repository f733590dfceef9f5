#include "solids/nearest_point.hpp"

#include "geometry/distance.hpp"
#include "geometry/tolerances.hpp"
#include "solids/surface.hpp"

namespace plumb {
namespace {

NearestPoint nearest_on_box(const Solid& box, const Vec3& point) {
    const Vec3 local = (point - box.frame.origin) * box.frame.axes;
    Vec3 there = glm::clamp(local, -box.half, box.half);
    if (there == local) {
        const Vec3 depths = box.half - glm::abs(local);
        int axis = 0;
        for (const int other : {1, 2}) axis = depths[other] < depths[axis] ? other : axis;
        there[axis] = std::copysign(box.half[axis], local[axis]);
    }
    return {glm::distance(local, there), box.frame.point(there)};
}

struct NearPrism {
    Vec3 point;
    bool is_within;
};

NearPrism nearest_on_prism(const Prism& prism, const Vec3& point) {
    const double y = std::clamp(point.y, prism.heights.low, prism.heights.high);
    const Vec3 level(point.x, y, point.z);
    Vec3 nearest = level;
    double least = infinity;
    Interval sides{0, 0};
    for (std::size_t i = 0; i < 4; ++i) {
        const Vec2& from = prism.base[i];
        const Vec2& to = prism.base[(i + 1) % 4];
        const double side = cross(to - from, in_plan(point) - from);
        sides = {std::min(sides.low, side), std::max(sides.high, side)};
        const Vec3 there = nearest_on_edge(level, at_height(from, y), at_height(to, y));
        if (const double square = glm::dot(there - level, there - level); square < least) {
            least = square;
            nearest = there;
        }
    }
    const bool is_over_it = (sides.low < 0) != (sides.high > 0);
    if (!is_over_it) return {nearest, false};
    if (y != point.y) return {level, false};
    const double face =
        y - prism.heights.low < prism.heights.high - y ? prism.heights.low : prism.heights.high;
    return {(y - face) * (y - face) <= least ? Vec3(point.x, face, point.z) : nearest, true};
}

NearestPoint nearest_on_prisms(const Solid& solid, const Vec3& point, double most) {
    const Vec3 local = point - solid.frame.origin;
    NearestPoint nearest;
    bool is_within = false;
    double limit = most + tolerances::same_pose;
    solid.prisms->walk(
        limit,
        [&](const Bounds& box) {
            return distance_between(box, {local, local});
        },
        [&](const Prism& prism) {
            const NearPrism near = nearest_on_prism(prism, local);
            const double distance = glm::distance(local, near.point);
            is_within = is_within || near.is_within;
            if (distance < nearest.distance) nearest = {distance, near.point + solid.frame.origin};
            limit = std::min(limit, distance + tolerances::same_pose);
        });
    const bool is_flat = solid.bounds.min.y == solid.bounds.max.y;
    if (solid.is_convex() || is_flat || (!is_within && nearest.distance > tolerances::rounding))
        return nearest;
    const std::optional<SurfacePoint> outer = nearest_surface(solid, point, Surfaces::outer, most);
    return outer ? NearestPoint{outer->distance, outer->point} : NearestPoint{};
}

/// It has no plane to go by.
Vec3 nearest_on_sliver(const Vec3& point, const TriangleCorners& corners) {
    Vec3 nearest = corners[0];
    for (std::size_t k = 0; k < 3; ++k) {
        const Vec3 there = nearest_on_edge(point, corners[k], corners[(k + 1) % 3]);
        if (glm::distance(point, there) < glm::distance(point, nearest)) nearest = there;
    }
    return nearest;
}

NearestPoint nearest_on_mesh(const Solid& mesh, const Vec3& point, double most) {
    NearestPoint nearest;
    double limit = most + tolerances::same_pose;
    const auto score = [&](const Bounds& box) {
        return distance_between(bounds_in(mesh.frame, box), {point, point});
    };
    const auto offer = [&](BoxTree::Id triangle) {
        const NearestPoint there = nearest_point(mesh.mesh->geometry(), mesh.frame, triangle, point, limit);
        if (there.comes_before(nearest)) nearest = there;
        limit = std::min(limit, nearest.distance + tolerances::same_pose);
    };
    const MeshTree& tree = mesh.mesh->tree();
    tree.tree().walk(limit, score, offer);
    tree.sliver_tree().walk(limit, score, [&](BoxTree::Id at) { offer(tree.slivers()[at]); });
    return nearest;
}

}  // namespace

NearestPoint nearest_point(const Solid& solid, const Vec3& point, double most) {
    if (solid.type == Solid::Type::box) return nearest_on_box(solid, point);
    if (solid.type == Solid::Type::prisms) return nearest_on_prisms(solid, point, most);
    return solid.is_mesh() ? nearest_on_mesh(solid, point, most) : NearestPoint{};
}

NearestPoint nearest_point(const TriangleMesh& mesh, const Frame& frame, std::uint32_t triangle,
                           const Vec3& point, double most) {
    assert(triangle < mesh.triangles.size());
    const auto [a, b, c] = mesh.triangles[triangle];
    const TriangleCorners corners{frame.point(mesh.vertices[a]), frame.point(mesh.vertices[b]),
                                  frame.point(mesh.vertices[c])};
    const Vec3 there =
        is_sliver(mesh, triangle) ? nearest_on_sliver(point, corners) : nearest_on_triangle(point, corners);
    const double distance = glm::distance(point, there);
    if (distance > most) return {};
    return {distance, there, triangle};
}

}  // namespace plumb
