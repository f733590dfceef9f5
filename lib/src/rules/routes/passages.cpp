#include "rules/routes/passages.hpp"

#include "base/words.hpp"
#include "rules/routes/obstacles.hpp"
#include "rules/routes/thresholds.hpp"
#include "solids/surface.hpp"
#include "world/queries/building.hpp"
#include "world/queries/host_fit.hpp"

namespace plumb::routes {
namespace {

void add_once(std::vector<RoomId>& rooms, std::size_t room) {
    if (std::find(rooms.begin(), rooms.end(), room) == rooms.end())
        rooms.push_back(static_cast<RoomId>(room));
}

/// Those near the ground or, if no level with walls is, the nearest of them.
std::vector<bool> levels_at_ground(const WorldState& world) {
    const Scene& scene = authored(world);
    std::vector<double> heights(scene.levels.size(), infinity);
    for (std::uint32_t level = 0; level < heights.size(); ++level) {
        const double ground = scene.levels[level].ground.value_or(scene.ground.value_or(0));
        heights[level] = std::abs(plane_of(world, level) - ground);
    }
    double least = infinity;
    for (BodyId body = 0; body < body_count(world); ++body) {
        if (role_of(world, body) == Role::wall) least = std::min(least, heights[level_of(world, body)]);
    }
    std::vector<bool> is_at_ground(heights.size());
    for (std::size_t level = 0; level < heights.size(); ++level)
        is_at_ground[level] =
            heights[level] <= std::max(least, near_the_ground) + tolerances::threshold_slack;
    return is_at_ground;
}

/// How high a lift goes is not known, so one that stands in or against a room serves all that are over it.
std::vector<bool> levels_passed_over(const WorldState& world, const RoomAccess& access) {
    const auto count = static_cast<std::uint32_t>(authored(world).levels.size());
    std::vector<bool> is_passed_over(count);
    for (std::uint32_t level = 0; level < count; ++level) is_passed_over[level] = !access.has_a_door(level);
    for (const Unchecked& object : authored(world).unchecked) {
        if (!object.extent && (same_word(object.kind, "elevator") || same_word(object.kind, "lift")))
            is_passed_over.assign(count, true);
        const Bounds extent = extent_of(world, object);
        if (is_empty(extent)) continue;
        std::vector<std::uint32_t> served;
        bool stands_on_a_floor = false;
        for (std::uint32_t level = 0; level < count; ++level) {
            const bool has_a_room =
                !access.rooms().rooms_near(level, grown(in_plan(extent), tolerances::first_step)).empty();
            const double waist = plane_of(world, level) + tolerances::least_enclosing_height;
            if (has_a_room) served.push_back(level);
            stands_on_a_floor |= extent.min.y <= waist && waist <= extent.max.y && (has_a_room || level == 0);
        }
        if (!stands_on_a_floor) continue;
        for (const std::uint32_t level : served) is_passed_over[level] = true;
    }
    return is_passed_over;
}

/// Whether terrain or a ramp, and no floor of the building, lies just under a point.
bool is_over_land(const WorldState& world, const Vec3& point) {
    const auto is_land = [&](const Ref& ref) {
        return role_of(world, ref.body) == Role::item &&
               (kind_of(world, ref.body) == Kind::terrain ||
                (kind_of(world, ref.body) == Kind::item && item_of(world, ref.body).is_static));
    };
    const std::optional<double> ground = authored(world).ground;
    return (ground && std::abs(point.y - *ground) <= near_the_ground) ||
           first_in_line(world, point + Vec3(0, highest_step, 0), -1, near_the_ground, is_land);
}

Doorway doorway_of(const WorldState& world, const Rooms& rooms, const Passages& passages, BodyId body,
                   double radius) {
    const Opening& opening = opening_of(world, body);
    const BodyId wall = parent_of(world, body);
    const std::uint32_t level = level_of(world, body);
    const Frame frame = wall_frame(world, wall, opening.offset);
    const double face = wall_of(world, wall).thickness / 2;
    const Vec2 half(opening.width / 2,
                    face + std::max(doorway_reach, radius + tolerances::in_front_of_an_opening));
    const auto at = [&](double along, double out) { return in_plan(frame.point({along, 0, out})); };
    Doorway doorway{
        body, {at(-half.x, 0), at(half.x, 0)}, rotated_rectangle(at(0, 0), in_plan(frame.axes[0]), half)};
    if (signed_area(doorway.floor) < 0) std::swap(doorway.floor[1], doorway.floor[3]);
    for (const double side : {1.0, -1.0}) {
        bool leads_out = false;
        // A partition may meet a wide opening at its middle, or leave only one side of it to a room.
        for (const double along : {-opening.width / 3, 0.0, opening.width / 3}) {
            const Vec2 far = at(along, side * (face + doorway_reach));
            std::optional<std::size_t> room =
                rooms.room_at(level, at(along, side * (face + tolerances::in_front_of_an_opening)));
            if (!room) room = rooms.room_at(level, far);
            if (room) add_once(doorway.rooms, *room);
            // A wall round the grounds makes no room of them.
            const bool is_a_yard = room && !passages.of_room[*room].inner_rooms.empty() &&
                                   passages.is_at_ground[level] &&
                                   !Floors(world, level, {far, far}).slab_at(far) &&
                                   !Floors(world, level, {at(0, 0), at(0, 0)}).slabs().empty();
            const auto is_no_wall = [&](BodyId other) {
                return role_of(world, other) != Role::wall || level_of(world, other) != level ||
                       !contains(solid_of(world, {other}), at_height(far, frame.origin.y + highest_step));
            };
            leads_out |=
                is_a_yard ||
                (!room &&
                 for_bodies_near(world, at_heights({far, far}, frame.origin.y, frame.origin.y + highest_step),
                                 is_no_wall));
        }
        if (!leads_out) continue;
        const double out = side * (face + radius);
        doorway.exits.push_back({at(-half.x, out), at(half.x, out)});
        doorway.is_at_ground |= passages.is_at_ground[level] ||
                                is_over_land(world, frame.point({0, opening.sill, side * half.y}));
    }
    return doorway;
}

/// It meets its own level, and each other whose floor a tread comes near.
void add_stair_ends(const WorldState& world, const Rooms& rooms, BodyId stair, double radius,
                    std::vector<StairEnd>& ends) {
    const Solid solid = solid_of(world, {stair});
    std::vector<Vec3> treads = treads_of(solid);
    std::stable_sort(treads.begin(), treads.end(), [](const Vec3& a, const Vec3& b) { return a.y < b.y; });
    double reach = radius + stair_reach;
    // Of a plain box or a ramp, either end may be anywhere round it.
    if (treads.size() < 2) {
        const Vec2 middle = in_plan(middle_of(solid.bounds));
        treads = {at_height(middle, solid.bounds.min.y), at_height(middle, solid.bounds.max.y)};
        reach += glm::length(in_plan(size_of(solid.bounds))) / 2;
    }
    const auto add_end = [&](std::uint32_t level, std::size_t tread, std::size_t from) {
        const Vec2 point = in_plan(treads[tread]);
        const Vec2 run = point - in_plan(treads[from]);
        const Vec2 beyond = is_null(at_height(run, 0)) ? point : point + glm::normalize(run) * stair_reach;
        StairEnd& end = ends.emplace_back(StairEnd{stair, level, {point, beyond}, reach});
        for (const Vec2& spot : end.step) {
            const std::optional<std::size_t> room = rooms.room_at(level, spot);
            if (room) add_once(end.rooms, *room);
        }
        // Past a tread in a room, there may be only the wall of that room or what is behind it.
        end.is_outside = !rooms.room_at(level, point);
    };
    const std::size_t top = treads.size() - 1;
    for (std::uint32_t level = 0; level < authored(world).levels.size(); ++level) {
        const double plane = plane_of(world, level);
        const double leeway = head_height + stair_shortfall;
        if (plane < treads[0].y - leeway || plane > treads[top].y + leeway) continue;
        const Floors floors(world, level, in_plan(solid.bounds));
        const auto off = [&](const Vec3& tread) {
            return std::min(std::abs(tread.y - floors.at(in_plan(tread))), std::abs(tread.y - plane));
        };
        const auto is_level_with_a_slab = [&](BodyId slab) {
            return std::abs(floors.top_of(slab) - treads[top].y) <= highest_step;
        };
        const bool has_the_foot = off(treads[0]) <= stair_shortfall;
        const bool has_the_head =
            off(treads[top]) <= stair_shortfall ||
            std::any_of(floors.slabs().begin(), floors.slabs().end(), is_level_with_a_slab);
        if (has_the_foot) add_end(level, 0, 1);
        if (has_the_head) add_end(level, top, top - 1);
        if (has_the_foot || has_the_head) continue;
        const auto nearest = std::min_element(treads.begin(), treads.end(),
                                              [&](const Vec3& a, const Vec3& b) { return off(a) < off(b); });
        const auto tread = static_cast<std::size_t>(nearest - treads.begin());
        if (off(*nearest) <= stair_shortfall) add_end(level, tread, tread - 1);
    }
}

}  // namespace

bool StairEnd::serves(const PlanPatch& patch) const {
    return std::any_of(step.begin(), step.end(), [&](const Vec2& point) {
        return meet(grown(patch.rect, reach), {point, point}) && patch.distance_to(point) <= reach;
    });
}

Passages::Passages(const WorldState& world, const RoomAccess& access, double radius)
    : of_room(access.rooms().all().size()),
      is_at_ground(levels_at_ground(world)),
      is_passed_over(levels_passed_over(world, access)),
      rooms_(access.rooms()) {
    constexpr std::size_t grain = 256;
    using Nesting = std::pair<std::size_t, RoomId>;
    const auto add_nesting = [&](std::size_t room, std::vector<Nesting>& found) {
        if (const std::optional<std::size_t> outer = rooms_.room_around(room))
            found.emplace_back(*outer, static_cast<RoomId>(room));
    };
    for (const auto& [outer, inner] : parallel_collect<Nesting>(of_room.size(), grain, add_nesting))
        of_room[outer].inner_rooms.push_back(inner);

    const std::span<const BodyId> ways = access.ways();
    doorways =
        parallel_collect<Doorway>(ways.size(), grain, [&](std::size_t way, std::vector<Doorway>& found) {
            if (role_of(world, ways[way]) != Role::opening) return;
            const Wall& wall = wall_of(world, parent_of(world, ways[way]));
            if (glm::distance(wall.start, wall.end) >= tolerances::wall_joint)
                found.push_back(doorway_of(world, rooms_, *this, ways[way], radius));
        });
    stair_ends =
        parallel_collect<StairEnd>(ways.size(), grain, [&](std::size_t way, std::vector<StairEnd>& found) {
            if (role_of(world, ways[way]) == Role::item)
                add_stair_ends(world, rooms_, ways[way], radius, found);
        });
    for (std::uint32_t index = 0; index < doorways.size(); ++index) {
        for (const RoomId room : doorways[index].rooms) of_room[room].doorways.push_back(index);
    }
    for (std::uint32_t index = 0; index < stair_ends.size(); ++index) {
        for (const RoomId room : stair_ends[index].rooms) of_room[room].stair_ends.push_back(index);
    }
}

std::vector<Ring> Passages::domain_of(RoomId room) const {
    // A room's own outline has a negative area.
    const Ring& outline = rooms_.all()[room].outline;
    std::vector<Ring> domain{Ring(outline.rbegin(), outline.rend())};
    for (const RoomId inner : of_room[room].inner_rooms) domain.push_back(rooms_.all()[inner].outline);
    for (const std::uint32_t doorway : of_room[room].doorways)
        domain.emplace_back(doorways[doorway].floor.begin(), doorways[doorway].floor.end());
    return domain;
}

}  // namespace plumb::routes
