#include <fmt/format.h>

#include <plumb/report.hpp>
#include <set>

#include "base/words.hpp"
#include "scene/names.hpp"
#include "world/store/state.hpp"

namespace plumb {

void remark_on_empty_layers(const OpenScene& scene, const Filter& filter) {
    if (filter.layers.empty() && filter.exclude_layers.empty()) return;
    const WorldState& state = scene.world.state();
    std::set<std::string_view> distinct;
    for (BodyId body = 0; body < state.bodies.size(); ++body) {
        if (state.bodies[body].role != Role::free)
            distinct.insert(layer_of(state.object(body), state.bodies[body].kind));
    }
    const std::vector<std::string_view> used(distinct.begin(), distinct.end());
    for (const auto* layers : {&filter.layers, &filter.exclude_layers}) {
        for (const std::string& layer : *layers) {
            if (std::any_of(used.begin(), used.end(),
                            [&](std::string_view other) { return same_word(layer, other); }))
                continue;
            const std::string nearest =
                used.empty() ? "" : fmt::format("; the nearest is \"{}\"", nearest_word(layer, used));
            print_remark(fmt::format("{}: nothing is on layer \"{}\"{}", state.scene.path, layer, nearest));
        }
    }
}

}  // namespace plumb
