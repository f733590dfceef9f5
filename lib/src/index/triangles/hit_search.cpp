#include "index/triangles/hit_search.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace plumb::mesh_index {

Corners HitSearch::in_frame(std::uint32_t triangle) const {
    const auto& [a, b, c] = mesh_->triangles[triangle];
    return {frame_.local(mesh_->vertices[a]), frame_.local(mesh_->vertices[b]),
            frame_.local(mesh_->vertices[c])};
}

bool HitSearch::offer(std::uint32_t triangle) {
    const std::optional<Crossing> crossing = cross_triangle(in_frame(triangle), frame_.slack);
    return crossing && record(triangle, *crossing);
}

std::vector<TriangleHit> HitSearch::distinct_crossings(std::vector<FoundHit> found) const {
    const auto order = [](const FoundHit& one) { return std::tie(one.hit.distance, one.hit.triangle); };
    std::sort(found.begin(), found.end(), [&](const auto& a, const auto& b) { return order(a) < order(b); });
    const auto same = [](const FoundHit& a, const FoundHit& b) { return a.hit.triangle == b.hit.triangle; };
    found.erase(std::unique(found.begin(), found.end(), same), found.end());

    // Neighbours that meet at a T, or around a corner that the ray just misses, differ a little in depth.
    const double same_place = 8 * path_.reach / std::abs(depth_per_distance_);
    std::vector<TriangleHit> crossings;
    std::optional<std::size_t> last_shared;
    for (const auto& [hit, shared] : found) {
        if (shared && last_shared && hit.distance - crossings[*last_shared].distance <= same_place) {
            crossings[*last_shared].triangle = std::min(crossings[*last_shared].triangle, hit.triangle);
            continue;
        }
        if (shared) last_shared = crossings.size();
        crossings.push_back(hit);
    }
    return crossings;
}

}  // namespace plumb::mesh_index
