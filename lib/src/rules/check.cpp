#include <plumb/runtime.hpp>

#include "index/crowding.hpp"
#include "rules/footings.hpp"
#include "rules/rules.hpp"

namespace plumb {
namespace {

std::map<Kind, std::size_t> count_objects(const CheckContext& context) {
    std::map<Kind, std::size_t> counts;
    for (const Body& body : context.world.bodies) {
        if (body.role == Role::free || !context.wants_level(body.level)) continue;
        counts[body.kind] += body.role == Role::grid ? context.world.grids[body.slot].size() : 1;
    }
    return counts;
}

}  // namespace

CheckResult check(const World& world, const CheckSettings& settings) {
    if (!(settings.distances.tolerance >= 0 && settings.distances.gap >= 0 &&
          settings.clearance.value_or(0) >= 0)) {
        throw Error("tolerance, gap and clearance must not be negative");
    }
    CheckContext context(world, settings);
    const auto wants_any = [&](std::initializer_list<Rule> group) {
        return std::any_of(group.begin(), group.end(), [&](Rule rule) { return context.wants(rule); });
    };
    if (context.wants(Rule::data)) check_data(context);
    if (context.wants(Rule::unchecked)) check_unchecked(context);
    if (wants_any({Rule::duplicate, Rule::collision, Rule::graze})) {
        const std::vector<BodyId> crowded = crowded_entries(context.world.tree, context.tolerance / 2);
        const Duplicates duplicates = find_duplicates(context.world, crowded);
        check_duplicates(context, duplicates);
        if (wants_any({Rule::collision, Rule::graze})) check_collisions(context, crowded, duplicates);
    }
    if (wants_any({Rule::floating, Rule::hanging, Rule::unstable})) {
        const Footings footings(context);
        if (context.wants(Rule::floating)) check_floating(context, footings);
        if (context.wants(Rule::hanging)) check_hanging(context, footings);
        if (context.wants(Rule::unstable)) check_unstable(context, footings);
    }
    if (context.wants(Rule::wall_fit)) check_wall_fit(context);
    if (context.wants(Rule::ceiling_fit)) check_ceiling_fit(context);
    if (context.wants(Rule::wall_overlap)) check_wall_overlap(context);
    if (context.wants(Rule::door_blocked)) check_door_blocked(context);
    if (context.wants(Rule::clearance) && settings.clearance) check_clearance(context);

    CheckResult result = context.finish();
    result.counts = count_objects(context);
    return result;
}

}  // namespace plumb
