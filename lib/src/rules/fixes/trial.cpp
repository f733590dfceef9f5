#include "rules/fixes/trial.hpp"

#include "geometry/triangle.hpp"
#include "rules/fixes/thresholds.hpp"
#include "scene/names.hpp"
#include "scene/pose.hpp"
#include "solids/drop.hpp"
#include "world/queries/building.hpp"
#include "world/queries/host_fit.hpp"
#include "world/queries/pair_policy.hpp"
#include "world/queries/shifts.hpp"

namespace plumb {
namespace {

double midpoint_of(const Interval& range) {
    return (range.low + range.high) / 2;
}

Vec2 heading_of_thing(const WorldState& world, const PlacedSolid& thing) {
    const Role role = role_of(world, thing.ref.body);
    if (role != Role::wall && role != Role::opening) return in_plan(thing.solid.frame.axes[0]);
    const Wall& wall = wall_of(world, role == Role::wall ? thing.ref.body : thing.parent);
    return wall.end - wall.start;
}

bool needs_its_space(const WorldState& world, BodyId body) {
    return kind_of(world, body) == Kind::door && has_solid(world, body) &&
           !selects({Selector::Field::tag, "garage"}, opening_of(world, body), Kind::door);
}

bool would_block_a_door(const PlacedSolid& thing, BodyId wall) {
    const bool is_furniture = thing.kind == Kind::item || thing.kind == Kind::shelf ||
                              thing.kind == Kind::cabinet || thing.kind == Kind::spawn;
    return is_furniture && thing.collides && !(thing.patch && thing.parent == wall);
}

bool is_deepened(const Solid& own, const Solid& other, const Vec3& move) {
    return rough_overlap_of(moved(own, move), other).depth >
           rough_overlap_of(own, other).depth + fixes::slight_deepening;
}

}  // namespace

const Rooms& TrialGround::rooms_of(std::uint32_t level) const {
    return rooms_[level].get([&] {
        std::vector<bool> wanted(rooms_.size());
        wanted[level] = true;
        return std::make_unique<Rooms>(context.world, wanted);
    });
}

MoveTrial::MoveTrial(const TrialGround& ground, Rule rule, std::span<const BodyId> things, const Ref& other)
    : movers(ground.context, ground.unknowns, things, other.body),
      ground_(ground),
      context_(ground.context),
      world_(context_.world),
      rule_(rule),
      other_(other),
      leader_(placed_solid_of(world_, {things.front()})) {
    if (!leader_.patch) return;
    patch_ = *leader_.patch;
    wall_ = wall_frame(world_, leader_.parent, midpoint_of(patch_.along));
}

Vec3 MoveTrial::in_world(const Vec3& move) const {
    return wall_ && wall_of(world_, leader_.parent).curve_offset != 0
               ? move_in_world(world_, leader_.parent, patch_, {glm::dot(move, wall_->axes[0]), move.y})
               : move;
}

WallPatch MoveTrial::patch_after(const Vec3& move) const {
    const double along = glm::dot(move, wall_.value_or(Frame()).axes[0]);
    return {{patch_.along.low + along, patch_.along.high + along},
            {patch_.up.low + move.y, patch_.up.high + move.y},
            patch_.faces};
}

/// Through the leader's wall, and a little out of both its faces.
Solid MoveTrial::slab_of_patch(const WallPatch& patch) const {
    const Frame frame = wall_.value_or(Frame());
    return box_solid(
        {frame.point({midpoint_of(patch.along) - midpoint_of(patch_.along), midpoint_of(patch.up), 0}),
         frame.axes},
        {patch.along.length() / 2, patch.up.length() / 2,
         wall_of(world_, leader_.parent).thickness / 2 + tolerances::in_front_of_an_opening});
}

bool MoveTrial::is_allowed(Rule rule, const Ref& a, const Ref& b) const {
    return context_.is_allowed(rule, std::array{selectable_of(world_, a), selectable_of(world_, b)});
}

std::optional<Obstacle> MoveTrial::clash_with(const PlacedSolid& own, const PlacedSolid& other,
                                              const Vec3& move) const {
    if (!are_compared(world_, own, other)) return std::nullopt;
    PlacedSolid there = own;
    there.solid = moved(own.solid, in_world(move));
    const bool leads_on_a_wall = wall_ && own.ref == leader_.ref;
    if (leads_on_a_wall) there.patch = patch_after(move);
    const bool is_the_fault = other.ref == other_ && (rule_ == Rule::collision || rule_ == Rule::graze);
    // The rest of the tolerance is left for rounding, when the move is written.
    const double touch = is_the_fault ? context_.tolerance : context_.tolerance / 4;
    if (!clash(there, other, touch)) return std::nullopt;
    const Obstacle pair =
        leads_on_a_wall && share_a_wall(own, other)
            ? Obstacle{slab_of_patch(patch_), slab_of_patch(other.patch.value_or(WallPatch{}))}
            : Obstacle{own.solid, other.solid, heading_of_thing(world_, other)};
    if (is_the_fault) return pair;
    if (is_allowed(Rule::collision, own.ref, other.ref)) return std::nullopt;
    if (!clash(own, other, touch)) return pair;
    if (!clash(own, other, context_.tolerance))
        return clash(there, other, context_.tolerance) ? std::optional(pair) : std::nullopt;
    // Props are sunk into scenery as a matter of course, and a level move takes nothing deeper into a floor.
    if (context_.profile == Profile::game || (move.y == 0 && other.kind == Kind::slab)) return std::nullopt;
    const bool is_worse = judge_pair(world_, own, other, context_.tolerance) == Rule::graze
                              ? judge_pair(world_, there, other, context_.tolerance) == Rule::collision
                              : is_deepened(pair.own, pair.other, move);
    return is_worse ? std::optional(pair) : std::nullopt;
}

/// For a space that must stay free, which is either of `pair`.
std::optional<Obstacle> MoveTrial::intrusion(Rule rule, const Ref& mover, const Ref& ref,
                                             const Obstacle& pair, const Vec3& move) const {
    if (!overlaps(moved(pair.own, move), pair.other, context_.tolerance)) return std::nullopt;
    if (rule == rule_ && ref == other_ && mover == leader_.ref) return pair;
    const bool is_worse =
        !overlaps(pair.own, pair.other, context_.tolerance) || is_deepened(pair.own, pair.other, move);
    return is_worse && !is_allowed(rule, mover, ref) ? std::optional(pair) : std::nullopt;
}

std::vector<Solid> MoveTrial::spaces_of(BodyId door) const {
    auto sweep = sweeps_.find(door);
    if (sweep == sweeps_.end()) sweep = sweeps_.try_emplace(door, door_sweep(world_, door)).first;
    std::vector<Solid> spaces{door_space(world_, door, 0)};
    if (!sweep->second.prisms().empty()) spaces.push_back(prism_solid(sweep->second));
    return spaces;
}

std::optional<Obstacle> MoveTrial::meeting(const PlacedSolid& own, const Ref& ref, const Vec3& move) const {
    const PlacedSolid other = placed_solid_of(world_, ref);
    const Vec2 heading = heading_of_thing(world_, other);
    std::optional<Obstacle> found;
    if (needs_its_space(world_, ref.body) && would_block_a_door(own, other.parent)) {
        for (const Solid& space : spaces_of(ref.body)) {
            if (!found)
                found = intrusion(Rule::door_blocked, own.ref, ref, {own.solid, space, heading}, move);
        }
    }
    if (!found && role_of(world_, own.ref.body) == Role::opening && ref.body != own.parent) {
        if (needs_its_space(world_, own.ref.body) && would_block_a_door(other, own.parent)) {
            for (const Solid& space : spaces_of(own.ref.body)) {
                if (!found)
                    found = intrusion(Rule::door_blocked, own.ref, ref, {space, other.solid, heading}, move);
            }
        }
        if (other.kind == Kind::wall || other.kind == Kind::column || other.kind == Kind::roof ||
            other.kind == Kind::stair)
            found = intrusion(
                Rule::opening_blocked, own.ref, ref,
                {slab_of_patch(clear_patch(opening_of(world_, own.ref.body))), other.solid, heading}, move);
    }
    return found ? found : clash_with(own, other, move);
}

std::optional<Obstacle> MoveTrial::fault_after(const Vec3& move) const {
    if (other_.body == no_body) return std::nullopt;
    if (context_.profile == Profile::strict) return meeting(leader_, other_, move);
    for (const BodyId part : movers.all()) {
        if (std::optional<Obstacle> found = meeting(placed_solid_of(world_, {part}), other_, move))
            return found;
    }
    return std::nullopt;
}

std::optional<Obstacle> MoveTrial::obstacle_after(const Vec3& move) const {
    std::optional<Obstacle> found;
    Ref first;
    std::vector<BodyId> by_id(movers.all().begin(), movers.all().end());
    std::sort(by_id.begin(), by_id.end(), [&](BodyId a, BodyId b) { return has_lower_id(world_, {a}, {b}); });
    for (const BodyId body : by_id) {
        const PlacedSolid own = body == leader_.ref.body ? leader_ : placed_solid_of(world_, {body});
        const bool is_an_opening = role_of(world_, body) == Role::opening;
        const Bounds space = moved(is_an_opening ? slab_of_patch(patch_).bounds : own.solid.bounds, move);
        // Of several, the lowest id counts, so that the order of the file does not show.
        const auto look_at = [&](const Ref& ref) {
            if (movers.has(ref.body) || (found && !has_lower_id(world_, ref, first))) return true;
            if (const std::optional<Obstacle> met = meeting(own, ref, move))
                std::tie(found, first) = std::tie(met, ref);
            return true;
        };
        for_bodies_near(
            world_, at_heights(grown(in_plan(space), fixes::reach_of_a_door), space.min.y, space.max.y),
            [&](BodyId near) {
                const bool has_a_space = is_an_opening || kind_of(world_, near) == Kind::door;
                if (has_a_space && role_of(world_, near) != Role::grid) return look_at({near});
                const Bounds core = grown(space, -context_.tolerance / 4);
                return !meet(core, rough_bounds(world_, near)) || for_things_of(world_, near, core, look_at);
            });
        if (wall_ && body == leader_.ref.body)
            for_bodies_on_wall(world_, leader_.parent, patch_after(move),
                               [&](BodyId near) { look_at({near}); });
    }
    return found;
}

bool MoveTrial::stays_under_roof(const Vec3& move) const {
    const Vec3 middle = middle_of(leader_.solid.bounds);
    const auto is_covered = [&](const Vec2& point) {
        const Bounds column = at_heights({point, point}, leader_.solid.bounds.min.y, infinity);
        return !for_bodies_near(world_, column, [&](BodyId body) {
            return kind_of(world_, body) != Kind::roof ||
                   top_at(solid_of(world_, {body}), point) <= column.min.y + context_.gap;
        });
    };
    return !has_meshes(world_) || !is_covered(in_plan(middle)) || is_covered(in_plan(middle + move));
}

bool MoveTrial::keeps_room(const Vec3& move) const {
    const Bounds& bounds = leader_.solid.bounds;
    const Vec2 from = in_plan(middle_of(bounds));
    const Vec2 to = from + in_plan(move);
    bool crosses = false;
    bool starts_in_a_wall = false;
    const Bounds way =
        at_heights({glm::min(from, to), glm::max(from, to)}, bounds.min.y + context_.gap, bounds.max.y);
    for_bodies_near(world_, way, [&](BodyId body) {
        if (role_of(world_, body) != Role::wall || level_of(world_, body) != leader_.level) return true;
        const CentreLine line = centre_line_of(wall_of(world_, body));
        const Ring points = line.polyline(line.steps(0));
        for (std::size_t at = 1; at < points.size(); ++at) {
            const Vec2& a = points[at - 1];
            const Vec2& b = points[at];
            starts_in_a_wall |=
                glm::distance(nearest_on_segment(from, a, b), from) <= wall_of(world_, body).thickness / 2;
            crosses |= cross(b - a, from - a) * cross(b - a, to - a) < 0 &&
                       cross(to - from, a - from) * cross(to - from, b - from) <= 0;
        }
        return true;
    });
    if (!crosses && !starts_in_a_wall) return true;

    const Rooms& rooms = ground_.rooms_of(leader_.level);
    const std::optional<std::size_t> goal = rooms.room_at(leader_.level, to);
    if (const std::optional<std::size_t> home = rooms.room_at(leader_.level, from)) return goal == home;
    // What is in a wall, or mostly out of the house, belongs to a room that it reaches into.
    const Solid box = box_around(leader_.solid);
    bool reaches_a_room = false;
    for (const Vec2& corner : {Vec2(1, 1), Vec2(1, -1), Vec2(-1, 1), Vec2(-1, -1)}) {
        const std::optional<std::size_t> room =
            rooms.room_at(leader_.level, in_plan(box.frame.point(at_height(corner, 0) * box.half)));
        if (room && room == goal) return true;
        reaches_a_room |= room.has_value();
    }
    return !reaches_a_room && starts_in_a_wall;
}

bool MoveTrial::keeps_place(const Vec3& move) const {
    const double allowance = leader_.margin + context_.tolerance;
    if (wall_) {
        const double before =
            rule_ == Rule::wall_fit ? 0 : fit_on_wall(world_, leader_.parent, patch_, allowance).overhang();
        return fit_on_wall(world_, leader_.parent, patch_after(move), allowance).overhang() <=
               before + tolerances::threshold_slack;
    }
    if (in_plan(move) == Vec2(0)) return true;
    if (leader_.is_attached && rule_ != Rule::ceiling_fit) {
        Item there = item_of(world_, leader_.ref.body);
        const auto fits = [&] {
            return fit_on_ceiling(world_, leader_.parent, there, leader_.solid.mesh, allowance) ==
                   CeilingFit::fits;
        };
        const bool did_fit = fits();
        there.position += move;
        if (did_fit && !fits()) return false;
    }
    const auto keeps_its_slab = [&](BodyId body) {
        return parent_of(world_, body) != no_body ||
               slab_after_move(world_, body, move) == carrying_slab(world_, body);
    };
    return std::all_of(movers.all().begin(), movers.all().end(), keeps_its_slab) && keeps_room(move) &&
           stays_under_roof(move);
}

bool MoveTrial::is_settled(const Vec3& move) const {
    const Vec3 shift = in_world(move);
    const double clearance = context_.wants(Rule::clearance) ? context_.settings.clearance.value_or(0) : 0;
    const auto keeps_clearance = [&](BodyId body) {
        const PlacedSolid own = placed_solid_of(world_, {body});
        const Solid there = moved(own.solid, shift);
        return for_bodies_near(world_, grown(there.bounds, clearance), [&](BodyId near) {
            if (role_of(world_, near) != Role::item || movers.has(near)) return true;
            const PlacedSolid other = placed_solid_of(world_, {near});
            const auto is_too_near = [&](const Solid& solid) {
                const double distance = distance_between(solid, other.solid, clearance);
                return distance > context_.tolerance && distance < clearance - tolerances::threshold_slack;
            };
            return !are_compared(world_, own, other) || !is_too_near(there) || is_too_near(own.solid) ||
                   is_allowed(Rule::clearance, own.ref, other.ref);
        });
    };
    return (clearance == 0 || leader_.is_structure ||
            std::all_of(movers.all().begin(), movers.all().end(), keeps_clearance)) &&
           movers.leave_all_standing(shift);
}

}  // namespace plumb
