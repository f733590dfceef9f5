#include <fmt/format.h>

#include "base/words.hpp"
#include "rules/analyses/evidence.hpp"
#include "rules/analyses/moves.hpp"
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

/// Steps the way in which the distance grows fastest. No move helps what is wedged between two parts of `b`.
std::optional<Vec3> move_apart(const Solid& a, const Solid& b, double distance, double clearance) {
    constexpr int steps = 8;
    const double nudge = 10 * tolerances::same_pose;
    Vec3 move{0};
    for (int step = 0; step < steps && distance > 0; ++step) {
        Vec3 slope{0};
        for (int axis = 0; axis < 3; ++axis) {
            const auto distance_after = [&](double length) {
                return distance_between(moved(a, move + Mat3(1)[axis] * length), b, 2 * clearance);
            };
            slope[axis] = std::round((distance_after(nudge) - distance_after(-nudge)) / nudge * 1e4);
        }
        move += unit_or_zero(slope) * (clearance - distance);
        distance = distance_between(moved(a, move), b, clearance);
        if (distance >= clearance - tolerances::threshold_slack / 2) return move;
    }
    return std::nullopt;
}

}  // namespace

void check_clearance(CheckContext& context) {
    const WorldState& world = context.world;
    if (!context.settings.clearance) return;
    const double clearance = *context.settings.clearance;
    context.collect(Role::item, [&](BodyId body, Findings& findings) {
        const PlacedSolid item = placed_solid_of(world, {body});
        if (item.is_structure || !item.collides) return;
        unsigned neighbours = 0;
        const bool is_whole = for_bodies_near(world, grown(item.solid.bounds, clearance), [&](BodyId near) {
            if (near == body || role_of(world, near) != Role::item ||
                (near < body && !item_of(world, near).is_static))
                return true;
            const PlacedSolid other = placed_solid_of(world, {near});
            if (!are_compared(world, item, other) || (item.solid.is_convex() && other.solid.is_convex() &&
                                                      overlaps(item.solid, other.solid, context.tolerance)))
                return true;
            const auto [first, second] =
                is_the_subject(world, item, other) ? std::tie(item, other) : std::tie(other, item);
            const double distance = distance_between(first.solid, second.solid, clearance);
            if (distance >= clearance - tolerances::threshold_slack) return true;

            if (count_as_touching(context, first.solid, second.solid, distance)) return true;
            std::optional<Finding> finding = context.begin(Rule::clearance, {first.ref, second.ref});
            if (!finding) return true;
            if (++neighbours > limits::near_items_per_item) return false;
            const Solid& own = first.solid;
            const Solid& kept = second.solid;
            finding->move =
                move_open_to(world, first, move_apart(own, kept, distance, clearance), [&](const Vec3& move) {
                    return distance_between(moved(own, move), kept, clearance) >= clearance;
                });
            finding->distance = distance;
            finding->point = middle_of(common_part(first.solid.bounds, second.solid.bounds));
            finding->message = fmt::format("{} is {} from {}; move them {} farther apart",
                                           context.label(first.ref), spoken_length(distance),
                                           context.label(second.ref), spoken_length(clearance - distance));
            set_evidence(world, first.ref, second.ref, region_between(own.bounds, kept.bounds), *finding);
            findings.push_back(std::move(*finding));
            return true;
        });
        if (!is_whole) context.truncate(Rule::clearance, item.ref);
    });
}

}  // namespace plumb
