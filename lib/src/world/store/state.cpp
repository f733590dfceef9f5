#include "world/store/state.hpp"

#include <utility>

namespace plumb {

const Object& WorldState::object(BodyId body) const {
    const std::uint32_t slot = bodies[body].slot;
    switch (bodies[body].role) {
        case Role::wall:
            return scene.walls[slot];
        case Role::slab:
            return scene.slabs[slot];
        case Role::ceiling:
            return scene.ceilings[slot];
        case Role::opening:
            return opening(body);
        case Role::grid:
            return scene.blocks[slot];
        default:
            return scene.items[slot];
    }
}

BodyId WorldState::find_body(std::string_view id, Purpose purpose) const {
    return (purpose == Purpose::collider ? colliders_by_id : bodies_by_id)
        .find(id_hash(id), [&](BodyId body) { return object(body).id == id; });
}

bool WorldState::descends_from(BodyId body, BodyId ancestor) const {
    if (body == no_body || ancestor == no_body) return false;
    const std::uint32_t depth = bodies[ancestor].depth;
    while (bodies[body].depth > depth) {
        const BodyId far = bodies[body].far_ancestor;
        body = bodies[far].depth >= depth ? far : bodies[body].parent;
    }
    return body == ancestor;
}

std::vector<BodyId> WorldState::family_of(BodyId body) const {
    std::vector<BodyId> family{body};
    for (std::size_t i = 0; i < family.size(); ++i) {
        for (BodyId child = bodies[family[i]].first_child; child != no_body;
             child = bodies[child].next_sibling)
            family.push_back(child);
    }
    return family;
}

std::vector<BodyId> WorldState::listed(Role role) const {
    std::vector<BodyId> found;
    for (BodyId body = 0; body < bodies.size(); ++body) {
        if (bodies[body].role == role) found.push_back(body);
    }
    const auto rank_of = [&](BodyId body) {
        return std::pair(bodies[body].level, sequences.empty() ? body : sequences[body]);
    };
    std::sort(found.begin(), found.end(), [&](BodyId a, BodyId b) { return rank_of(a) < rank_of(b); });
    return found;
}

}  // namespace plumb
