#include "rules/analyses/room_access.hpp"

#include "world/queries/building.hpp"
#include "world/queries/host_fit.hpp"

namespace plumb {
namespace {

bool is_a_way_in(const Opening& opening) {
    return opening.kind == Kind::door ||
           (opening.kind == Kind::opening &&
            opening.sill <= tolerances::highest_threshold + tolerances::threshold_slack);
}

std::vector<BodyId> ways_in(const WorldState& world) {
    std::vector<BodyId> ways;
    for (BodyId body = 0; body < body_count(world); ++body) {
        const Role role = role_of(world, body);
        if (role == Role::opening ? is_a_way_in(opening_of(world, body))
                                  : role == Role::item && kind_of(world, body) == Kind::stair)
            ways.push_back(body);
    }
    return ways;
}

std::vector<bool> levels_with_doors(const WorldState& world, std::span<const BodyId> ways) {
    std::vector<bool> has_a_door(authored(world).levels.size());
    for (const BodyId way : ways) {
        if (kind_of(world, way) == Kind::door) has_a_door[level_of(world, way)] = true;
    }
    return has_a_door;
}

void add_rooms_behind(const WorldState& world, const Rooms& rooms, BodyId body,
                      std::vector<std::size_t>& entered) {
    const Opening& opening = opening_of(world, body);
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

}  // namespace

bool is_loose_furniture(const WorldState& world, BodyId body) {
    const Kind kind = kind_of(world, body);
    const bool is_furniture =
        kind == Kind::item || kind == Kind::shelf || kind == Kind::cabinet || kind == Kind::spawn;
    return is_furniture && parent_of(world, body) == no_body && !item_of(world, body).is_static;
}

RoomAccess::RoomAccess(const CheckContext& context)
    : world_(context.world),
      ways_(ways_in(world_)),
      has_a_door_(levels_with_doors(world_, ways_)),
      rooms_(world_, has_a_door_),
      is_entered_(rooms_.all().size()) {
    if (is_entered_.empty()) return;
    const auto add_entered = [&](std::size_t way, std::vector<std::size_t>& entered) {
        (role_of(world_, ways_[way]) == Role::opening ? add_rooms_behind : add_rooms_round)(
            world_, rooms_, ways_[way], entered);
    };
    for (const std::size_t room : parallel_collect<std::size_t>(ways_.size(), 1024, add_entered))
        is_entered_[room] = true;
}

std::optional<Ref> RoomAccess::furniture_in(std::size_t room) const {
    const std::uint32_t level = rooms_.all()[room].level;
    std::optional<Ref> found;
    for_bodies_near(world_, space_of(world_, rooms_.all()[room]), [&](BodyId body) {
        if (level_of(world_, body) == level && is_loose_furniture(world_, body) &&
            (!found || has_lower_id(world_, {body}, *found)) &&
            rooms_.room_at(level, in_plan(middle_of(body_bounds(world_, body)))) == room)
            found = Ref{body};
        return true;
    });
    return found;
}

std::string RoomAccess::name_at(std::uint32_t level, const Vec2& point) const {
    const Zone* best = nullptr;
    for (const Zone& zone : authored(world_).zones) {
        if (zone.level != level || !zone.labels || zone.labels->name.empty() ||
            !encloses(zone.polygon, point))
            continue;
        if (best == nullptr || std::abs(signed_area(zone.polygon)) < std::abs(signed_area(best->polygon)))
            best = &zone;
    }
    return best != nullptr ? best->labels->name : "";
}

}  // namespace plumb
