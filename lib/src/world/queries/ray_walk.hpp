#pragma once

#include "solids/ray_crossings.hpp"
#include "world/queries/nearby.hpp"

/// The one walk along a single ray, for queries and rules alike.
namespace plumb {

using Sees = FunctionRef<bool(const Ref&)>;

/// Calls `visit` with the things along a ray that `sees`, roughly nearest first. It may shorten the ray.
template <class Test, class Visit>
void walk_along(const WorldState& world, Purpose purpose, const Ray& ray, const Test& sees,
                const Visit& visit) {
    const BoxTree& tree = world.tree_for(purpose);
    if (tree.empty()) return;
    // A mesh's slack grows with the way that the ray has come, and with how unevenly the mesh is scaled.
    const double furthest = largest(size_of(merged(tree.bounds(), {ray.origin, ray.origin})));
    walk_things(world, purpose, ray.max_distance, RayEntry(ray, furthest * 0x1p-28), sees, visit);
}

struct FirstCrossing {
    Ref ref;
    Crossing crossing;
};

/// Of a ray with a unit direction. At equal distance the lower id wins.
std::optional<FirstCrossing> first_crossing(const WorldState& world, Purpose purpose, Ray ray, Sees sees);

}  // namespace plumb
