#include "world/queries/pair_policy.hpp"

#include "geometry/tolerances.hpp"
#include "world/build/poses.hpp"

namespace plumb {
namespace {

/// Whether `thing` is excused from meeting `other` by how it is mounted.
bool is_mounted_in(const WorldState& world, const Collider& thing, const Collider& other) {
    if (thing.is_recessed &&
        (other.kind == Kind::slab || other.kind == Kind::ceiling || other.level != thing.level))
        return true;
    if (thing.parent == no_body || other.ref.body == no_body) return false;
    if (thing.is_attached && thing.parent == other.ref.body) return true;
    return world.bodies[other.ref.body].role == Role::item &&
           world.descends_from(thing.parent, other.ref.body);
}

bool is_same_point(const Vec3& a, const Vec3& b) {
    return largest(glm::abs(a - b)) <= tolerances::same_pose;
}

bool is_same_box(const Solid& a, const Solid& b) {
    const Convex first({a.frame.origin - b.frame.origin, a.frame.axes}, a.half);
    const Convex second({Vec3(0), b.frame.axes}, b.half);
    return std::all_of(first.corners().begin(), first.corners().end(), [&](const Vec3& corner) {
        return std::any_of(second.corners().begin(), second.corners().end(),
                           [&](const Vec3& other) { return is_same_point(corner, other); });
    });
}

bool is_same_mesh(const Solid& a, const Solid& b) {
    if (a.mesh == b.mesh && a.frame.origin == b.frame.origin && a.frame.axes == b.frame.axes) return true;
    const TriangleMesh& first = a.mesh->geometry();
    const TriangleMesh& second = b.mesh->geometry();
    const auto same_place = [&](const Vec3& one, const Vec3& other) {
        return is_same_point(a.frame.point(one), b.frame.point(other));
    };
    return std::equal(first.vertices.begin(), first.vertices.end(), second.vertices.begin(),
                      second.vertices.end(), same_place) &&
           first.triangles == second.triangles;
}

}  // namespace

bool are_compared(const WorldState& world, const Collider& a, const Collider& b) {
    if (!a.collides || !b.collides) return false;
    if (share_a_wall(a, b)) return true;
    return !(a.is_structure && b.is_structure) && !is_mounted_in(world, a, b) && !is_mounted_in(world, b, a);
}

bool clash(const Collider& a, const Collider& b, double tolerance) {
    if (share_a_wall(a, b)) return overlap_of(*a.patch, *b.patch) > tolerance + tolerances::threshold_slack;
    return overlaps(a.solid, b.solid, tolerance);
}

std::optional<Overlap> clash_of(const WorldState& world, const Collider& a, const Collider& b,
                                double tolerance) {
    if (!share_a_wall(a, b)) return overlap_of(a.solid, b.solid, tolerance);
    if (!clash(a, b, tolerance)) return std::nullopt;
    const Interval along = common_part(a.patch->along, b.patch->along);
    const Interval up = common_part(a.patch->up, b.patch->up);
    return Overlap{
        overlap_of(*a.patch, *b.patch), true,
        wall_frame(world, a.parent, (along.low + along.high) / 2).point({0, (up.low + up.high) / 2, 0})};
}

Rule rule_for(const Collider& a, const Collider& b, const Overlap& overlap, double tolerance) {
    return overlap.depth <= std::max(a.margin, b.margin) + tolerance + tolerances::threshold_slack &&
                   std::max(a.margin, b.margin) > 0
               ? Rule::graze
               : Rule::collision;
}

bool is_same_solid(const Solid& a, const Solid& b) {
    if (a.type != b.type || !is_same_point(a.bounds.min, b.bounds.min) ||
        !is_same_point(a.bounds.max, b.bounds.max))
        return false;
    return a.is_mesh() ? is_same_mesh(a, b) : a.type == Solid::Type::box && is_same_box(a, b);
}

}  // namespace plumb
