#include "world/queries/ray_search.hpp"
#include "world/queries/ray_walk.hpp"

namespace plumb {
namespace {

std::optional<RayHit> with_its_id(const WorldState& world, const Hit& hit) {
    if (!hit.is_hit()) return std::nullopt;
    RayHit named{id_of(world, hit.ref), hit.distance, hit.point, hit.normal};
    if (hit.face >= 0) named.face = hit.face;
    return named;
}

}  // namespace

std::optional<FirstCrossing> first_crossing(const WorldState& world, Purpose purpose, Ray ray, Sees sees) {
    RaySearch search;
    walk_along(world, purpose, ray, sees,
               [&](const Ref& ref) { search.offer(world, ref, Detail::all, ray); });
    if (search.ref.body == no_body) return std::nullopt;
    return FirstCrossing{search.ref, search.crossing};
}

Hit cast_one(const WorldState& world, const Ray& given, const ObjectFilter& visible, Detail detail) {
    Ray ray = paced(given);
    RaySearch search;
    walk_along(world, visible.purpose(), ray, visible,
               [&](const Ref& ref) { search.offer(world, ref, detail, ray); });
    Hit hit;
    if (search.ref.body != no_body) search.describe(world, ray, hit);
    return hit;
}

std::vector<Hit> all_hits(const WorldState& world, const Ray& given, const ObjectFilter& visible) {
    const Ray ray = paced(given);
    std::vector<Hit> hits;
    walk_along(world, visible.purpose(), ray, visible, [&](const Ref& ref) {
        for (const Crossing& crossing : all_crossings(solid_of(world, ref), ray))
            RaySearch{ref, crossing}.describe(world, ray, hits.emplace_back());
    });
    std::stable_sort(hits.begin(), hits.end(),
                     [](const Hit& a, const Hit& b) { return a.distance < b.distance; });
    for (auto first = hits.begin(); first != hits.end();) {
        const auto last = std::find_if(first, hits.end(), [&](const Hit& hit) {
            return hit.distance > first->distance + tolerances::rounding;
        });
        std::stable_sort(first, last,
                         [&](const Hit& a, const Hit& b) { return has_lower_id(world, a.ref, b.ref); });
        first = last;
    }
    return hits;
}

std::optional<RayHit> World::raycast(const Ray& ray, const Filter& filter) const {
    return with_its_id(*state_, cast_one(*state_, ray, ObjectFilter(*state_, filter), Detail::all));
}

std::vector<std::optional<RayHit>> World::raycast(std::span<const Ray> rays, const Filter& filter) const {
    std::vector<Hit> found(rays.size());
    QueryBatch(*state_, filter, rays.size()).cast(rays, Detail::all, found);
    std::vector<std::optional<RayHit>> hits;
    hits.reserve(found.size());
    for (const Hit& hit : found) hits.push_back(with_its_id(*state_, hit));
    return hits;
}

std::vector<RayHit> World::raycast_all(const Ray& ray, const Filter& filter) const {
    std::vector<RayHit> hits;
    for (const Hit& hit : all_hits(*state_, ray, ObjectFilter(*state_, filter)))
        hits.push_back(with_its_id(*state_, hit).value_or(RayHit{}));
    return hits;
}

}  // namespace plumb
