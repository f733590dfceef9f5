#include <fmt/core.h>

#include "base/words.hpp"
#include "rules/rules.hpp"
#include "world/queries/pair_policy.hpp"

namespace plumb {
namespace {

/// Copies have nearly the same key, and the weights are unrelated so that a regular layout gives few others.
double likeness_key(const Bounds& bounds) {
    return glm::dot(bounds.min, Vec3(0.2236068, 0.1732051, 0.0141421)) +
           glm::dot(bounds.max, Vec3(0.0264575, 0.3316625, 0.2307513));
}

}  // namespace

Duplicates find_duplicates(const WorldState& world, std::span<const BodyId> crowded) {
    using Keyed = std::pair<double, BodyId>;
    std::vector<Keyed> items =
        parallel_collect<Keyed>(crowded.size(), 8192, [&](std::size_t index, std::vector<Keyed>& keyed) {
            const BodyId body = crowded[index];
            if (world.bodies[body].role == Role::item)
                keyed.emplace_back(likeness_key(body_bounds(world, body)), body);
        });
    std::sort(items.begin(), items.end());

    Duplicates duplicates;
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
        duplicates.set_of.resize(world.bodies.size(), Duplicates::none);
        for (const BodyId member : set)
            duplicates.set_of[member] = static_cast<std::uint32_t>(duplicates.sets.size());
        duplicates.sets.push_back(std::move(set));
    }
    return duplicates;
}

void check_duplicates(CheckContext& context, const Duplicates& duplicates) {
    context.collect(duplicates.sets.size(), [&](std::size_t set, Findings& findings) {
        std::vector<Ref> refs;
        for (const BodyId body : duplicates.sets[set]) refs.push_back({body});
        std::optional<Finding> finding = context.begin(Rule::duplicate, refs);
        if (!finding) return;
        const auto label = [&](std::size_t index) {
            return context.label({context.world.find_body(finding->ids[index])});
        };
        finding->point = middle_of(body_bounds(context.world, context.world.find_body(finding->ids[0])));
        finding->message = fmt::format("{} and {} have the same shape and place; keep one", label(0),
                                       refs.size() == 2 ? label(1) : counted(refs.size() - 1, "other"));
        findings.push_back(std::move(*finding));
    });
}

}  // namespace plumb
