#include <fmt/format.h>

#include "rules/context.hpp"
#include "scene/names.hpp"
#include "scene/validate.hpp"

namespace plumb {
namespace {

void report_flaw(const CheckContext& context, const Flaw& flaw, Findings& findings) {
    const WorldState& world = context.world;
    if (flaw.level && !context.wants_level(*flaw.level)) return;
    if (flaw.severity != Severity::error && !context.settings.data_warnings) return;
    const Object left_out{flaw.id};
    const Ref ref{body_called(world, flaw.id)};
    const Selectable object = ref.body == no_body ? Selectable{&left_out} : selectable_of(world, ref);
    if (context.is_allowed(Rule::data, {&object, 1})) return;
    Finding& finding =
        findings.emplace_back(Finding{Rule::data, context.severity_of(Rule::data, flaw.severity)});
    if (!flaw.id.empty()) finding.ids = {flaw.id};
    if (flaw.level && *flaw.level < authored(world).levels.size())
        finding.level = authored(world).levels[*flaw.level].id;
    finding.message = flaw.message;
    finding.kind = flaw.cause;
    finding.subject = flaw.id;
    finding.location = finding.subject_location = context.location_of(flaw.source, flaw.id, flaw.node);
}

Fault pin_fault(const WorldState& world, const std::string& slab, std::uint32_t level) {
    if (slab.empty() || slab == ground_id) return std::nullopt;
    const BodyId body = body_called(world, slab);
    if (body != no_body && role_of(world, body) == Role::slab && level_of(world, body) == level)
        return std::nullopt;
    return fmt::format("has supportSlab \"{}\", which is not a slab of its level", slab);
}

/// What is doubtful about an object as it now stands. Edits can bring these about and mend them, so they are
/// not stored.
Fault doubt_about(const WorldState& world, BodyId body) {
    const Role role = role_of(world, body);
    if (role == Role::item) return pin_fault(world, item_of(world, body).support_slab, level_of(world, body));
    if (role != Role::wall) return std::nullopt;
    const Wall& wall = wall_of(world, body);
    if (glm::distance(wall.start, wall.end) < tolerances::wall_joint) return "has no length";
    if (height_of_wall(world, body) <= tolerances::rounding)
        return "has no height: its base is at or above its top";
    return pin_fault(world, wall.support_slab, level_of(world, body));
}

}  // namespace

void check_data(CheckContext& context) {
    const WorldState& world = context.world;
    context.collect(authored(world).flaws.size(), [&](std::size_t flaw, Findings& findings) {
        report_flaw(context, authored(world).flaws[flaw], findings);
    });
    context.collect(body_count(world), [&](std::size_t index, Findings& findings) {
        const auto body = static_cast<BodyId>(index);
        const Fault doubt = doubt_about(world, body);
        if (!doubt) return;
        const Object& object = object_of(world, body);
        report_flaw(context,
                    {Severity::warning, object.id, level_of(world, body),
                     fault_sentence(name_of(kind_of(world, body)), object, *doubt), object.source, *doubt},
                    findings);
    });
}

}  // namespace plumb
