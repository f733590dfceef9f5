#include "commands/check/scene_facts.hpp"

#include <algorithm>

#include "commands/check/baseline_file.hpp"
#include "report/faults.hpp"
#include "scene/names.hpp"
#include "scene/nodes.hpp"
#include "world/queries/drawing.hpp"
#include "world/queries/objects.hpp"

namespace plumb {
namespace {

std::string file_at(const Scene& scene, std::uint32_t index) {
    return index < scene.files.size() ? scene.files[index] : std::string();
}

}  // namespace

SceneFacts::SceneFacts(const World& world, const CheckResult& result) : changes(world, result) {
    for (const Finding& finding : result.findings) {
        for (const std::string& id : finding.ids) learn(world.state(), id);
        learn(world.state(), finding.other);
    }
    learn_holders_of_the_left_out(authored(world.state()));
}

/// What could not be read has no object to tell its holders. Its id is its path, which leads through them.
void SceneFacts::learn_holders_of_the_left_out(const Scene& scene) {
    std::optional<std::unordered_map<std::string, std::uint32_t>> file_of_instance;
    for (auto& [id, facts] : objects_) {
        if (!is_empty(facts.drawn) || !is_empty(facts.collider) || id.find('/') == std::string::npos)
            continue;
        if (!file_of_instance) {
            file_of_instance.emplace();
            for (std::uint32_t node = 1; node < scene.nodes.size(); ++node) {
                if (scene.nodes[node].is_instance)
                    file_of_instance->emplace(path_from(scene.nodes, NodeId{0}, NodeId{node}),
                                              scene.nodes[node].source.file);
            }
        }
        facts.holders.clear();
        for (std::size_t end = id.find('/'); end != std::string::npos; end = id.find('/', end + 1)) {
            const auto found = file_of_instance->find(id.substr(0, end));
            if (found != file_of_instance->end())
                facts.holders.push_back({found->first, file_at(scene, found->second)});
        }
    }
}

void SceneFacts::learn(const WorldState& world, const std::string& id) {
    if (id.empty() || objects_.contains(id)) return;
    ObjectFacts& facts = objects_[id];
    const std::optional<Ref> collider = find_ref(world, id, Purpose::collider);
    if (collider) facts.collider = tight_bounds(solid_of(world, *collider));
    const std::optional<Ref> drawn = find_ref(world, id);
    if (drawn) {
        const bool is_a_whole_grid = role_of(world, drawn->body) == Role::grid && !parse_block_id(id);
        facts.drawn =
            is_a_whole_grid ? body_bounds(world, drawn->body) : tight_bounds(visible_solid(world, *drawn));
    }
    const BodyId body = drawn.value_or(collider.value_or(Ref())).body;
    if (body == no_body) return;

    const Object& object = object_of(world, body);
    facts.ground = ground_under(world, body);
    facts.has_namesakes = id_before_repeats(object) != object.id || body_called(world, id + "~2") != no_body;
    for (const Object* at = &object; at->labels && at->labels->holder;) {
        at = at->labels->holder.get();
        const bool is_written_in_its_place = at->source.index != Source::no_index &&
                                             at->source.index == object.source.index &&
                                             at->source.file == object.source.file;
        facts.holders.push_back({at->id, file_at(authored(world), at->source.file), is_written_in_its_place});
    }
    std::reverse(facts.holders.begin(), facts.holders.end());
}

const SceneFacts::ObjectFacts& SceneFacts::about(const std::string& id) const {
    static const ObjectFacts nothing;
    const auto found = objects_.find(id);
    return found == objects_.end() ? nothing : found->second;
}

std::vector<Bounds> SceneFacts::places_of(const Finding& finding) const {
    std::vector<Bounds> places;
    const auto add = [&](const Bounds& box) {
        if (!is_empty(box)) places.push_back(box);
    };
    const auto add_object = [&](const std::string& id) {
        const ObjectFacts& facts = about(id);
        add(facts.drawn);
        if (is_empty(facts.drawn) || judges_make_up(finding.rule)) add(facts.collider);
    };
    add_object(finding.subject);
    if (places.empty() && finding.region) add(*finding.region);
    if (places.empty() && finding.point) add({*finding.point, *finding.point});
    if (places.empty()) return places;

    Bounds rest;
    for (const std::string& id : finding.ids) {
        if (id == finding.subject || id == finding.other) continue;
        if (finding.ids.size() <= KnownFinding::ids_listed) {
            add_object(id);
        } else {
            rest = merged(rest, about(id).drawn);
        }
    }
    add(rest);
    add_object(finding.other);
    if (const std::optional<double> ground = about(finding.subject).ground;
        ground && finding.other == ground_id)
        add({Vec3(0, *ground, 0), Vec3(0, *ground, 0)});
    return places;
}

bool SceneFacts::has_a_shifting_id(const Finding& finding) const {
    return finding.subject.empty() || about(finding.subject).has_namesakes;
}

}  // namespace plumb
