#include <fmt/format.h>

#include "base/words.hpp"
#include "rules/analyses/evidence.hpp"
#include "rules/analyses/support_graph.hpp"
#include "solids/same_surface.hpp"
#include "solids/surface.hpp"
#include "world/queries/pair_policy.hpp"

namespace plumb {
namespace {

enum class Contacts : std::uint8_t { under, under_and_beside };

/// The convex hull of the places where an item would be held, if it had the place of `solid`.
Ring hull_of_contacts(const CheckContext& context, const SupportGraph& supports, BodyId item,
                      const Solid& solid, Contacts which) {
    const WorldState& world = context.world;
    std::vector<Vec2> contacts;
    const auto rests_on = [&](const Solid& upper, const Solid& lower) {
        return drop_onto(upper, lower, {context.gap, context.gap}, context.tolerance).has_value();
    };
    const Bounds space = grown(solid.bounds, context.gap);
    for_things_near(world, space, [&](const Ref& ref) {
        if (ref.body == item || role_of(world, ref.body) == Role::ceiling) return true;
        const Solid other = support_of(world, ref);
        if (have_same_surface(support_of(world, {item}), other, context.tolerance)) return true;
        const bool is_under = rests_on(solid, other);
        if (is_under) add_contacts(solid, other, {0, -context.gap, 0}, contacts);
        if (which == Contacts::under_and_beside && (is_under || !rests_on(other, solid)) &&
            in_contact(solid, other, context.gap) && supports.is_held_without(ref, item))
            add_side_contacts(solid, other, context.gap, contacts);
        return true;
    });
    if (const std::optional<double> ground = ground_under(world, item);
        ground && *ground < solid.bounds.max.y &&
        landing_on_ground(world, item, {solid.bounds.min.y, solid.bounds.max.y}, context.tolerance)) {
        const Solid earth =
            box_solid(at_heights(grown(in_plan(space), 1), std::min(space.min.y, *ground) - 1, *ground));
        if (rests_on(solid, earth)) add_contacts(solid, earth, {0, -context.gap, 0}, contacts);
    }
    return convex_hull(std::move(contacts));
}

/// From the centre of mass to the nearest point over the contacts, if it is not over them.
std::optional<Vec2> way_to_balance(const CheckContext& context, const SupportGraph& supports, BodyId item,
                                   const Solid& solid) {
    const Vec2 centre = in_plan(centre_of_mass(solid));
    Vec2 way{0};
    for (const Contacts which : {Contacts::under, Contacts::under_and_beside}) {
        const Ring hull = hull_of_contacts(context, supports, item, solid, which);
        if (hull.empty() || encloses(hull, centre)) return std::nullopt;
        way = nearest_on_ring(centre, hull) - centre;
        if (glm::length(way) <= context.tolerance + tolerances::threshold_slack) return std::nullopt;
    }
    return way;
}

/// The contacts change as it moves, so it may take several steps. No move helps what tips on its own foot.
std::optional<Vec2> move_to_balance(const CheckContext& context, const SupportGraph& supports, BodyId item,
                                    const Solid& solid, Vec2 move) {
    constexpr int steps = 12;
    for (int step = 0; step < steps; ++step) {
        const std::optional<Vec2> rest =
            way_to_balance(context, supports, item, moved(solid, at_height(move, 0)));
        if (!rest) return move;
        move += *rest;
    }
    return std::nullopt;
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
    const auto& supports = context.shared<SupportGraph>();
    const WorldState& world = context.world;
    context.collect(Role::item, [&](BodyId item, Findings& findings) {
        if (supports.stance(item) != SupportGraph::Stance::resting ||
            supports.group_of({item}) != SupportGraph::held)
            return;
        const Solid solid = support_of(world, {item});
        const Vec3 foot = at_height(in_plan(centre_of_mass(solid)), underside_middle(solid).y);
        if (find_support(
                world, {item},
                {BelowMethod::ray, tolerances::harmless_drop, context.tolerance, nullptr, true, foot},
                anything_counts))
            return;
        const std::optional<Vec2> way = way_to_balance(context, supports, item, solid);
        if (!way || collides_with_anything(world, item, context.tolerance)) return;

        std::optional<Finding> finding = context.begin(Rule::unstable, {Ref{item}});
        if (!finding) return;
        const std::optional<Support> support =
            find_support(world, {item}, {BelowMethod::box, context.gap, context.tolerance}, anything_counts);
        const std::optional<Vec2> move = move_to_balance(context, supports, item, solid, *way);
        finding->point = foot;
        if (move) finding->move = at_height(*move, 0);
        if (support) finding->other = id_of(world, *support);
        finding->region = solid.bounds;
        set_moved(world, std::array{Ref{item}}, *finding);
        finding->message = fmt::format("{} would tip {}; {}", context.label({item}),
                                       support && support->on ? "off " + context.label(*support->on) : "over",
                                       move ? "move it at least " + spoken_heading(*move)
                                            : "stand it upright, or put something under it");
        findings.push_back(std::move(*finding));
    });
}

}  // namespace plumb
