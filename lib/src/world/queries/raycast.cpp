#include <plumb/runtime.hpp>

#include "base/limits.hpp"
#include "base/parallel.hpp"
#include "geometry/tolerances.hpp"
#include "solids/ray_crossings.hpp"
#include "world/queries/filter.hpp"
#include "world/store/collider.hpp"

namespace plumb {
namespace {

/// A ray whose direction is about a metre long. It is scaled by a power of two, so its aim stays exact.
struct PacedRay {
    explicit PacedRay(const Ray& given) : ray(given) {
        const Vec3 parts = glm::abs(given.direction);
        const double size = largest(parts);
        if (!(size > 0) || !std::isfinite(parts.x / 4 + parts.y / 4 + parts.z / 4))
            throw Error("a ray's direction must be finite and not zero");
        const Vec3 reach = glm::abs(given.origin);
        if (!(reach.x <= limits::coordinate && reach.y <= limits::coordinate &&
              reach.z <= limits::coordinate))
            throw Error("a ray's origin is past the limit of 1e9 m");
        if (!(given.min_distance >= 0) || !(given.max_distance >= 0))
            throw Error("a ray's distances must not be negative");
        if (size < 0.25 || size > 4) {
            const int exponent = std::ilogb(size);
            for (int axis = 0; axis < 3; ++axis)
                ray.direction[axis] = std::ldexp(given.direction[axis], -exponent);
        }
        pace = glm::length(ray.direction);
        ray.min_distance /= pace;
        ray.max_distance /= pace;
    }

    Ray ray;
    double pace = 1;  ///< Metres in one length of the direction.
};

struct ThingHit {
    Ref ref;
    Crossing crossing;
};

bool comes_first(const WorldState& world, const ThingHit& a, const ThingHit& b) {
    if (std::abs(a.crossing.distance - b.crossing.distance) > tolerances::rounding)
        return a.crossing.distance < b.crossing.distance;
    return has_lower_id(world, a.ref, b.ref);
}

RayHit described(const WorldState& world, const ThingHit& hit, const PacedRay& paced) {
    const Ray& ray = paced.ray;
    const Crossing& crossing = hit.crossing;
    const Vec3 normal = is_null(crossing.normal) ? ray.direction : crossing.normal;
    RayHit described{
        id_of(world, hit.ref), crossing.distance * paced.pace, ray.origin + ray.direction * crossing.distance,
        normal / (glm::dot(normal, ray.direction) > 0 ? -glm::length(normal) : glm::length(normal))};
    if (crossing.triangle != Crossing::no_triangle)
        described.face = world.items[world.bodies[hit.ref.body].slot].mesh->face_of(crossing.triangle);
    return described;
}

/// Calls `visit` with the things along a ray, roughly nearest first. It may shorten `limit`.
template <class Visit>
void walk_along(const WorldState& world, const Ray& ray, const ObjectFilter& visible, const double& limit,
                const Visit& visit) {
    const RayEntry entry(ray);
    world.tree.walk(limit, entry, [&](BodyId body) {
        if (!visible.sees(body)) return;
        walk_body(world, body, limit, entry, [&](const Ref& ref) {
            if (visible.sees_cell(ref)) visit(ref);
        });
    });
}

std::optional<RayHit> cast_one(const WorldState& world, const PacedRay& paced, const ObjectFilter& visible) {
    Ray ray = paced.ray;
    std::optional<ThingHit> nearest;
    walk_along(world, ray, visible, ray.max_distance, [&](const Ref& ref) {
        const std::optional<Crossing> crossing = nearest_crossing(solid_of(world, ref), ray);
        if (!crossing || (nearest && !comes_first(world, {ref, *crossing}, *nearest))) return;
        nearest = {ref, *crossing};
        ray.max_distance = std::min(ray.max_distance, crossing->distance + tolerances::rounding);
    });
    if (!nearest) return std::nullopt;
    return described(world, *nearest, paced);
}

/// A scene of a few bodies is cast at one body at a time, which lets a mesh's index take the rays as a batch.
bool suits_batches(const WorldState& world) {
    constexpr std::size_t most_bodies = 4;
    return world.bodies.size() <= most_bodies && world.grids.empty();
}

void cast_body_by_body(const WorldState& world, std::span<const Ray> given, const ObjectFilter& visible,
                       std::span<std::optional<RayHit>> hits) {
    const std::vector<PacedRay> paced(given.begin(), given.end());
    std::vector<Ray> rays;
    rays.reserve(paced.size());
    for (const PacedRay& one : paced) rays.push_back(one.ray);
    std::vector<ThingHit> nearest(rays.size());
    std::vector<std::optional<Crossing>> crossings(rays.size());
    for (BodyId body = 0; body < world.bodies.size(); ++body) {
        if (!world.tree.holds(body) || !visible.sees(body)) continue;
        nearest_crossings(solid_of(world, {body}), rays, crossings);
        for (std::size_t i = 0; i < rays.size(); ++i) {
            if (crossings[i] && comes_first(world, {{body}, *crossings[i]}, nearest[i]))
                nearest[i] = {{body}, *crossings[i]};
        }
    }
    for (std::size_t i = 0; i < rays.size(); ++i) {
        if (nearest[i].ref.body != no_body) hits[i] = described(world, nearest[i], paced[i]);
    }
}

}  // namespace

void World::prepare_rays() const {
    std::vector<const MeshShape*> shapes;
    for (const auto& [mesh, shared] : state_->meshes) shapes.push_back(shared.shape.get());
    parallel_for(shapes.size(), 1, [&](std::size_t index, std::size_t /*end*/) {
        static_cast<void>(shapes[index]->ray_index());
    });
}

std::optional<RayHit> World::raycast(const Ray& ray, const Filter& filter) const {
    return cast_one(*state_, PacedRay(ray), ObjectFilter(*state_, filter));
}

std::vector<std::optional<RayHit>> World::raycast(std::span<const Ray> rays, const Filter& filter) const {
    const ObjectFilter visible(*state_, filter);
    std::vector<std::optional<RayHit>> hits(rays.size());
    parallel_for(rays.size(), 4096, [&](std::size_t begin, std::size_t end) {
        if (suits_batches(*state_))
            return cast_body_by_body(*state_, rays.subspan(begin, end - begin), visible,
                                     std::span(hits).subspan(begin, end - begin));
        for (std::size_t i = begin; i < end; ++i) hits[i] = cast_one(*state_, PacedRay(rays[i]), visible);
    });
    return hits;
}

std::vector<RayHit> World::raycast_all(const Ray& ray, const Filter& filter) const {
    const PacedRay paced(ray);
    std::vector<RayHit> hits;
    walk_along(*state_, paced.ray, ObjectFilter(*state_, filter), paced.ray.max_distance,
               [&](const Ref& ref) {
                   for (const Crossing& crossing : all_crossings(solid_of(*state_, ref), paced.ray))
                       hits.push_back(described(*state_, {ref, crossing}, paced));
               });
    std::stable_sort(hits.begin(), hits.end(),
                     [](const RayHit& a, const RayHit& b) { return a.distance < b.distance; });
    for (auto first = hits.begin(); first != hits.end();) {
        const auto last = std::find_if(first, hits.end(), [&](const RayHit& hit) {
            return hit.distance > first->distance + tolerances::rounding;
        });
        std::stable_sort(first, last, [](const RayHit& a, const RayHit& b) { return a.id < b.id; });
        first = last;
    }
    return hits;
}

}  // namespace plumb
