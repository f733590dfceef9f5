#include "report/listings.hpp"

#include <plumb/report.hpp>

#include "commands/output_files.hpp"
#include "commands/stopwatch.hpp"
#include "rules/context.hpp"
#include "rules/game/scene_kind.hpp"
#include "rules/game/verdicts.hpp"
#include "world/queries/filter.hpp"

namespace plumb {
namespace {

NameOf names_in(const World& world) {
    return [&world](const std::string& id) { return world.name(id); };
}

template <class Listing>
void list_below(OpenScene& scene, std::span<const std::string> ids, const BelowOptions& options,
                Listing listing) {
    double printing_seconds = 0;
    const auto add = [&](const Below& result) { timed(printing_seconds, [&] { listing.add(result); }); };
    timed(scene.timings.query_seconds, [&] {
        if (ids.empty()) return scene.world.below_all(options, add);
        // All are answered before any is printed, since any may be refused.
        std::vector<Below> results;
        for (const std::string& id : ids) results.push_back(scene.world.below(id, options));
        for (const Below& result : results) add(result);
    });
    scene.timings.query_seconds -= printing_seconds;
    listing.end();
}

}  // namespace

std::string list_objects(OpenScene& scene, ReportFormat format, bool colliders) {
    const Purpose purpose = purpose_of({.colliders = colliders});
    require_shapes(scene.world.state(), purpose);
    std::vector<SolidObject> objects =
        timed(scene.timings.query_seconds, [&] { return solid_objects(scene.world, purpose); });
    const WorldState& world = scene.world.state();
    std::optional<SceneKind> kind;
    if (profile_of(world, scene.settings.check) == Profile::game) {
        CheckContext context(scene.world, scene.settings.check);
        kind = context.shared<SceneKindOf>().kind;
        for (std::size_t at = 0; at < objects.size() && !colliders; ++at) {
            const BodyId body = body_called(world, objects[at].object->id);
            objects[at].is_a_prop = context.shared<ObjectRoles>().part_of(body) == Part::prop;
            objects[at].excused = kind == SceneKind::part
                                      ? Excuse::part
                                      : excuse_of(world, context.shared<PropVerdicts>(), body);
        }
    }
    Printer out;
    format == ReportFormat::json ? write_objects_json(out, objects, kind)
                                 : write_objects_text(out, objects, kind);
    return std::move(out.pending());
}

void print_elevations(OpenScene& scene, ReportFormat format) {
    const Elevations elevations =
        timed(scene.timings.query_seconds, [&] { return scene.world.elevations(); });
    write_output({}, [&](Printer& out) {
        if (format == ReportFormat::json) return write_elevations_json(out, elevations);
        write_elevations_text(out, elevations, names_in(scene.world));
    });
}

void print_below(OpenScene& scene, std::span<const std::string> ids, const BelowOptions& options,
                 ReportFormat format) {
    write_output({}, [&](Printer& out) {
        if (format == ReportFormat::json) return list_below(scene, ids, options, BelowJson(out));
        list_below(scene, ids, options, BelowText(out, names_in(scene.world)));
    });
}

void print_rules(std::optional<Rule> rule) {
    write_output({}, [&](Printer& out) {
        rule ? write_rule_page(out, rules()[static_cast<std::size_t>(*rule)]) : write_rule_list(out);
    });
}

}  // namespace plumb
