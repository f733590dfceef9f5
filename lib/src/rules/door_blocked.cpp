#include <fmt/core.h>

#include <map>

#include "base/words.hpp"
#include "rules/rules.hpp"
#include "scene/names.hpp"
#include "solids/overlap.hpp"
#include "world/build/poses.hpp"

namespace plumb {
namespace {

Solid door_space(const WorldState& world, BodyId door, double side) {
    const Opening& opening = world.opening(door);
    const BodyId wall = world.bodies[door].parent;
    const Frame frame = wall_frame(world, wall, opening.offset);
    const Vec3 half = Vec3(opening.width, opening.height, tolerances::door_space) / 2.0;
    return box_solid(
        {frame.point({0, opening.sill + half.y, side * (world.wall(wall).thickness / 2 + half.z)}),
         frame.axes},
        half);
}

/// Stairs, columns, fences and blocks are part of the building, and what is on the door's own wall is
/// `collision`'s to judge.
bool can_block(const Collider& thing, BodyId wall) {
    const bool is_furniture =
        thing.kind == Kind::item || thing.kind == Kind::shelf || thing.kind == Kind::spawn;
    return is_furniture && thing.collides && !(thing.patch && thing.parent == wall);
}

}  // namespace

void check_door_blocked(CheckContext& context) {
    const WorldState& world = context.world;
    const Selector garage{Selector::Field::tag, "garage"};
    context.collect(Role::opening, [&](BodyId door, Findings& findings) {
        if (world.bodies[door].kind != Kind::door || !world.tree.holds(door) ||
            selects(garage, world.opening(door), Kind::door))
            return;
        std::map<BodyId, Overlap> deepest;
        for (const double side : {1.0, -1.0}) {
            const Solid space = door_space(world, door, side);
            world.tree.query(space.bounds, [&](BodyId body) {
                if (world.bodies[body].role != Role::item) return true;
                const Collider item = collider_of(world, {body});
                if (!can_block(item, world.bodies[door].parent)) return true;
                const std::optional<Overlap> overlap = overlap_of(item.solid, space, context.tolerance);
                const bool is_too_deep =
                    overlap && overlap->depth > item.margin + context.tolerance + tolerances::threshold_slack;
                if (is_too_deep && overlap->depth > deepest[body].depth) deepest[body] = *overlap;
                return true;
            });
        }
        for (const auto& [item, overlap] : deepest) {
            std::optional<Finding> finding = context.begin(Rule::door_blocked, {Ref{door}, Ref{item}});
            if (!finding) continue;
            finding->depth = overlap.depth;
            finding->exact = overlap.exact;
            finding->point = overlap.point;
            finding->message =
                fmt::format("{} stands {} inside the space that {} needs", context.label({item}),
                            spoken_length(overlap.depth), context.label({door}));
            findings.push_back(std::move(*finding));
        }
    });
}

}  // namespace plumb
