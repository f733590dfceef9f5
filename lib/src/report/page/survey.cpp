#include "report/page/survey.hpp"

#include "base/json_writer.hpp"
#include "base/output.hpp"
#include "report/close_ups/records.hpp"
#include "report/page/floor_patches.hpp"
#include "report/pictures/relief.hpp"
#include "report/wording.hpp"
#include "scene/nodes.hpp"

namespace plumb {
namespace {

/// For each reason. The page says how many more there are.
constexpr std::size_t most_listed_exempt = 5000;
/// Colliders past these are drawn as their boxes.
constexpr std::size_t most_outlined_triangles = 300'000;

std::string_view plain_reason(Excuse excuse) {
    switch (excuse) {
        case Excuse::scenery:
            return "Scenery: the ground, buildings and other things that props are judged against.";
        case Excuse::part:
            return "It is part of another thing, or lies in one.";
        case Excuse::proxy:
            return "It is never drawn: a collision shape, a navigation mesh or a distant stand-in.";
        case Excuse::moves:
            return "Animation or physics moves it, so it may start anywhere.";
        case Excuse::copies:
            return "Most copies of it are placed the same way, so that seems meant.";
        case Excuse::mounted:
            return "It is off the floor, but seems fixed to a wall, a ceiling or another prop.";
        case Excuse::aloft:
            return "It is so high up, or so far from any floor, that it seems meant to fly.";
        case Excuse::slight:
            return "It overlaps or hovers too little to be noticed.";
        case Excuse::unchecked:
            return "It may rest on something whose shape could not be read.";
    }
    return {};
}

std::string path_from_the_root(const WorldState& world, NodeId node) {
    const std::vector<Node>& nodes = authored(world).nodes;
    std::string path;
    for (; index_of(node) < nodes.size(); node = nodes[index_of(node)].parent) {
        if (const std::string& name = nodes[index_of(node)].name; !name.empty())
            path.insert(0, path.empty() ? name : name + '/');
    }
    return path;
}

SceneSurvey::Names names_called(const WorldState& world, const std::string& id) {
    std::optional<Ref> ref = find_ref(world, id);
    if (!ref) ref = find_ref(world, id, Purpose::collider);
    if (!ref) return {id};
    return {label_of(world, *ref), path_from_the_root(world, node_id_of(world, ref->body))};
}

/// Round the box that a solid has in its own frame.
Ring plan_of_own_box(const Solid& solid) {
    const Bounds own = solid.is_mesh() ? solid.mesh->bounds() : Bounds{-solid.half, solid.half};
    const bool is_turned = solid.is_mesh() || solid.type == Solid::Type::box;
    const Bounds& box = is_turned ? own : solid.bounds;
    Ring corners;
    for (int bits = 0; bits < 8 && !is_empty(box); ++bits) {
        const Vec3 corner = glm::mix(box.min, box.max, Vec3(bits & 1, bits >> 1 & 1, bits >> 2));
        corners.push_back(in_plan(is_turned ? solid.frame.point(corner) : corner));
    }
    return corners.empty() ? corners : convex_hull(std::move(corners));
}

struct Exempt {
    SceneSurvey::Names names;
    std::uint32_t level = 0;
    Ring plan;
};
struct ExemptGroup {
    std::size_t count = 0;
    std::vector<Exempt> listed;
};
/// By heading, and then by reason.
using ExemptGroups = std::map<std::pair<std::string, std::string>, ExemptGroup>;

ExemptGroups exempt_groups(const CheckContext& context, const CheckResult& result) {
    const WorldState& world = context.world;
    ExemptGroups groups;
    for (const auto& [id, excuse] : result.excused_objects) {
        ExemptGroup& group =
            groups[{fmt::format("excused as {}", name_of(excuse)), std::string(plain_reason(excuse))}];
        const std::optional<Ref> ref = find_ref(world, id);
        if (++group.count > most_listed_exempt || !ref) continue;
        group.listed.push_back({names_called(world, id), level_of(world, ref->body),
                                plan_of_own_box(role_of(world, ref->body) == Role::grid
                                                    ? box_solid(body_bounds(world, ref->body))
                                                    : solid_of(world, *ref))});
    }
    for (const Unchecked& object : authored(world).unchecked) {
        if (!context.wants_level(object.level)) continue;
        ExemptGroup& group =
            groups[{"not checked: " + object.kind,
                    "Its shape is not known" + (object.remedy.empty() ? "" : ": " + object.remedy) + "."}];
        if (++group.count > most_listed_exempt) continue;
        const Bounds box = extent_of(world, object);
        const bool has_a_place = !is_empty(box) && std::isfinite(glm::length(in_plan(size_of(box))));
        group.listed.push_back(
            {{object.id, path_from_the_root(world, object.node)},
             object.level,
             has_a_place
                 ? Ring{in_plan(box.min), {box.max.x, box.min.z}, in_plan(box.max), {box.min.x, box.max.z}}
                 : Ring()});
    }
    return groups;
}

std::string exempt_json(const ExemptGroups& groups, const ScenePictures& pictures) {
    std::string text;
    JsonWriter json(text);
    json.begin_array();
    for (const auto& [words, group] : groups) {
        json.begin_object().key("heading").string(terminal_safe(words.first));
        json.key("reason").string(terminal_safe(abridged(words.second)));
        json.key("count").count(group.count).key("objects").begin_array();
        for (const Exempt& object : group.listed) {
            const bool is_drawn = object.level < pictures.levels.size() && !object.plan.empty();
            json.begin_array().string(terminal_safe(abridged(object.names.label)));
            json.string(terminal_safe(abridged(object.names.node))).count(object.level);
            json.string(is_drawn ? pictures.levels[object.level].sheet.ring(object.plan) : "").end_array();
        }
        json.end_array().end_object();
    }
    json.end_array();
    // So that no name can end the script element that holds it.
    return replace_all(text, "<", "\\u003c");
}

/// Path data for each level.
std::vector<std::string> outlines_of_colliders(const WorldState& world, const ScenePictures& pictures) {
    std::vector<std::string> outlines(pictures.levels.size());
    std::size_t triangles = 0;
    for (const BodyId collider : solid_colliders(world)) {
        const Sheet& sheet = pictures.levels[level_of(world, collider)].sheet;
        const Solid solid = solid_of(world, {collider});
        const DrawnItem item{
            {&object_of(world, collider), Kind::item, {solid.bounds.min.y, solid.bounds.max.y}},
            &item_of(world, collider),
            plan_of_own_box(solid),
            solid.is_mesh() ? &solid.mesh->geometry() : nullptr,
            solid.frame};
        if (item.hull.empty()) continue;
        std::string own;
        if (item.mesh != nullptr && triangles + item.mesh->triangles.size() <= most_outlined_triangles) {
            triangles += item.mesh->triangles.size();
            own = Relief(item, sheet).outline();
        }
        outlines[level_of(world, collider)] += own.empty() ? sheet.ring(item.hull) : own;
    }
    return outlines;
}

/// Empty for a scene with no colliders.
std::string play_json(CheckContext& context, const ScenePictures& pictures) {
    if (authored(context.world).nodes.empty() || bodies_with(context.world, Role::collider).empty())
        return {};
    std::string text;
    JsonWriter json(text);
    json.begin_object().key("colliders").strings(outlines_of_colliders(context.world, pictures));
    json.key("starts").begin_array();
    for (const Player& player : context.shared<Players>().all) {
        json.begin_object().key("feet").raw(point_json(player.feet));
        json.key("radius").figure(player.radius).key("height").figure(player.height).end_object();
    }
    json.end_array().key("floor").begin_array();
    for (const FloorPatch& patch :
         patches_of(context.shared<WalkableFloor>(), context.shared<Players>().all)) {
        json.raw(fmt::format("[{:.2f},{:.2f},{:.2f},{:.2f},{:.2f}]", patch.plan.min.x, patch.plan.min.y,
                             patch.plan.max.x, patch.plan.max.y, patch.height));
    }
    json.end_array().end_object();
    return text;
}

}  // namespace

SceneSurvey survey_of(const World& world, const CheckSettings& settings, const CheckResult& result,
                      std::span<const Finding* const> listed, const ScenePictures& pictures) {
    CheckContext context(world, settings);
    const Scene& scene = authored(context.world);
    SceneSurvey survey{.is_from_an_editor = scene.is_converted || !scene.nodes.empty(),
                       .exempt = exempt_json(exempt_groups(context, result), pictures),
                       .play = play_json(context, pictures)};
    for (const RuleInfo& info : rules()) {
        if (context.wants(info.rule) && (info.rule != Rule::clearance || settings.clearance))
            survey.rules.push_back(info.rule);
    }
    const auto name = [&](const std::string& id) {
        if (!id.empty() && !survey.names.contains(id)) survey.names[id] = names_called(context.world, id);
    };
    for (const Finding* finding : listed) {
        name(finding->subject);
        name(finding->other);
        const std::vector<std::string>& group = finding->moved.empty() ? finding->ids : finding->moved;
        for (std::size_t at = 0; at < std::min(group.size(), most_named_companions + 2); ++at)
            name(group[at]);
    }
    return survey;
}

}  // namespace plumb
