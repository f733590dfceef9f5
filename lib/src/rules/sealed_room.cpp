#include <fmt/format.h>

#include "rules/analyses/room_access.hpp"
#include "rules/analyses/unknowns.hpp"
#include "world/queries/building.hpp"

namespace plumb {

void check_sealed_room(CheckContext& context) {
    const WorldState& world = context.world;
    const auto& access = context.shared<RoomAccess>();
    const Rooms& rooms = access.rooms();
    const auto& unknowns = context.shared<Unknowns>();
    context.collect(rooms.all().size(), [&](std::size_t index, Findings& findings) {
        const Room& room = rooms.all()[index];
        if (access.is_entered(index) || room.area < tolerances::least_room_area - tolerances::wall_joint)
            return;
        const std::optional<Ref> item = access.furniture_in(index);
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
        const std::string name = access.name_at(room.level, in_plan(point));
        finding->message =
            fmt::format("{} ({:.1f} m², with {} in it) has no way in; put a door in one of its walls",
                        name.empty() ? "A room" : name, room.area, context.label(*item));
        findings.push_back(std::move(*finding));
    });
}

}  // namespace plumb
