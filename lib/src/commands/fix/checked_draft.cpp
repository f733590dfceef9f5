#include "commands/fix/checked_draft.hpp"

#include "base/hash.hpp"
#include "base/words.hpp"
#include "commands/settings.hpp"
#include "commands/stopwatch.hpp"
#include "formats/load.hpp"
#include "report/paths.hpp"
#include "rules/analyses/moves.hpp"
#include "world/queries/shifts.hpp"

namespace plumb {
namespace {

FindingKeys keys_of(const WorldState& world, const Finding& finding) {
    // A collision that has become a graze has not gone, and is nothing new.
    const auto rule =
        static_cast<std::uint64_t>(finding.rule == Rule::graze ? Rule::collision : finding.rule);
    FindingKeys keys{mix_bits(rule + 1), mix_bits(rule + 1)};
    for (const std::string& id : finding.ids) {
        const std::uint64_t named = mix_bits(stable_hash(id));
        const BodyId body =
            authored(world).source_format == SourceFormat::native ? body_called(world, id) : no_body;
        const Source source = body != no_body ? object_of(world, body).source : Source();
        keys.across_deletions += named;
        keys.across_moves += body == no_body || source.index == Source::no_index
                                 ? named
                                 : mix_bits(std::uint64_t{source.container + 1} << 32U | source.index);
    }
    return keys;
}

std::string told_of(const WorldState& world, const Finding& finding, const Remedy& remedy) {
    const auto label = [&](const std::string& id) {
        const BodyId body = body_called(world, id);
        return body != no_body ? label_of(world, {body}) : id;
    };
    const std::string subject = label(finding.subject);
    const Vec3 move = finding.move.value_or(Vec3(0));
    switch (remedy.changes[0].action) {
        case Change::Action::remove:
            return remedy.removed.size() == 1
                       ? fmt::format("deleted {}, a copy", label_of(world, {remedy.removed[0]}))
                       : fmt::format("kept one of {} and its copies, and deleted {}", subject,
                                     counted(remedy.changes.size(), "other"));
        case Change::Action::resize:
            return fmt::format("fitted the collider {} to its mesh", finding.subject);
        case Change::Action::move:
            return fmt::format(
                "moved {} {}{}", subject, spoken_move(move),
                finding.moved.size() > 1 ? ", with " + counted(finding.moved.size() - 1, "other") : "");
        default:
            return fmt::format("shortened {} by {}", subject, spoken_length(glm::length(move)));
    }
}

Proposal proposal_of(const WorldState& world, std::size_t index, const Finding& finding, Remedy remedy) {
    Proposal proposal{.finding = index, .told = told_of(world, finding, remedy)};
    proposal.changes = std::move(remedy.changes);
    for (const std::string& id : finding.moved.empty() ? finding.ids : finding.moved) {
        const BodyId body = body_called(world, id);
        if (body == no_body) continue;
        proposal.bodies.push_back(body);
        proposal.reach = merged(proposal.reach, body_bounds(world, body));
    }
    if (is_empty(proposal.reach)) proposal.reach = finding.region.value_or(Bounds());
    proposal.reach = merged(proposal.reach, moved(proposal.reach, finding.move.value_or(Vec3(0))));
    return proposal;
}

}  // namespace

CheckedDraft check_draft(const FixedScene& scene, const DraftFile* own, const DraftChecking& shared,
                         Timings& timings) {
    const LoadOptions options{scene.settings->obj, shared.meshes, scene.settings->assets};
    Scene loaded = timed(timings.load_seconds, [&] {
        return own != nullptr ? load_scene_from_memory(*own->bytes(), scene.path, options)
                              : load_scene(scene.path, options);
    });
    CheckedDraft checked{.report = {scene.path, scene_key(scene.path, scene.settings_path)},
                         .format = loaded.source_format,
                         .files = loaded.files};
    checked.files[0] = scene.real_path;
    checked.world = timed(timings.build_seconds, [&] {
        return std::make_unique<World>(std::move(loaded), IndexOptions(), shared.shapes);
    });

    const Stopwatch watch(timings.query_seconds);
    const WorldState& world = checked.world->state();
    const CheckSettings settings = settings_for_scene(*scene.settings, checked.report.key);
    checked.report.result = check(*checked.world, settings);
    const std::vector<Finding>& findings = checked.report.result.findings;
    checked.is_known = shared.baseline != nullptr
                           ? shared.baseline->known_in(checked.report, scene.settings_path,
                                                       SceneFacts(*checked.world, checked.report.result))
                           : std::vector<bool>(findings.size());
    checked.slabs.resize(body_count(world));
    for (BodyId body = 0; body < body_count(world); ++body) checked.slabs[body] = carrying_slab(world, body);

    CheckContext context(*checked.world, settings);
    const RemedyPlanner planner(context, findings);
    for (std::size_t index = 0; index < findings.size(); ++index) {
        const Finding& finding = findings[index];
        checked.keys.push_back(keys_of(world, finding));
        if (checked.is_known[index] || !finding.fix ||
            (finding.fix == FixSafety::unsafe && !shared.wants_unsafe))
            continue;
        if (std::optional<Remedy> remedy = planner.remedy_for(finding))
            checked.proposals.push_back(proposal_of(world, index, finding, std::move(*remedy)));
    }
    return checked;
}

}  // namespace plumb
