#include "rules/analyses/copies.hpp"

#include <algorithm>

#include "world/queries/pair_policy.hpp"

namespace plumb {
namespace {

/// Copies have nearly the same key, and the weights are unrelated so that a regular layout gives few others.
double likeness_key(const Bounds& bounds) {
    return glm::dot(bounds.min, Vec3(0.2236068, 0.1732051, 0.0141421)) +
           glm::dot(bounds.max, Vec3(0.0264575, 0.3316625, 0.2307513));
}

}  // namespace

Duplicates::Duplicates(CheckContext& context) {
    const WorldState& world = context.world;
    const std::vector<BodyId>& crowded = context.shared<Crowd>().bodies;
    using Keyed = std::pair<double, BodyId>;
    std::vector<Keyed> items =
        parallel_collect<Keyed>(crowded.size(), 8192, [&](std::size_t index, std::vector<Keyed>& keyed) {
            const BodyId body = crowded[index];
            if (role_of(world, body) == Role::item)
                keyed.emplace_back(likeness_key(body_bounds(world, body)), body);
        });
    std::sort(items.begin(), items.end());

    std::vector<bool> is_a_copy(items.size());
    for (std::size_t first = 0; first < items.size(); ++first) {
        const double last_key = items[first].first + 2 * tolerances::same_pose;
        if (is_a_copy[first] || first + 1 == items.size() || items[first + 1].first > last_key) continue;
        const Solid original = solid_of(world, {items[first].second});
        std::vector<BodyId> set{items[first].second};
        for (std::size_t next = first + 1; next < items.size() && items[next].first <= last_key; ++next) {
            if (is_a_copy[next] || !is_same_solid(original, solid_of(world, {items[next].second}))) continue;
            is_a_copy[next] = true;
            set.push_back(items[next].second);
        }
        if (set.size() == 1) continue;
        std::sort(set.begin(), set.end());
        set_of.resize(body_count(world), none);
        for (const BodyId member : set) set_of[member] = static_cast<std::uint32_t>(sets.size());
        sets.push_back(std::move(set));
    }
}

}  // namespace plumb
