#include <fmt/format.h>

#include <map>

#include "base/words.hpp"
#include "rules/analyses/evidence.hpp"
#include "rules/analyses/moves.hpp"
#include "scene/doors.hpp"
#include "scene/names.hpp"
#include "solids/overlap.hpp"
#include "world/queries/building.hpp"

namespace plumb {
namespace {

/// Stairs, columns, fences and blocks are part of the building, and what is on the door's own wall is
/// `collision`'s to judge.
bool can_block(const PlacedSolid& thing, const Opening& door, BodyId wall) {
    if (thing.kind == Kind::roof) return thing.collides && is_only_a_box(door);
    const bool is_furniture = thing.kind == Kind::item || thing.kind == Kind::shelf ||
                              thing.kind == Kind::cabinet || thing.kind == Kind::spawn;
    return is_furniture && thing.collides && !(thing.patch && thing.parent == wall);
}

struct Intruder {
    Overlap overlap;
    bool is_only_swept = false;  ///< It leaves room to walk through, but the leaf would hit it.
};

/// The items in the space on either side of a door, and in its `sweep`.
std::map<BodyId, Intruder> intruders_at(const CheckContext& context, BodyId door, const Solid& sweep) {
    const WorldState& world = context.world;
    std::map<BodyId, Intruder> found;
    const auto search = [&](const Solid& space, bool is_sweep) {
        for_bodies_near(world, space.bounds, [&](BodyId body) {
            if (role_of(world, body) != Role::item || (is_sweep && found.contains(body))) return true;
            const PlacedSolid item = placed_solid_of(world, {body});
            if (!can_block(item, opening_of(world, door), parent_of(world, door))) return true;
            const std::optional<Overlap> overlap = overlap_of(item.solid, space, context.tolerance);
            const bool is_too_deep =
                overlap && overlap->depth > item.margin + context.tolerance + tolerances::threshold_slack;
            if (is_too_deep && overlap->depth > found[body].overlap.depth) found[body] = {*overlap, is_sweep};
            return true;
        });
    };
    for (const double side : {1.0, -1.0}) search(door_space(world, door, side), false);
    if (!is_empty(sweep.bounds)) search(sweep, true);
    return found;
}

/// Out of the `way` through the door, and of its sweep.
std::optional<Vec3> move_from_door(const CheckContext& context, const PlacedSolid& item,
                                   const Intruder& intruder, const Solid& way, const Solid& sweep) {
    const auto is_swept = [&](const Vec3& move) {
        return !is_empty(sweep.bounds) && overlaps(moved(item.solid, move), sweep, tolerances::same_pose);
    };
    const auto is_clear = [&](const Vec3& move) {
        return !overlaps(moved(item.solid, move), way, 0) && !is_swept(move);
    };
    std::optional<Vec3> move =
        overlap_of(item.solid, intruder.is_only_swept ? sweep : way, context.tolerance, Ways::not_down)
            .value_or(intruder.overlap)
            .move;
    if (move && (is_swept(*move) || (intruder.is_only_swept && !is_clear(*move)))) {
        const Mat3& axes = way.frame.axes;
        const double farthest =
            glm::length(size_of(merged(merged(way.bounds, sweep.bounds), item.solid.bounds)));
        move = search_for_move(std::array{axes[0], -axes[0], axes[2], -axes[2]}, farthest, is_clear);
    }
    return move_open_to(context.world, item, move, is_clear);
}

}  // namespace

void check_door_blocked(CheckContext& context) {
    const WorldState& world = context.world;
    const Selector garage{Selector::Field::tag, "garage"};
    context.collect(Role::opening, [&](BodyId door, Findings& findings) {
        if (kind_of(world, door) != Kind::door || !has_solid(world, door) ||
            selects(garage, opening_of(world, door), Kind::door))
            return;
        const PrismSet wedges(door_sweep(world, door));
        const Solid sweep = wedges.prisms().empty() ? Solid() : prism_solid(wedges);
        for (const auto& [item, intruder] : intruders_at(context, door, sweep)) {
            std::optional<Finding> finding = context.begin(Rule::door_blocked, {Ref{item}, Ref{door}});
            if (!finding) continue;
            finding->depth = intruder.overlap.depth;
            finding->exact = intruder.overlap.exact;
            finding->point = intruder.overlap.point;
            const PlacedSolid subject = placed_solid_of(world, {item});
            const Solid way = door_space(world, door, 0);
            finding->move = move_from_door(context, subject, intruder, way, sweep);
            finding->message = fmt::format("{} stands {} inside the space that {} {}", context.label({item}),
                                           spoken_length(intruder.overlap.depth), context.label({door}),
                                           intruder.is_only_swept ? "sweeps as it opens" : "needs");
            const Bounds& space = intruder.is_only_swept ? sweep.bounds : way.bounds;
            set_evidence(world, {item}, {door}, region_between(subject.solid.bounds, space), *finding);
            findings.push_back(std::move(*finding));
        }
    });
}

}  // namespace plumb
