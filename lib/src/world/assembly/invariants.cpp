#include "world/assembly/invariants.hpp"

#include <fmt/format.h>

#include <cstdio>
#include <cstdlib>

#include "world/assembly/links.hpp"
#include "world/assembly/plan_entries.hpp"
#include "world/store/placed_solid.hpp"

namespace plumb {
namespace {

bool is_live(const WorldState& world, BodyId body) {
    return body < world.bodies.size() && world.bodies[body].role != Role::free;
}

/// The others rely on this one, to follow links safely.
std::string_view broken_family(const WorldState& world) {
    std::size_t with_parents = 0;
    std::size_t children = 0;
    for (BodyId id = 0; id < world.bodies.size(); ++id) {
        if (!is_live(world, id)) continue;
        const Body& body = world.bodies[id];
        BodyId previous = no_body;
        for (BodyId child = body.first_child; child != no_body; child = world.bodies[child].next_sibling) {
            if (!is_live(world, child) || world.bodies[child].parent != id)
                return "a child has another parent";
            if (world.bodies[child].previous_sibling != std::exchange(previous, child))
                return "siblings do not point at each other";
            if (world.bodies[child].level != body.level) return "a child is not on its parent's level";
            if (world.bodies[child].depth != body.depth + 1)
                return "a child is not one deeper than its parent";
            ++children;
        }
        if (body.parent != no_body) ++with_parents;
        if (body.parent == no_body && (body.depth != 0 || body.far_ancestor != id))
            return "a root has ancestors";
    }
    return children == with_parents ? "" : "a body is not among its parent's children";
}

std::string_view broken_ancestry(const WorldState& world) {
    for (BodyId id = 0; id < world.bodies.size(); ++id) {
        const Body& body = world.bodies[id];
        if (!is_live(world, id) || body.parent == no_body) continue;
        const BodyId far = world.bodies[body.parent].far_ancestor;
        if (body.far_ancestor != body.parent &&
            (!is_live(world, far) || body.far_ancestor != world.bodies[far].far_ancestor))
            return "a jump pointer leads to no ancestor";
    }
    return {};
}

std::string_view broken_ids(const WorldState& world) {
    std::size_t live = 0;
    for (BodyId id = 0; id < world.bodies.size(); ++id) {
        if (!is_live(world, id)) continue;
        ++live;
        const Body& body = world.bodies[id];
        const Purpose purpose = body.role == Role::collider ? Purpose::collider : Purpose::drawn;
        if (world.find_body(world.object(id).id, purpose) != id) return "a body is not found by its id";
        if (body.role == Role::item && world.find_body(world.item(id).parent) != body.parent)
            return "an item is not linked to the parent that it names";
        if (body.slab != no_body &&
            (!is_live(world, body.slab) || world.bodies[body.slab].role != Role::slab))
            return "a body stands on a slab that is gone";
    }
    const bool adds_up = live == world.bodies_by_id.size() + world.colliders_by_id.size() &&
                         live + world.free_bodies.size() == world.bodies.size();
    return adds_up ? "" : "the ids or the free bodies are miscounted";
}

std::string_view broken_trees(const WorldState& world) {
    if (const std::string_view broken = world.tree.broken_invariant(); !broken.empty()) return broken;
    for (BodyId id = 0; id < world.bodies.size(); ++id) {
        const Bounds bounds = is_live(world, id) && world.bodies[id].role != Role::collider
                                  ? indexed_bounds(world, id)
                                  : Bounds{};
        if (is_empty(bounds) ? world.tree.holds(id) : !wraps(world.tree.bounds_of(id), bounds))
            return "the tree does not have a body where it is";
    }
    return world.below_cache.broken_invariant();
}

std::string_view broken_plan_index(const WorldState& world) {
    const PlanIndex& index = plan_index_of(world);
    for (BodyId id = 0; id < world.bodies.size(); ++id) {
        if (!index.covers(id, is_live(world, id) ? spot_of(world, id) : PlanIndex::Spot()))
            return "the plan index does not have a body where it is";
    }
    return index.broken_invariant();
}

std::string_view broken_level_and_wall_grids(const WorldState& world) {
    std::vector<const HashGrid*> grids;
    for (const PlacedLevel& level : world.levels) grids.push_back(&level.slabs);
    for (const HashGrid& ends : wall_ends_of(world)) grids.push_back(&ends);
    for (const PlacedWall& wall : world.walls) {
        if (wall.intervals) grids.push_back(&wall.intervals->grid());
    }
    std::size_t entries = 0;
    for (const HashGrid* grid : grids) {
        if (const std::string_view broken = grid->broken_invariant(); !broken.empty()) return broken;
        entries += grid->size();
    }
    bool are_all_held = true;
    for (BodyId id = 0; id < world.bodies.size(); ++id) {
        const Body& body = world.bodies[id];
        for_level_entries(world, id, [&](const Rect& rect) {
            are_all_held = are_all_held && level_grid_of(world, id).holds(id, rect);
            --entries;
        });
        const std::optional<WallPatch> patch =
            body.parent == no_body ? std::nullopt : patch_on_parent(world, id);
        if (!patch) continue;
        const WallIntervals* intervals = world.walls[world.bodies[body.parent].slot].intervals.get();
        are_all_held = are_all_held && intervals != nullptr && intervals->holds(id, *patch);
        --entries;
    }
    return are_all_held && entries == 0 ? ""
                                        : "the grids of the levels and walls do not hold just their bodies";
}

}  // namespace

std::string_view broken_invariant(const WorldState& world) {
    for (const auto validator : {broken_family, broken_ancestry, broken_ids, broken_trees, broken_plan_index,
                                 broken_level_and_wall_grids}) {
        if (const std::string_view broken = validator(world); !broken.empty()) return broken;
    }
    return {};
}

void abort_unless_sound(const WorldState& world) {
    const std::string_view broken = broken_invariant(world);
    if (broken.empty()) return;
    std::fputs(fmt::format("plumb: after an edit, {}\n", broken).c_str(), stderr);
    std::abort();
}

}  // namespace plumb
