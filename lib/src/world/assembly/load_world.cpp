#include <fmt/format.h>

#include <plumb/runtime.hpp>
#include <plumb/world.hpp>
#include <unordered_set>

#include "base/limits.hpp"
#include "base/parallel.hpp"
#include "scene/names.hpp"
#include "scene/nodes.hpp"
#include "scene/validate.hpp"
#include "world/assembly/load_objects.hpp"
#include "world/assembly/plan_entries.hpp"
#include "world/assembly/poses.hpp"
#include "world/store/placed_solid.hpp"

namespace plumb {
namespace {

bool is_a_large_plan(const Scene& scene) {
    constexpr std::size_t many = 10'000;
    return scene.walls.size() + scene.slabs.size() >= many;
}

/// Lists that grew as they were read leave much of their room empty, and what they outgrew freed.
void drop_spare_room(Scene& scene) {
    if (!is_a_large_plan(scene)) return;
    scene.walls.shrink_to_fit();
    scene.slabs.shrink_to_fit();
    release_freed_memory();
}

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
            scene.flaws.push_back({Severity::error, level.id, index, fault_sentence("level", level, fault),
                                   level.source, std::string(fault)});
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
                                     fault_sentence("block grid", blocks, fault), blocks.source, fault});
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
    for (BodyId body = 0; body < world.bodies.size(); ++body) {
        if (world.bodies[body].role == Role::slab) list_on_level(world, body, Listing::enter);
    }
    place_roots(false);
    world.wall_ends.reset();
    if (is_a_large_plan(world.scene)) release_freed_memory();
    // Most items stand alone, and are placed as the tree asks for them, while they are in the processor's
    // cache.
    world.tree = BoxTree(world.bodies.size(), [&](BodyId body) {
        if (stands_alone(world.bodies[body])) place(world, body);
        return world.bodies[body].role == Role::collider ? Bounds() : indexed_bounds(world, body);
    });
    if (world.bodies.empty() || world.scene.nodes.empty()) return;
    world.collider_tree = BoxTree(world.bodies.size(), [&](BodyId body) {
        const bool is_static = world.bodies[body].role == Role::collider &&
                               is_a_static_collider(world.scene.nodes, world.item(body).node);
        return is_static ? body_bounds(world, body) : Bounds();
    });
}

}  // namespace

World::World(Scene scene, const IndexOptions& index) : World(std::move(scene), index, nullptr) {}

World::World(Scene scene, const IndexOptions& index, ShapeCache* shapes)
    : state_(std::make_unique<WorldState>()) {
    WorldState& world = *state_;
    world.scene = std::move(scene);
    world.index_options = index;
    drop_spare_room(world.scene);
    world.items.reserve(world.scene.items.size() + world.scene.colliders.size());
    world.items.resize(world.scene.items.size());
    world.walls.resize(world.scene.walls.size());
    world.slabs.resize(world.scene.slabs.size());
    world.ceilings.resize(world.scene.ceilings.size());
    stack_levels(world);
    admit_objects(world, shapes);
    fill_grids(world);
    place_everything(world);
}

World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;
World::~World() = default;

}  // namespace plumb
