#include <fmt/core.h>

#include "rules/rules.hpp"
#include "scene/names.hpp"
#include "scene/validate.hpp"

namespace plumb {
namespace {

void report_flaw(const CheckContext& context, const Flaw& flaw, Findings& findings) {
    const WorldState& world = context.world;
    if (flaw.level && !context.wants_level(*flaw.level)) return;
    if (flaw.severity != Severity::error && !context.settings.data_warnings) return;
    const Object left_out{flaw.id};
    const Ref ref{world.find_body(flaw.id)};
    const Selectable object = ref.body == no_body ? Selectable{&left_out} : selectable_of(world, ref);
    if (context.is_allowed(Rule::data, {&object, 1})) return;
    Finding& finding =
        findings.emplace_back(Finding{Rule::data, context.severity_of(Rule::data, flaw.severity)});
    if (!flaw.id.empty()) finding.ids = {flaw.id};
    if (flaw.level && *flaw.level < world.levels.size()) finding.level = world.scene.levels[*flaw.level].id;
    finding.message = flaw.message;
    finding.location = context.location_of(flaw.source, flaw.id);
}

Fault pin_fault(const WorldState& world, const std::string& slab, std::uint32_t level) {
    if (slab.empty() || slab == ground_id) return std::nullopt;
    const BodyId body = world.find_body(slab);
    if (body != no_body && world.bodies[body].role == Role::slab && world.bodies[body].level == level)
        return std::nullopt;
    return fmt::format("has supportSlab \"{}\", which is not a slab of its level", slab);
}

/// What is doubtful about an object as it now stands. Edits can bring these about and mend them, so they are
/// not stored.
Fault doubt_about(const WorldState& world, BodyId body) {
    const Body& own = world.bodies[body];
    if (own.role == Role::item) return pin_fault(world, world.item(body).support_slab, own.level);
    if (own.role != Role::wall) return std::nullopt;
    const Wall& wall = world.wall(body);
    if (glm::distance(wall.start, wall.end) < tolerances::wall_joint) return "has no length";
    if (world.height_of(body) <= tolerances::rounding)
        return "has no height: its base is at or above its top";
    return pin_fault(world, wall.support_slab, own.level);
}

}  // namespace

void check_data(CheckContext& context) {
    const WorldState& world = context.world;
    context.collect(world.scene.flaws.size(), [&](std::size_t flaw, Findings& findings) {
        report_flaw(context, world.scene.flaws[flaw], findings);
    });
    context.collect(world.bodies.size(), [&](std::size_t index, Findings& findings) {
        const auto body = static_cast<BodyId>(index);
        const Fault doubt = doubt_about(world, body);
        if (!doubt) return;
        const Object& object = world.object(body);
        report_flaw(context,
                    {Severity::warning, object.id, world.bodies[body].level,
                     fault_sentence(name_of(world.bodies[body].kind), object, *doubt), object.source},
                    findings);
    });
}

}  // namespace plumb
