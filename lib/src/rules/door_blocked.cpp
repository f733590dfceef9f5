#include <fmt/format.h>

#include <map>

#include "base/words.hpp"
#include "rules/analyses/evidence.hpp"
#include "rules/analyses/moves.hpp"
#include "scene/names.hpp"
#include "solids/overlap.hpp"
#include "world/queries/building.hpp"

namespace plumb {
namespace {

/// Stairs, columns, fences and blocks are part of the building, and what is on the door's own wall is
/// `collision`'s to judge.
bool can_block(const PlacedSolid& thing, BodyId wall) {
    const bool is_furniture = thing.kind == Kind::item || thing.kind == Kind::shelf ||
                              thing.kind == Kind::cabinet || thing.kind == Kind::spawn;
    return is_furniture && thing.collides && !(thing.patch && thing.parent == wall);
}

}  // namespace

void check_door_blocked(CheckContext& context) {
    const WorldState& world = context.world;
    const Selector garage{Selector::Field::tag, "garage"};
    context.collect(Role::opening, [&](BodyId door, Findings& findings) {
        if (kind_of(world, door) != Kind::door || !has_solid(world, door) ||
            selects(garage, opening_of(world, door), Kind::door))
            return;
        std::map<BodyId, Overlap> deepest;
        for (const double side : {1.0, -1.0}) {
            const Solid space = door_space(world, door, side);
            for_bodies_near(world, space.bounds, [&](BodyId body) {
                if (role_of(world, body) != Role::item) return true;
                const PlacedSolid item = placed_solid_of(world, {body});
                if (!can_block(item, parent_of(world, door))) return true;
                const std::optional<Overlap> overlap = overlap_of(item.solid, space, context.tolerance);
                const bool is_too_deep =
                    overlap && overlap->depth > item.margin + context.tolerance + tolerances::threshold_slack;
                if (is_too_deep && overlap->depth > deepest[body].depth) deepest[body] = *overlap;
                return true;
            });
        }
        for (const auto& [item, overlap] : deepest) {
            std::optional<Finding> finding = context.begin(Rule::door_blocked, {Ref{item}, Ref{door}});
            if (!finding) continue;
            finding->depth = overlap.depth;
            finding->exact = overlap.exact;
            finding->point = overlap.point;
            const PlacedSolid subject = placed_solid_of(world, {item});
            const Solid way = door_space(world, door, 0);
            finding->move = move_open_to(
                world, subject,
                overlap_of(subject.solid, way, context.tolerance, Ways::not_down).value_or(overlap).move,
                [&](const Vec3& move) { return !overlaps(moved(subject.solid, move), way, 0); });
            finding->message =
                fmt::format("{} stands {} inside the space that {} needs", context.label({item}),
                            spoken_length(overlap.depth), context.label({door}));
            set_evidence(world, {item}, {door}, region_between(subject.solid.bounds, way.bounds), *finding);
            findings.push_back(std::move(*finding));
        }
    });
}

}  // namespace plumb
