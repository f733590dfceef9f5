#include <fmt/format.h>

#include <plumb/runtime.hpp>
#include <plumb/world.hpp>

#include "base/words.hpp"
#include "world/assembly/bodies.hpp"
#include "world/assembly/slab_election.hpp"

/// Reading back what a world holds.
namespace plumb {
namespace {

template <class Type>
void copy_listed(const WorldState& world, Scene& scene) {
    for (const BodyId body : world.listed(Shelf<Type>::role)) {
        Type& copy = (scene.*Shelf<Type>::authored)
                         .emplace_back((world.scene.*Shelf<Type>::authored)[world.bodies[body].slot]);
        if constexpr (std::is_same_v<Type, Blocks>) copy.cells = world.grid(body).sorted_cells();
    }
}

}  // namespace

std::vector<Flaw> World::flaws() const {
    return state_->scene.flaws;
}

Scene World::scene() const {
    const Scene& own = state_->scene;
    Scene copy{.path = own.path,
               .labels = own.labels,
               .ground = own.ground,
               .heights_from = own.heights_from,
               .levels = own.levels,
               .unchecked = own.unchecked,
               .allow = own.allow,
               .flaws = own.flaws,
               .containers = own.containers,
               .is_converted = own.is_converted,
               .inputs = own.inputs};
    copy.profile = own.profile;
    copy.is_ground_guessed = own.is_ground_guessed;
    copy.zones = own.zones;
    copy.gap = own.gap;
    copy.nodes = own.nodes;
    copy.files = own.files;
    copy.use = own.use;
    copy.source_format = own.source_format;
    for (const BodyId body : state_->listed(Role::collider)) copy.colliders.push_back(state_->item(body));
    copy_listed<Slab>(*state_, copy);
    copy_listed<Wall>(*state_, copy);
    copy_listed<Ceiling>(*state_, copy);
    copy_listed<Item>(*state_, copy);
    copy_listed<Blocks>(*state_, copy);
    return copy;
}

std::uint32_t World::level_index(std::string_view id) const {
    const std::vector<Level>& levels = state_->scene.levels;
    if (levels.empty()) throw Error("the scene has no levels");
    if (id.empty() && levels.size() == 1) return 0;
    if (id.empty())
        throw Error(
            fmt::format("the scene has {} levels, so name one, such as \"{}\"", levels.size(), levels[0].id));
    const auto found =
        std::find_if(levels.begin(), levels.end(), [&](const Level& level) { return level.id == id; });
    if (found != levels.end()) return static_cast<std::uint32_t>(found - levels.begin());
    std::vector<std::string_view> known;
    known.reserve(levels.size());
    for (const Level& level : levels) known.emplace_back(level.id);
    throw Error(fmt::format("there is no level \"{}\"; the nearest is \"{}\"", id, nearest_word(id, known)));
}

std::optional<AnyObject> World::find(std::string_view id) const {
    const BodyId body = state_->find_body(id);
    if (body == no_body) return std::nullopt;
    const std::uint32_t slot = state_->bodies[body].slot;
    switch (state_->bodies[body].role) {
        case Role::item:
            return state_->scene.items[slot];
        case Role::wall:
            return state_->scene.walls[slot];
        case Role::slab:
            return state_->scene.slabs[slot];
        case Role::ceiling:
            return state_->scene.ceilings[slot];
        default:
            return std::nullopt;
    }
}

std::optional<Wall> World::wall_of_opening(std::string_view id) const {
    const BodyId body = state_->find_body(id);
    if (body == no_body || state_->bodies[body].role != Role::opening) return std::nullopt;
    return state_->wall(state_->bodies[body].parent);
}

std::string World::name(std::string_view id) const {
    const BodyId body = state_->find_body(id);
    const Labels* labels = body == no_body ? nullptr : state_->object(body).labels.get();
    return labels != nullptr && !labels->name.empty() ? labels->name : std::string(id);
}

Elevations World::elevations() const {
    const WorldState& world = *state_;
    const auto level_of = [&](BodyId body) { return world.scene.levels[world.bodies[body].level].id; };
    const auto base_of = [&](BodyId body) {
        return named(world, {world.bodies[body].slab, world.bodies[body].elevation});
    };
    Elevations tables;
    for (std::size_t level = 0; level < world.levels.size(); ++level) {
        tables.levels.push_back(
            {world.scene.levels[level].id, world.levels[level].plane, world.scene.levels[level].height});
    }
    for (const BodyId wall : world.listed(Role::wall)) {
        tables.walls.push_back(
            {world.object(wall).id, level_of(wall), base_of(wall), world.walls[world.bodies[wall].slot].top});
    }
    for (const BodyId ceiling : world.listed(Role::ceiling)) {
        tables.ceilings.push_back(
            {world.object(ceiling).id, level_of(ceiling), world.bodies[ceiling].elevation});
    }
    for (const BodyId item : world.listed(Role::item)) {
        if (world.bodies[item].parent == no_body)
            tables.items.push_back({world.object(item).id, level_of(item), base_of(item)});
    }
    return tables;
}

}  // namespace plumb
