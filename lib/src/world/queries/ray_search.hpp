#pragma once

#include <plumb/runtime.hpp>

#include "base/limits.hpp"
#include "geometry/tolerances.hpp"
#include "index/float4.hpp"
#include "solids/ray_crossings.hpp"
#include "world/queries/batch.hpp"
#include "world/store/placed_solid.hpp"

/// What a single ray and a batch share, so that they cannot disagree.
namespace plumb {

inline bool is_within_limits(const Vec3& point) {
    const Vec3 reach = magnitudes(point);
    return reach.x <= limits::coordinate && reach.y <= limits::coordinate && reach.z <= limits::coordinate;
}

/// The given ray with a direction about a metre long, and its limits in lengths of that. It is scaled by a
/// power of two, so its aim stays exact.
inline Ray paced(const Ray& given) {
    const Vec3 parts = magnitudes(given.direction);
    const double size = largest_part(parts);
    if (!(size > 0) || !std::isfinite(parts.x / 4 + parts.y / 4 + parts.z / 4))
        throw Error("a ray's direction must be finite and not zero");
    if (!is_within_limits(given.origin)) throw Error("a ray's origin is past the limit of 1e9 m");
    if (!(given.min_distance >= 0) || !(given.max_distance >= 0))
        throw Error("a ray's distances must not be negative");
    Ray ray = given;
    if (size < 0.25 || size > 4) {
        const int exponent = std::ilogb(size);
        for (int axis = 0; axis < 3; ++axis)
            ray.direction[axis] = std::ldexp(given.direction[axis], -exponent);
    }
    const double pace = glm::length(ray.direction);
    ray.min_distance = given.min_distance / pace;
    ray.max_distance = given.max_distance / pace;
    return ray;
}

/// Whether it is a good ray that `paced` would leave as it is, as most are.
inline bool is_paced(const Ray& ray) {
    const Vec3 parts = magnitudes(ray.direction);
    const double size = parts.x + parts.y + parts.z;
    const Vec3 reach = magnitudes(ray.origin);
    return size >= 0.8 && size <= 4 && reach.x + reach.y + reach.z <= limits::coordinate &&
           ray.min_distance == 0 && ray.max_distance == infinity;
}

/// The nearest crossing of one ray so far.
struct RaySearch {
    Ref ref;
    Crossing crossing;

    [[nodiscard]] bool yields_to(const WorldState& world, const Ref& other, double distance) const {
        if (std::abs(distance - crossing.distance) > tolerances::rounding)
            return distance < crossing.distance;
        return has_lower_id(world, other, ref);
    }
    /// Ends the ray where nothing further could take the place of a hit.
    static void end_at(double distance, Detail detail, Ray& ray) {
        ray.max_distance = detail == Detail::whether
                               ? -infinity
                               : std::min(ray.max_distance, distance + tolerances::rounding);
    }
    void take(const Ref& other, const Crossing& found, Detail detail, Ray& ray) {
        ref = other;
        crossing = found;
        end_at(found.distance, detail, ray);
    }
    /// Tests a whole body or block.
    void offer(const WorldState& world, const Ref& other, Detail detail, Ray& ray) {
        const std::optional<Crossing> found = nearest_crossing(solid_of(world, other), ray);
        if (found && yields_to(world, other, found->distance)) take(other, *found, detail, ray);
    }

    /// Writes what was found, for a paced ray.
    void describe(const WorldState& world, const Ray& ray, Hit& hit) const {
        const mesh_index::HitPlace place = mesh_index::place_of_hit(ray, crossing.distance, crossing.normal);
        hit.ref = ref;
        hit.distance = place.distance;
        hit.point = place.point;
        hit.normal = place.normal;
        hit.face = crossing.triangle == Crossing::no_triangle
                       ? -1
                       : static_cast<std::int32_t>(
                             world.items[world.bodies[ref.body].slot].mesh->face_of(crossing.triangle));
    }
};

/// Through the world's own tree, which edits keep up to date.
Hit cast_one(const WorldState& world, const Ray& given, const ObjectFilter& visible, Detail detail);

}  // namespace plumb
