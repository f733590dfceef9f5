#include "world/queries/filter.hpp"

#include "scene/names.hpp"
#include "world/store/placed_solid.hpp"

namespace plumb {

void require_shapes(const WorldState& world, Purpose purpose) {
    if (purpose == Purpose::collider && world.collider_tree.empty())
        throw Error(world.scene.path, 0, 0, "the scene has no static colliders");
}

ObjectFilter::ObjectFilter(const WorldState& world, const Filter& filter)
    : world_(world),
      filter_(filter),
      sees_all_(filter.layers.empty() && filter.exclude_layers.empty() && filter.ignore_ids.empty()) {
    require_shapes(world, purpose());
    for (const std::string& id : filter.ignore_ids) {
        if (const BodyId body = world.find_body(id, purpose()); body != no_body) {
            ignored_.push_back(body);
        } else if (const std::optional<Ref> block = find_ref(world, id)) {
            ignored_cells_.push_back(*block);
        }
    }
    std::sort(ignored_.begin(), ignored_.end());
    std::sort(ignored_cells_.begin(), ignored_cells_.end());
}

bool ObjectFilter::passes(BodyId body) const {
    return sees_layer(layer_of(world_.object(body), world_.bodies[body].kind)) && !ignores(body);
}

bool ObjectFilter::sees_layer(std::string_view layer) const {
    const auto lists_it = [&](const std::vector<std::string>& layers) {
        return std::any_of(layers.begin(), layers.end(),
                           [&](const std::string& listed) { return same_word(listed, layer); });
    };
    return (filter_.layers.empty() || lists_it(filter_.layers)) && !lists_it(filter_.exclude_layers);
}

bool ObjectFilter::is_under_an_ignored(BodyId body) const {
    for (BodyId above = body; above != no_body; above = world_.bodies[above].parent) {
        if (std::binary_search(ignored_.begin(), ignored_.end(), above)) return true;
    }
    for (const Labels* labels = world_.object(body).labels.get(); labels != nullptr && labels->holder;
         labels = labels->holder->labels.get()) {
        if (std::find(filter_.ignore_ids.begin(), filter_.ignore_ids.end(), labels->holder->id) !=
            filter_.ignore_ids.end())
            return true;
    }
    return false;
}

}  // namespace plumb
