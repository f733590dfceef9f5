#include "commands/check/since_first_release.hpp"

#include <algorithm>

#include "scene/names.hpp"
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

}  // namespace

SinceFirstRelease::SinceFirstRelease(const World& world, const CheckResult& result) {
    const WorldState& state = world.state();
    for (const Finding& finding : result.findings) {
        for (const std::string& id : finding.ids) {
            const BodyId body = body_called(state, id);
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
