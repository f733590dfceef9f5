#include <fmt/format.h>

#include "base/words.hpp"
#include "rules/analyses/evidence.hpp"
#include "rules/routes/bottleneck.hpp"
#include "rules/routes/obstacles.hpp"
#include "rules/routes/thresholds.hpp"
#include "scene/names.hpp"
#include "world/queries/building.hpp"

namespace plumb {
namespace routes {
namespace {

/// The floor of one furnished room that belongs to one group.
struct LostFloor {
    RoomId room = 0;
    std::uint32_t group = 0;
    std::vector<Ring> outline;
    double area = 0;
    Vec2 point{0};  ///< On it.
    Ref furniture;
    bool is_all_of_it = false;
};

/// What one finding is about.
struct CutOff {
    std::uint32_t level = 0;
    bool is_a_storey = false;
    std::vector<const LostFloor*> floors;
    std::vector<const Part*> parts;  ///< In furnished rooms or not.
};

/// Whether a piece of a room is no gap behind something, and no bare top of a raised slab.
bool is_of_use(const RouteNetwork& network, const Room& room, std::span<const PlanPatch* const> patches,
               const Vec2& point) {
    const WorldState& world = network.world;
    Rect rect;
    for (const PlanPatch* patch : patches) rect = merged(rect, grown(patch->rect, network.radius));
    const Floors floors(world, room.level, rect);
    const double floor = floors.at(point);
    const auto stands_elsewhere = [&](BodyId body) {
        return !is_loose_furniture(world, body) ||
               std::abs(floors.at(in_plan(middle_of(body_bounds(world, body)))) - floor) > highest_step;
    };
    if (floor > floors.heights().low + highest_step &&
        for_bodies_near(world, at_heights(rect, floor, floor + highest_step), stands_elsewhere))
        return false;

    std::vector<Ring> domain;
    for (const PlanPatch* patch : patches)
        domain.insert(domain.end(), patch->rings.begin(), patch->rings.end());
    const double radius = radius_of(least_useful_width);
    const std::vector<Obstacle> obstacles = network.obstacles_in(room.level, grown(rect, radius));
    return !free_patches(domain, figures_of(obstacles), radius).empty();
}

void add_lost_floors(const RouteNetwork& network, RoomId index, std::vector<LostFloor>& lost) {
    const Room& room = network.access.rooms().all()[index];
    std::map<std::uint32_t, std::vector<const PlanPatch*>> by_group;
    bool is_partly_reached = false;
    for (const Part& part : network.parts_of(index)) {
        if (part.group != RouteNetwork::reached)
            by_group[part.group].push_back(&part.patch);
        else
            is_partly_reached |= encloses(room.outline, part.patch.inner_point());
    }
    // A room with no way in at all is `sealed-room`'s.
    const std::optional<Ref> furniture = by_group.empty() || !network.access.is_entered(index)
                                             ? std::nullopt
                                             : network.access.furniture_in(index);
    if (!furniture) return;
    if (!network.is_level_reached(room.level)) {
        const std::span<const Part> parts = network.parts_of(index);
        const Part& part = *std::max_element(parts.begin(), parts.end(), [](const Part& a, const Part& b) {
            return signed_area(a.patch.rings[0]) < signed_area(b.patch.rings[0]);
        });
        if (room.area >= least_lost_floor)
            lost.push_back({index,
                            part.group,
                            {room.outline},
                            room.area,
                            PlanPatch{{room.outline}, rect_of(room.outline)}.inner_point(),
                            *furniture});
        return;
    }
    const std::size_t first = lost.size();
    for (const auto& entry : by_group) {
        const std::uint32_t group = entry.first;
        const std::vector<const PlanPatch*>& patches = entry.second;
        LostFloor floor{index, group,   covered_from(patches, network.radius, room.outline),
                        0,     Vec2(0), *furniture};
        const auto size = [](const PlanPatch* patch) { return signed_area(patch->rings[0]); };
        floor.point =
            (*std::max_element(patches.begin(), patches.end(), [&](const PlanPatch* a, const PlanPatch* b) {
                return size(a) < size(b);
            }))->inner_point();
        for (const Ring& ring : floor.outline) floor.area += signed_area(ring);
        if (floor.area < least_lost_floor) continue;
        const auto has_the_door = [&](std::uint32_t doorway) {
            const Quad& way = network.passages.doorways[doorway].floor;
            return std::any_of(patches.begin(), patches.end(), [&](const PlanPatch* patch) {
                return patch->distance_to((way[0] + way[2]) / 2.0) <= doorway_reach + network.radius;
            });
        };
        const std::vector<std::uint32_t>& doorways = network.passages.of_room[index].doorways;
        if (std::any_of(doorways.begin(), doorways.end(), has_the_door) ||
            is_of_use(network, room, patches, floor.point))
            lost.push_back(std::move(floor));
    }
    if (lost.size() == first + 1) lost.back().is_all_of_it = !is_partly_reached;
}

/// A storey is left out if it is cut off only because some floor below or above it is.
std::vector<CutOff> cut_offs_of(const RouteNetwork& network, std::span<const LostFloor> lost) {
    const std::vector<Room>& rooms = network.access.rooms().all();
    const auto key_of = [&](RoomId room, std::uint32_t group) {
        const std::uint32_t level = rooms[room].level;
        return std::pair(level, network.is_level_reached(level) ? group : RouteNetwork::reached);
    };
    std::set<std::uint32_t> told;
    for (const LostFloor& floor : lost) {
        if (network.is_level_reached(rooms[floor.room].level)) told.insert(floor.group);
    }
    std::map<std::pair<std::uint32_t, std::uint32_t>, CutOff> by_key;
    for (const LostFloor& floor : lost) {
        const std::uint32_t level = rooms[floor.room].level;
        if (!network.is_level_reached(level) && told.contains(floor.group)) continue;
        by_key.try_emplace(key_of(floor.room, floor.group), CutOff{level, !network.is_level_reached(level)})
            .first->second.floors.push_back(&floor);
    }
    for (const Part& part : network.parts()) {
        if (part.group == RouteNetwork::reached) continue;
        if (const auto entry = by_key.find(key_of(part.room, part.group)); entry != by_key.end())
            entry->second.parts.push_back(&part);
    }
    std::vector<CutOff> all;
    all.reserve(by_key.size());
    for (auto& [key, cut_off] : by_key) all.push_back(std::move(cut_off));
    return all;
}

/// The door, opening or stair with the lowest id among those of its rooms.
Ref first_way_of(const RouteNetwork& network, const CutOff& cut_off) {
    std::optional<Ref> first;
    const auto consider = [&](BodyId body) {
        if (level_of(network.world, body) == cut_off.level &&
            (!first || has_lower_id(network.world, {body}, *first)))
            first = Ref{body};
    };
    for (const LostFloor* floor : cut_off.floors) {
        const Passages::OfRoom& own = network.passages.of_room[floor->room];
        for (const std::uint32_t doorway : own.doorways) consider(network.passages.doorways[doorway].body);
        for (const std::uint32_t end : own.stair_ends) consider(network.passages.stair_ends[end].stair);
    }
    return first.value_or(cut_off.floors[0]->furniture);
}

/// "Study (9.4 m²)", or "3.1 m² of the room with Bed (bed) in it".
std::string name_of_place(const CheckContext& context, const RouteNetwork& network, const CutOff& cut_off,
                          const LostFloor& largest, double area) {
    const Level& level = authored(context.world).levels[cut_off.level];
    if (cut_off.is_a_storey)
        return fmt::format("the {:.1f} m² of furnished rooms on {}", area, label_of(level));
    std::string name = network.access.name_at(cut_off.level, largest.point);
    if (name.empty()) name = fmt::format("the room with {} in it", context.label(largest.furniture));
    if (cut_off.floors.size() > 1)
        return fmt::format("{:.1f} m² of {} and {}", area, name,
                           counted(cut_off.floors.size() - 1, "other room"));
    return largest.is_all_of_it ? fmt::format("{} ({:.1f} m²)", name, area)
                                : fmt::format("{:.1f} m² of {}", area, name);
}

std::string cause_of(const CheckContext& context, const Bottleneck& found, double width) {
    const std::string subject = context.label({found.subject});
    const std::string needed = spoken_length(context.settings.route_width);
    const std::string remedy = found.move ? fmt::format("move {} {}", found.other == no_body ? "it" : subject,
                                                        spoken_length(glm::length(*found.move)))
                                          : "make a way " + needed + " wide";
    if (width == 0) return fmt::format("{} shuts it off; {}", subject, remedy);
    if (role_of(context.world, found.subject) == Role::opening)
        return fmt::format("{} is only {} wide; make it {}", subject, spoken_length(width), needed);
    if (found.other == no_body)
        return fmt::format("{} leaves only {}; {}", subject, spoken_length(width), remedy);
    return fmt::format("{} and {} leave only {}; {}", subject, context.label({found.other}),
                       spoken_length(width), remedy);
}

std::string_view missing_way_of(const RouteNetwork& network, const CutOff& cut_off) {
    if (!cut_off.is_a_storey) return "no way leads there from the outside; add a door, or clear a way";
    if (network.passages.is_at_ground[cut_off.level]) return "no door leads to the outside; add one";
    const std::vector<StairEnd>& ends = network.passages.stair_ends;
    return std::any_of(ends.begin(), ends.end(),
                       [&](const StairEnd& end) { return end.level == cut_off.level; })
               ? "its stair cannot be reached; lead it to the floor below, and clear a way to its foot"
               : "no stair leads there; add one";
}

std::optional<Finding> finding_of(const CheckContext& context, const RouteNetwork& network,
                                  const CutOff& cut_off) {
    const WorldState& world = context.world;
    if (!context.wants_level(cut_off.level)) return std::nullopt;
    std::optional<Bottleneck> found;
    if (!cut_off.is_a_storey) found = bottleneck_before(network, cut_off.parts, context.tolerance);
    std::vector<Ref> refs{found ? Ref{found->subject} : first_way_of(network, cut_off)};
    if (found && found->other != no_body) refs.push_back({found->other});
    std::optional<Finding> finding = context.begin(Rule::no_route, refs);
    if (!finding) return std::nullopt;

    const LostFloor* largest = cut_off.floors[0];
    double area = 0;
    Rect rect;
    for (const LostFloor* floor : cut_off.floors) {
        area += floor->area;
        if (floor->area > largest->area) largest = floor;
        for (const Ring& ring : floor->outline)
            rect = merged(rect, rect_of(finding->outline.emplace_back(ring)));
    }
    const double floor = Floors(world, cut_off.level, {largest->point, largest->point}).at(largest->point);
    finding->level = authored(world).levels[cut_off.level].id;
    finding->area = area;
    finding->point = at_height(largest->point, floor);
    if (found) {
        const auto& [from, to] = found->gap;
        finding->distance = glm::distance(from, to);
        finding->point = at_height((from + to) / 2.0, floor + tolerances::highest_threshold);
        if (from != to)
            finding->narrows = {at_height(from, finding->point->y), at_height(to, finding->point->y)};
        if (refs.size() > 1) finding->other = id_of(world, refs[1]);
        finding->move = found->move;
        set_moved(world, {refs.data(), 1}, *finding);
        extend(rect, from);
        extend(rect, to);
    }
    finding->region = at_heights(rect, floor, floor + tolerances::doorway_height);
    finding->message =
        fmt::format("No one can get to {}: {}", name_of_place(context, network, cut_off, *largest, area),
                    found ? cause_of(context, *found, finding->distance.value_or(0))
                          : std::string(missing_way_of(network, cut_off)));
    return finding;
}

}  // namespace
}  // namespace routes

void check_no_route(CheckContext& context) {
    const auto& access = context.shared<RoomAccess>();
    if (access.rooms().all().empty()) return;
    const routes::RouteNetwork network(context.world, access, context.settings.route_width);
    const auto lost = parallel_collect<routes::LostFloor>(
        access.rooms().all().size(), 16, [&](std::size_t room, std::vector<routes::LostFloor>& found) {
            routes::add_lost_floors(network, static_cast<routes::RoomId>(room), found);
        });
    const std::vector<routes::CutOff> cut_offs = routes::cut_offs_of(network, lost);
    context.add(parallel_collect<Finding>(cut_offs.size(), 1, [&](std::size_t index, Findings& findings) {
        if (std::optional<Finding> finding = routes::finding_of(context, network, cut_offs[index]))
            findings.push_back(std::move(*finding));
    }));
}

}  // namespace plumb
