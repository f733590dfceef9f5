#include <fmt/core.h>

#include <plumb/runtime.hpp>
#include <plumb/world.hpp>
#include <unordered_set>

#include "base/limits.hpp"
#include "base/parallel.hpp"
#include "scene/names.hpp"
#include "world/admission.hpp"
#include "world/placing.hpp"
#include "world/registry.hpp"
#include "world/things.hpp"

namespace plumb {
namespace {

void stack_levels(WorldState& world) {
    Scene& scene = world.scene;
    if (scene.ground && !(std::abs(*scene.ground) <= limits::coordinate)) {
        scene.flaws.push_back(
            {.message = fmt::format("The ground is at {}, past the limit of 1e9 m", *scene.ground)});
        scene.ground = 0;
    }
    world.levels.resize(scene.levels.size());
    std::unordered_set<std::string_view> ids;
    double top = 0;
    for (std::uint32_t index = 0; index < scene.levels.size(); ++index) {
        Level& level = scene.levels[index];
        const auto add_flaw = [&](std::string_view fault) {
            scene.flaws.push_back(
                {Severity::error, level.id, index, fault_sentence("level", level, fault), level.source});
        };
        if (!ids.insert(level.id).second) add_flaw("has the id of another level");
        if (const Fault fault = fault_in(level)) {
            // What is on it can still be checked, at the usual heights.
            add_flaw(*fault);
            level.elevation = level.ground = std::nullopt;
            level.height = Level().height;
        }
        world.levels[index].plane = level.elevation.value_or(top);
        world.levels[index].ground = level.ground ? level.ground : scene.ground;
        top = world.levels[index].plane + level.height;
    }
}

/// From here on the grids hold the cells, at a bit each.
void fill_grids(WorldState& world) {
    for (Blocks& blocks : world.scene.blocks) {
        std::vector<Cell> repeated;
        world.grids.emplace_back(std::exchange(blocks.cells, {}), repeated);
        if (repeated.empty()) continue;
        const std::string others =
            repeated.size() > 1 ? fmt::format(", and repeats {} more", counted(repeated.size() - 1, "cell"))
                                : "";
        const std::string fault = fmt::format("lists cell {} twice{}", block_id("", repeated[0]), others);
        const auto level = blocks.level < world.levels.size() ? std::optional(blocks.level) : std::nullopt;
        world.scene.flaws.push_back({Severity::warning, blocks.id, level,
                                     fault_sentence("block grid", blocks, fault), blocks.source});
    }
}

/// A floor item with no children: nothing waits for its place.
bool stands_alone(const Body& body) {
    return body.role == Role::item && body.parent == no_body && body.first_child == no_body;
}

/// Slabs first, since they lift the rest; then each family on its own; then the tree of them all.
void place_everything(WorldState& world) {
    const auto place_roots = [&](bool slabs) {
        parallel_for(world.bodies.size(), 2048, [&](std::size_t begin, std::size_t end) {
            for (auto root = static_cast<BodyId>(begin); root < end; ++root) {
                const Body& body = world.bodies[root];
                if (body.role == Role::free || body.parent != no_body || (body.role == Role::slab) != slabs ||
                    stands_alone(body))
                    continue;
                for (const BodyId member : world.family_of(root)) place(world, member);
            }
        });
    };
    place_roots(true);
    for (BodyId body = 0; body < world.bodies.size(); ++body) list_on_level(world, body, Listing::enter);
    place_roots(false);
    // Most items stand alone, and are placed as the tree asks for them, while they are in the processor's
    // cache.
    world.tree = BoxTree(world.bodies.size(), [&](BodyId body) {
        if (stands_alone(world.bodies[body])) place(world, body);
        return body_bounds(world, body);
    });
}

template <class Type>
void copy_listed(const WorldState& world, Scene& scene) {
    for (const BodyId body : world.listed(Shelf<Type>::role)) {
        Type& copy = (scene.*Shelf<Type>::authored)
                         .emplace_back((world.scene.*Shelf<Type>::authored)[world.bodies[body].slot]);
        if constexpr (std::is_same_v<Type, Blocks>) copy.cells = world.grid(body).sorted_cells();
    }
}

}  // namespace

World::World(Scene scene, const IndexOptions& index) : state_(std::make_unique<WorldState>()) {
    WorldState& world = *state_;
    world.scene = std::move(scene);
    world.index_options = index;
    world.items.resize(world.scene.items.size());
    world.walls.resize(world.scene.walls.size());
    world.slabs.resize(world.scene.slabs.size());
    world.ceilings.resize(world.scene.ceilings.size());
    stack_levels(world);
    admit_objects(world);
    fill_grids(world);
    place_everything(world);
}

World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;
World::~World() = default;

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
               .is_converted = own.is_converted};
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
