#include "index/triangles/hit_search.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace plumb::mesh_index {
namespace {

/// Free of branches, which random rays would make the processor guess wrong.
std::array<int, 3> axes_ending_with_largest(const Vec3& size) {
    constexpr static std::array<std::array<int, 3>, 4> orders{{{1, 2, 0}, {2, 0, 1}, {0, 1, 2}, {0, 1, 2}}};
    return orders[static_cast<int>(size.y > size.x) +
                  2 * static_cast<int>(size.z > std::max(size.x, size.y))];
}

double finite_inverse(double step) {
    return std::copysign(std::min(1 / std::abs(step), 0x1p60), step);
}

double largest_part(const Vec3& v) {
    return std::max(std::max(v.x, v.y), v.z);
}

}  // namespace

bool HitSearch::begin(const CheckedMesh& mesh, const Ray& ray, std::vector<FoundHit>* every_hit) {
    nearest_ = no_triangle;
    const Vec3 size{std::abs(ray.direction.x), std::abs(ray.direction.y), std::abs(ray.direction.z)};
    const Vec3 place{std::abs(ray.origin.x), std::abs(ray.origin.y), std::abs(ray.origin.z)};
    const double pace = largest_part(size);
    const Vec3 step = ray.direction / pace;
    const bool is_ray = std::isfinite(step.x + step.y + step.z + place.x + place.y + place.z);
    if (!is_ray || !(ray.min_distance <= ray.max_distance) || mesh.size() == 0) return false;

    const double slack = mesh.slack(largest_part(place));
    const double reach = reach_in_slacks * slack;
    const Vec3 inverse{finite_inverse(step.x), finite_inverse(step.y), finite_inverse(step.z)};
    const Vec3 to_min = (mesh.bounds().min - ray.origin - reach) * inverse;
    const Vec3 to_max = (mesh.bounds().max - ray.origin + reach) * inverse;
    const double enter = std::max(largest_part(glm::min(to_min, to_max)), ray.min_distance * pace);
    const double leave = std::min(-largest_part(-glm::max(to_min, to_max)), ray.max_distance * pace);
    if (!(enter <= leave) || !std::isfinite(leave - enter)) return false;

    const std::array<int, 3> axes = axes_ending_with_largest(size);
    const std::array steps{step.x, step.y, step.z};
    const double sign = steps[axes[2]];
    frame_ = {ray.origin, axes, {steps[axes[0]] * sign, steps[axes[1]] * sign}, slack};
    path_ = {ray.origin + step * enter, step, inverse, leave - enter, reach};
    mesh_ = &mesh.data();
    every_hit_ = every_hit;
    depth_per_distance_ = pace * sign;
    skipped_run_ = enter;
    min_distance_ = ray.min_distance;
    max_distance_ = ray.max_distance;
    return true;
}

bool HitSearch::offer(std::uint32_t triangle) {
    const auto& [a, b, c] = mesh_->triangles[triangle];
    const auto crossing = find_crossing(frame_, mesh_->vertices[a], mesh_->vertices[b], mesh_->vertices[c]);
    if (!crossing) return false;
    const double distance = crossing->depth / depth_per_distance_ + 0.0;  // The sum turns -0 into 0.
    if (!(distance >= min_distance_ && distance <= max_distance_)) return false;
    if (every_hit_ != nullptr) {
        every_hit_->push_back({{distance, triangle}, crossing->shared});
        return false;
    }
    if (distance == max_distance_ && triangle >= nearest_) return false;
    nearest_ = triangle;
    max_distance_ = distance;
    path_.length = std::max(distance * std::abs(depth_per_distance_) - skipped_run_, 0.0);
    return true;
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
