#pragma once

#include <plumb/runtime.hpp>

#include "base/limits.hpp"
#include "geometry/tolerances.hpp"
#include "index/float4.hpp"
#include "solids/ray_crossings.hpp"
#include "world/queries/batch.hpp"
#include "world/store/collider.hpp"

/// What a single ray and a batch share, so that they cannot disagree.
namespace plumb {

inline bool is_within_limits(const Vec3& point) {
    const Vec3 reach = magnitudes(point);
    return reach.x <= limits::coordinate && reach.y <= limits::coordinate && reach.z <= limits::coordinate;
}

/// Makes `ray` the given one with a direction about a metre long, and returns just how long. It is scaled by
/// a power of two, so its aim stays exact.
[[gnu::always_inline]] inline double set_pace(const Ray& given, Ray& ray) {
    const Vec3 parts = magnitudes(given.direction);
    const double size = largest_part(parts);
    if (!(size > 0) || !std::isfinite(parts.x / 4 + parts.y / 4 + parts.z / 4))
        throw Error("a ray's direction must be finite and not zero");
    if (!is_within_limits(given.origin)) throw Error("a ray's origin is past the limit of 1e9 m");
    if (!(given.min_distance >= 0) || !(given.max_distance >= 0))
        throw Error("a ray's distances must not be negative");
    ray.origin = given.origin;
    ray.direction = given.direction;
    if (size < 0.25 || size > 4) {
        const int exponent = std::ilogb(size);
        for (int axis = 0; axis < 3; ++axis)
            ray.direction[axis] = std::ldexp(given.direction[axis], -exponent);
    }
    const double pace = glm::length(ray.direction);
    ray.min_distance = given.min_distance / pace;
    ray.max_distance = given.max_distance / pace;
    return pace;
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
    /// Ends the ray where nothing further could take its place.
    void take(const Ref& other, const Crossing& found, Detail detail, Ray& ray) {
        ref = other;
        crossing = found;
        ray.max_distance = detail == Detail::whether
                               ? -infinity
                               : std::min(ray.max_distance, found.distance + tolerances::rounding);
    }
    /// Tests a whole body or block.
    void offer(const WorldState& world, const Ref& other, Detail detail, Ray& ray) {
        const std::optional<Crossing> found = nearest_crossing(solid_of(world, other), ray);
        if (found && yields_to(world, other, found->distance)) take(other, *found, detail, ray);
    }

    /// Turns a miss into what was found, for a ray and its pace as `set_pace` gave them.
    void describe(const WorldState& world, const Ray& ray, double pace, Detail detail, Hit& hit) const {
        hit.ref = ref;
        hit.distance = crossing.distance * pace;
        hit.point = ray.origin + ray.direction * crossing.distance;
        if (detail != Detail::all) return;
        const Vec3 normal = is_null(crossing.normal) ? ray.direction : crossing.normal;
        hit.normal = normal / std::copysign(glm::length(normal), 0 - glm::dot(normal, ray.direction)) + 0.0;
        if (crossing.triangle != Crossing::no_triangle)
            hit.face = static_cast<std::int32_t>(
                world.items[world.bodies[ref.body].slot].mesh->face_of(crossing.triangle));
    }
};

/// Through the world's own tree, which edits keep up to date.
Hit cast_one(const WorldState& world, const Ray& given, const ObjectFilter& visible, Detail detail);

}  // namespace plumb
