#include "rules/analyses/fall.hpp"

#include <fmt/format.h>

#include "base/words.hpp"
#include "rules/analyses/evidence.hpp"

namespace plumb {
namespace {

/// The bodies that count, under a large group: in a tree of their own, its members need not wade through each
/// other.
BoxTree bodies_under(const WorldState& world, std::span<const Ref> things, Counts counts) {
    Bounds column;
    for (const Ref& thing : things) column = merged(column, support_of(world, thing).bounds);
    column.min.y = -infinity;
    BoxTree found;
    for_bodies_near(world, grown(column, 1), [&](BodyId body) {
        if (counts(body, nullptr)) found.set(body, rough_bounds(world, body));
        return true;
    });
    return found;
}

}  // namespace

Fall shortest_fall(const CheckContext& context, std::span<const Ref> things, Counts counts) {
    constexpr std::size_t most_in_a_small_group = 1000;
    const WorldState& world = context.world;
    const bool is_large = things.size() > most_in_a_small_group;
    const BoxTree under = is_large ? bodies_under(world, things, counts) : BoxTree();
    Fall fall{std::nullopt, things.front()};
    for (const Ref& thing : things) {
        if (role_of(world, thing.body) == Role::grid) {
            const std::optional<Cell> beneath = BlockGrid::cell_before(thing.cell, 1);
            if (beneath && cells_of(world, thing.body).has(*beneath)) continue;
        }
        const double most = fall.support ? fall.support->landing.gap : infinity;
        const std::optional<Support> support = find_support(
            world, thing, {BelowMethod::box, most, context.tolerance, is_large ? &under : nullptr}, counts);
        const bool is_shorter = support && (!fall.support || is_met_first(world, *support, *fall.support));
        const bool is_equal =
            fall.support ? support && !is_met_first(world, *fall.support, *support) : !support;
        if (is_shorter || (is_equal && has_lower_id(world, thing, fall.lowest))) fall = {support, thing};
    }
    return fall;
}

std::optional<std::string> describe_fall(const CheckContext& context, const Fall& fall, Finding& finding) {
    context.blame(fall.lowest, finding);
    const Solid lowest = support_of(context.world, fall.lowest);
    finding.point = underside_middle(lowest);
    finding.region = lowest.bounds;
    if (!fall.support) return std::nullopt;
    finding.gap = fall.support->landing.gap;
    finding.move = Vec3(0, -*finding.gap, 0);
    finding.below = id_of(context.world, *fall.support);
    finding.other = *finding.below;
    finding.region = at_heights(in_plan(lowest.bounds), finding.point->y - *finding.gap, finding.point->y);
    set_moved(context.world, {&fall.lowest, 1}, finding);
    return fmt::format("{} above {}", spoken_length(*finding.gap),
                       fall.support->on ? context.label(*fall.support->on) : "the ground");
}

}  // namespace plumb
