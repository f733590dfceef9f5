#include <fmt/format.h>

#include "base/words.hpp"
#include "rules/analyses/unknowns.hpp"
#include "rules/game/scene_kind.hpp"
#include "rules/game/thresholds.hpp"
#include "rules/game/verdicts.hpp"
#include "rules/play/players.hpp"
#include "scene/unchecked_kinds.hpp"

namespace plumb {
namespace {

struct Cause {
    std::string message;
    const Unchecked* unknown = nullptr;
};

Cause on_unknown_ground(const std::string& who, const Unchecked& unknown) {
    const std::string cure =
        !unknown.remedy.empty() ? unknown.remedy : "mend it or export it as glTF, or allow this finding";
    return {fmt::format("This level was not judged: {} on {} ({}), which could not be read; {}", who,
                        unknown.id == "." ? "its root" : unknown.id, unknown.kind, cure),
            &unknown};
}

/// A character, a sprite or a sign is not.
bool may_be_ground(const WorldState& world, const Unchecked& unknown) {
    return unknown.kind != skinned_mesh_kind &&
           (unknown.is_extent_guessed || largest(size_of(extent_of(world, unknown))) > game::largest_prop);
}

std::optional<Cause> cause_for(CheckContext& context) {
    if (const std::optional<double> scale = context.shared<SceneKindOf>().likely_scale)
        return Cause{fmt::format(
            "This level was not judged: its things are far too {} to be in metres; try --scale {}",
            *scale > 1 ? "small" : "large", *scale)};
    const bool judges_props = context.wants(Rule::floating) || context.wants(Rule::stray) ||
                              context.wants(Rule::buried) || context.wants(Rule::collision);
    bool is_any_on_a_skin = false;
    if (judges_props) {
        const std::vector<const Unchecked*>& under = context.shared<PropVerdicts>().unknown_under;
        std::map<std::string_view, std::pair<std::size_t, const Unchecked*>> counts;
        std::size_t on_unknown = 0;
        for (const Unchecked* unknown : under) {
            is_any_on_a_skin |= unknown != nullptr && unknown->kind == skinned_mesh_kind;
            if (unknown == nullptr || !may_be_ground(context.world, *unknown)) continue;
            counts[unknown->id] = {counts[unknown->id].first + 1, unknown};
            ++on_unknown;
        }
        if (2 * on_unknown > under.size() && (on_unknown >= 3 || context.judged() == 0)) {
            const auto most = std::max_element(
                counts.begin(), counts.end(),
                [](const auto& a, const auto& b) { return a.second.first < b.second.first; });
            return on_unknown_ground(
                fmt::format("{} of its {} may stand", on_unknown, counted(under.size(), "prop")),
                *most->second.second);
        }
    }
    for (const Player& player : context.shared<Players>().all) {
        if (const Unchecked* const unknown = unknown_ground_of(context, player))
            return on_unknown_ground("the player may stand", *unknown);
    }
    if (!judges_props || context.judged() > 0 || is_any_on_a_skin || !context.settings.level.empty())
        return std::nullopt;
    if (const Unchecked* const unknown = context.shared<Unknowns>().possible_ground())
        return on_unknown_ground("all that it has may stand", *unknown);
    return Cause{
        "No object of this level was judged, since all of it is one piece or is marked as scenery; use "
        "--split to part it, list some as \"props\" in plumb.json, or check it --as part"};
}

}  // namespace

void check_unjudged(CheckContext& context) {
    const std::optional<Cause> cause = is_a_level(context) ? cause_for(context) : std::nullopt;
    if (!cause) return;
    const Scene& scene = authored(context.world);
    const Object whole{".", nullptr, scene.nodes.empty() ? Source() : scene.nodes[0].source};
    const Object& subject = cause->unknown != nullptr ? *cause->unknown : whole;
    const Selectable selectable{&subject};
    if (context.is_allowed(Rule::unjudged, {&selectable, 1})) return;
    // It is the level that is at fault, wherever its ground is written.
    const Location location =
        context.location_of(subject.source.file == 0 ? subject.source : whole.source, subject.id);
    context.add({{.rule = Rule::unjudged,
                  .severity = context.severity_of(Rule::unjudged, Severity::error),
                  .ids = {subject.id},
                  .level = scene.levels.empty() ? "" : scene.levels[0].id,
                  .message = cause->message,
                  .location = location,
                  .subject = subject.id,
                  .subject_location = location}});
}

}  // namespace plumb
