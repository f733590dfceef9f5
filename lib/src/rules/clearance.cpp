#include <fmt/core.h>

#include "base/words.hpp"
#include "rules/context.hpp"
#include "solids/drop.hpp"
#include "world/queries/pair_policy.hpp"

namespace plumb {
namespace {

/// Whether two solids `distance` apart count as touching: within the tolerance, one inside the other, or
/// resting on it.
bool count_as_touching(const CheckContext& context, const Solid& a, const Solid& b, double distance) {
    if (distance <= context.tolerance + tolerances::threshold_slack || overlaps(a, b, context.tolerance))
        return true;
    return distance <= context.gap && (drop_onto(a, b, {context.gap}, context.tolerance) ||
                                       drop_onto(b, a, {context.gap}, context.tolerance));
}

}  // namespace

void check_clearance(CheckContext& context) {
    // Enough for an item with neighbours all round, and a bound on the cost of a pile.
    constexpr unsigned most_neighbours = 200;
    const WorldState& world = context.world;
    if (!context.settings.clearance) return;
    const double clearance = *context.settings.clearance;
    context.collect(Role::item, [&](BodyId body, Findings& findings) {
        const Collider item = collider_of(world, {body});
        if (item.is_structure || !item.collides) return;
        unsigned neighbours = 0;
        const bool is_whole = for_bodies_near(world, grown(item.solid.bounds, clearance), [&](BodyId near) {
            if (near == body || role_of(world, near) != Role::item ||
                (near < body && !item_of(world, near).is_static))
                return true;
            const Collider other = collider_of(world, {near});
            const auto [first, second] =
                has_lower_id(world, item.ref, other.ref) ? std::tie(item, other) : std::tie(other, item);
            const double distance = distance_between(first.solid, second.solid, clearance);
            if (distance >= clearance - tolerances::threshold_slack) return true;
            if (++neighbours > most_neighbours) return false;
            if (!are_compared(world, first, second) ||
                count_as_touching(context, first.solid, second.solid, distance))
                return true;
            std::optional<Finding> finding = context.begin(Rule::clearance, {first.ref, second.ref});
            if (!finding) return true;
            finding->distance = distance;
            finding->point = middle_of(common_part(first.solid.bounds, second.solid.bounds));
            finding->message = fmt::format("{} is {} from {}; move them {} farther apart",
                                           context.label(first.ref), spoken_length(distance),
                                           context.label(second.ref), spoken_length(clearance - distance));
            findings.push_back(std::move(*finding));
            return true;
        });
        if (!is_whole) context.truncate();
    });
}

}  // namespace plumb
