#include "commands/check/since_first_release.hpp"

#include <algorithm>

#include "scene/names.hpp"
#include "scene/pascal_tags.hpp"
#include "world/queries/objects.hpp"

namespace plumb {
namespace {

/// Only a closed shell had an inside then, and every closed shell had one.
bool has_another_inside(const Solid& solid) {
    if (!solid.is_mesh()) return false;
    const std::vector<Shell>& shells = solid.mesh->tree().shells().shells;
    return std::any_of(shells.begin(), shells.end(), [&](const Shell& shell) {
        return shell.is_closed != is_solid(shell, solid.frame.axes);
    });
}

bool is_tagged_as_changed(const Object& object) {
    return object.labels &&
           std::any_of(object.labels->tags.begin(), object.labels->tags.end(), [](const std::string& tag) {
               return tag == pascal::model_tag || tag == pascal::layered_tag || tag == pascal::on_terrain_tag;
           });
}

/// Of a Pascal Editor export, it had boxes for models and plainer shapes for these.
bool was_shaped_otherwise(const WorldState& world, BodyId body) {
    if (!authored(world).is_converted) return false;
    const Kind kind = kind_of(world, body);
    if (kind == Kind::column || kind == Kind::fence || kind == Kind::stair) return true;
    if (is_tagged_as_changed(object_of(world, body))) return true;
    const BodyId parent = parent_of(world, body);
    if (kind == Kind::slab) return slab_of(world, body).rim || slab_of(world, body).skirt;
    if (kind != Kind::wall)
        return parent != no_body && role_of(world, parent) == Role::wall &&
               was_shaped_otherwise(world, parent);
    const Wall& wall = wall_of(world, body);
    return wall.shift != 0 || !wall.steps.empty() ||
           std::any_of(wall.openings.begin(), wall.openings.end(), [](const Opening& opening) {
               return opening.arch > 0 || opening.radii != Opening().radii || is_tagged_as_changed(opening);
           });
}

}  // namespace

SinceFirstRelease::SinceFirstRelease(const World& world, const CheckResult& result) {
    const WorldState& state = world.state();
    rests_farther = state.scene.gap.has_value();
    for (const Finding& finding : result.findings) {
        for (const std::string& id : finding.ids) {
            const BodyId body = body_called(state, id);
            if (body != no_body && was_shaped_otherwise(state, body)) remeasured.insert(id);
            if (body == no_body || role_of(state, body) != Role::item) continue;
            const std::string former(id_before_repeats(object_of(state, body)));
            if (former != id) former_ids[id] = former;
            if (former != id || body_called(state, id + "~2") != no_body ||
                has_another_inside(solid_of(state, {body})))
                remeasured.insert(id);
        }
    }
}

std::vector<std::string> SinceFirstRelease::ids_then(const Finding& finding) const {
    std::set<std::string> ids;
    for (const std::string& id : finding.ids) {
        const auto former = former_ids.find(id);
        ids.insert(former == former_ids.end() ? id : former->second);
    }
    return {ids.begin(), ids.end()};
}

bool SinceFirstRelease::is_remeasured(const Finding& finding) const {
    return std::any_of(finding.ids.begin(), finding.ids.end(),
                       [&](const std::string& id) { return remeasured.contains(id); });
}

}  // namespace plumb
