#include <fmt/core.h>

#include "base/words.hpp"
#include "rules/analyses/footings.hpp"
#include "world/queries/pair_policy.hpp"

namespace plumb {
namespace {

/// The convex hull of the places where an item rests.
Ring resting_hull(const CheckContext& context, BodyId item, const Solid& solid) {
    const WorldState& world = context.world;
    std::vector<Vec2> contacts;
    const auto press_on = [&](const Solid& other) {
        if (drop_onto(solid, other, {context.gap, context.gap}, context.tolerance))
            add_contacts(solid, other, {0, -context.gap, 0}, contacts);
    };
    // A tipped item, such as a ladder, is also held where it leans.
    const bool leans =
        largest(glm::abs(Vec3(0, 1, 0) * box_around(solid).frame.axes)) < 1 - tolerances::same_pose;
    const auto lean_on = [&](const Solid& other) {
        for (const Vec3& toward : {Vec3(1, 0, 0), Vec3(-1, 0, 0), Vec3(0, 0, 1), Vec3(0, 0, -1)})
            add_contacts(solid, other, toward * context.gap, contacts);
    };
    const Bounds space = grown(solid.bounds, context.gap);
    for_things_near(world, space, [&](const Ref& ref) {
        if (ref.body == item || role_of(world, ref.body) == Role::ceiling) return true;
        const Solid other = solid_of(world, ref);
        if (is_same_solid(solid, other)) return true;
        press_on(other);
        if (leans) lean_on(other);
        return true;
    });
    if (const std::optional<double> ground = ground_under(world, item);
        ground && *ground < solid.bounds.max.y &&
        landing_on_ground(world, item, {solid.bounds.min.y, solid.bounds.max.y}, context.tolerance)) {
        press_on(
            box_solid(at_heights(grown(in_plan(space), 1), std::min(space.min.y, *ground) - 1, *ground)));
    }
    return convex_hull(std::move(contacts));
}

/// "toward -X" for a move along an axis, and otherwise its two parts.
std::string spoken_heading(const Vec2& move) {
    constexpr double negligible = 0.02;
    const auto along = [](double part, char axis) {
        return fmt::format("{} toward {}{}", spoken_length(std::abs(part)), part < 0 ? '-' : '+', axis);
    };
    if (std::abs(move.y) <= negligible * std::abs(move.x)) return along(move.x, 'X');
    if (std::abs(move.x) <= negligible * std::abs(move.y)) return along(move.y, 'Z');
    return along(move.x, 'X') + " and " + along(move.y, 'Z');
}

}  // namespace

void check_unstable(CheckContext& context) {
    const auto& footings = context.shared<Footings>();
    const WorldState& world = context.world;
    context.collect(Role::item, [&](BodyId item, Findings& findings) {
        if (footings.stance(item) != Footings::Stance::resting || footings.group_of({item}) != Footings::held)
            return;
        if (find_support(world, {item},
                         {BelowMethod::ray, tolerances::harmless_drop, context.tolerance, nullptr, true},
                         anything_counts))
            return;
        const Solid solid = solid_of(world, {item});
        const Ring hull = resting_hull(context, item, solid);
        const Vec2 middle = in_plan(middle_of(solid.bounds));
        if (hull.empty() || encloses(hull, middle)) return;
        const Vec2 move = nearest_on_ring(middle, hull) - middle;
        if (glm::length(move) <= context.tolerance + tolerances::threshold_slack) return;

        std::optional<Finding> finding = context.begin(Rule::unstable, {Ref{item}});
        if (!finding) return;
        const std::optional<Support> support =
            find_support(world, {item}, {BelowMethod::box, context.gap, context.tolerance}, anything_counts);
        finding->point = underside_middle(solid);
        finding->message = fmt::format("{} would tip {}; move it at least {}", context.label({item}),
                                       support && support->on ? "off " + context.label(*support->on) : "over",
                                       spoken_heading(move));
        findings.push_back(std::move(*finding));
    });
}

}  // namespace plumb
