#include <fmt/format.h>

#include "rules/analyses/unknowns.hpp"
#include "world/queries/building.hpp"
#include "world/queries/host_fit.hpp"
#include "world/queries/rooms.hpp"

namespace plumb {
namespace {

void add_rooms_behind(const WorldState& world, const Rooms& rooms, BodyId body,
                      std::vector<std::size_t>& entered) {
    const Opening& opening = opening_of(world, body);
    const bool is_a_way_in = opening.kind == Kind::door ||
                             (opening.kind == Kind::opening &&
                              opening.sill <= tolerances::highest_threshold + tolerances::threshold_slack);
    if (!is_a_way_in) return;
    const BodyId wall = parent_of(world, body);
    const Frame frame = wall_frame(world, wall, opening.offset);
    const double out = wall_of(world, wall).thickness / 2 + tolerances::in_front_of_an_opening;
    // A partition may meet a wide opening at its middle, or leave only one side of it to a room.
    for (const double across : {-opening.width / 3, opening.width / 3}) {
        for (const double side : {out, -out}) {
            const std::optional<std::size_t> room =
                rooms.room_at(level_of(world, body), in_plan(frame.point({across, 0, side})));
            if (room) entered.push_back(*room);
        }
    }
}

/// A stair leads into the rooms that its treads are in, on its own level and on any that it reaches.
void add_rooms_round(const WorldState& world, const Rooms& rooms, BodyId stair,
                     std::vector<std::size_t>& entered) {
    const std::vector<Vec3> treads = treads_of(solid_of(world, {stair}));
    for (std::uint32_t level = 0; level < authored(world).levels.size(); ++level) {
        for (const Vec3& tread : treads) {
            const bool reaches_it =
                level == level_of(world, stair) ||
                std::abs(tread.y - plane_of(world, level)) <= tolerances::least_enclosing_height;
            if (const std::optional<std::size_t> room =
                    reaches_it ? rooms.room_at(level, in_plan(tread)) : std::nullopt)
                entered.push_back(*room);
        }
    }
}

Bounds space_of(const WorldState& world, const Room& room) {
    const Bounds wall = body_bounds(world, room.walls.front());
    return at_heights(rect_of(room.outline), wall.min.y - tolerances::least_enclosing_height, wall.max.y);
}

/// The one with the lowest id. Columns and the like are part of the building.
std::optional<Ref> floor_item_in(const WorldState& world, const Rooms& rooms, std::size_t room) {
    const std::uint32_t level = rooms.all()[room].level;
    std::optional<Ref> found;
    for_bodies_near(world, space_of(world, rooms.all()[room]), [&](BodyId body) {
        const Kind kind = kind_of(world, body);
        const bool is_furniture =
            kind == Kind::item || kind == Kind::shelf || kind == Kind::cabinet || kind == Kind::spawn;
        if (is_furniture && level_of(world, body) == level && parent_of(world, body) == no_body &&
            !item_of(world, body).is_static && (!found || has_lower_id(world, {body}, *found)) &&
            rooms.room_at(level, in_plan(middle_of(body_bounds(world, body)))) == room)
            found = Ref{body};
        return true;
    });
    return found;
}

/// The smallest named zone round the point.
std::string room_name(const WorldState& world, std::uint32_t level, const Vec2& point) {
    const Zone* best = nullptr;
    for (const Zone& zone : authored(world).zones) {
        if (zone.level != level || !zone.labels || zone.labels->name.empty() ||
            !encloses(zone.polygon, point))
            continue;
        if (best == nullptr || std::abs(signed_area(zone.polygon)) < std::abs(signed_area(best->polygon)))
            best = &zone;
    }
    return best != nullptr ? best->labels->name : "A room";
}

}  // namespace

void check_sealed_room(CheckContext& context) {
    const WorldState& world = context.world;
    std::vector<bool> has_a_door(authored(world).levels.size());
    std::vector<BodyId> ways;
    for (BodyId body = 0; body < body_count(world); ++body) {
        const Role role = role_of(world, body);
        if (role == Role::opening && kind_of(world, body) == Kind::door)
            has_a_door[level_of(world, body)] = true;
        if (role == Role::opening || (role == Role::item && kind_of(world, body) == Kind::stair))
            ways.push_back(body);
    }
    if (ways.empty()) return;

    const Rooms rooms(world, has_a_door);
    std::vector<bool> is_entered(rooms.all().size());
    const auto add_entered = [&](std::size_t way, std::vector<std::size_t>& entered) {
        (role_of(world, ways[way]) == Role::opening ? add_rooms_behind : add_rooms_round)(world, rooms,
                                                                                          ways[way], entered);
    };
    for (const std::size_t room : parallel_collect<std::size_t>(ways.size(), 1024, add_entered))
        is_entered[room] = true;

    const auto& unknowns = context.shared<Unknowns>();
    context.collect(rooms.all().size(), [&](std::size_t index, Findings& findings) {
        const Room& room = rooms.all()[index];
        if (is_entered[index] || room.area < tolerances::least_room_area - tolerances::wall_joint) return;
        const std::optional<Ref> item = floor_item_in(world, rooms, index);
        if (!item) return;
        // An elevator is of unknown shape, and may be the way in.
        const Vec3 point = middle_of(body_bounds(world, item->body));
        const double waist = plane_of(world, room.level) + tolerances::least_enclosing_height;
        if (unknowns.may_be_in(
                at_heights(grown(rect_of(room.outline), -tolerances::first_step), waist, waist)))
            return;

        std::vector<Ref> walls;
        walls.reserve(room.walls.size());
        for (const BodyId wall : room.walls) walls.push_back({wall});
        std::sort(walls.begin(), walls.end(),
                  [&](const Ref& a, const Ref& b) { return has_lower_id(world, a, b); });
        std::optional<Finding> finding = context.begin(Rule::sealed_room, walls);
        if (!finding) return;
        finding->point = point;
        finding->area = room.area;
        const Bounds wall = body_bounds(world, walls.front().body);
        finding->region = at_heights(rect_of(room.outline), wall.min.y, wall.max.y);
        finding->message =
            fmt::format("{} ({:.1f} m², with {} in it) has no way in; put a door in one of its walls",
                        room_name(world, room.level, in_plan(point)), room.area, context.label(*item));
        findings.push_back(std::move(*finding));
    });
}

}  // namespace plumb
