#include "rules/routes/network.hpp"

#include <numeric>

#include "base/disjoint_sets.hpp"
#include "rules/routes/obstacles.hpp"
#include "rules/routes/thresholds.hpp"

namespace plumb::routes {

bool leads_out(const Doorway& doorway, const PlanPatch& patch) {
    return std::any_of(doorway.exits.begin(), doorway.exits.end(),
                       [&](const Line& exit) { return !patch.stretches_of(exit[0], exit[1]).empty(); });
}

RouteNetwork::RouteNetwork(const WorldState& checked, const RoomAccess& ways_in, double width)
    : world(checked),
      access(ways_in),
      radius(radius_of(width)),
      passages(checked, ways_in, radius),
      first_part_(passages.of_room.size() + 1),
      is_level_reached_(authored(checked).levels.size()) {
    parts_ = parallel_collect<Part>(
        passages.of_room.size(), 16,
        [&](std::size_t room, std::vector<Part>& found) { add_parts(static_cast<RoomId>(room), found); });
    for (const Part& part : parts_) ++first_part_[part.room + 1];
    std::partial_sum(first_part_.begin(), first_part_.end(), first_part_.begin());
    join_parts();

    for (Part& part : parts_) {
        part.group = groups_[part_node(part)];
        if (part.group == reached) is_level_reached_[access.rooms().all()[part.room].level] = true;
    }
    for (const Doorway& doorway : passages.doorways) {
        if (!doorway.rooms.empty() && is_reached(doorway))
            is_level_reached_[level_of(world, doorway.body)] = true;
    }
    for (std::size_t end = 0; end < passages.stair_ends.size(); ++end) {
        if (is_stair_reached(end)) is_level_reached_[passages.stair_ends[end].level] = true;
    }
}

bool RouteNetwork::is_reached(const Doorway& doorway) const {
    return !doorway.exits.empty() &&
           (doorway.is_at_ground || groups_[outside_node(level_of(world, doorway.body))] == reached);
}

void RouteNetwork::add_parts(RoomId room, std::vector<Part>& found) const {
    const std::uint32_t level = access.rooms().all()[room].level;
    if (passages.is_passed_over[level]) return;
    const std::vector<Ring> domain = passages.domain_of(room);
    Rect rect;
    for (const Ring& ring : domain) rect = merged(rect, rect_of(ring));
    const std::vector<Obstacle> obstacles = obstacles_in(world, access.rooms(), level, grown(rect, radius));
    for (PlanPatch& patch : free_patches(domain, figures_of(obstacles), radius))
        found.push_back({std::move(patch), room});
}

/// Both rooms have the whole doorway, so their parts are joined where they share a stretch of its threshold.
void RouteNetwork::add_links(const Doorway& doorway, std::vector<Link>& links) const {
    std::vector<std::pair<Interval, std::uint32_t>> on_it;
    for (const RoomId room : doorway.rooms) {
        for (const Part& part : parts_of(room)) {
            if (leads_out(doorway, part.patch))
                links.push_back({part_node(part), doorway.is_at_ground
                                                      ? reached
                                                      : outside_node(level_of(world, doorway.body))});
            for (const Interval& stretch :
                 part.patch.stretches_of(doorway.threshold[0], doorway.threshold[1])) {
                for (const auto& [other, node] : on_it) {
                    if (!common_part(stretch, other).empty()) links.push_back({part_node(part), node});
                }
                on_it.emplace_back(stretch, part_node(part));
            }
        }
    }
}

void RouteNetwork::add_stair_links(std::size_t end, std::vector<Link>& links) const {
    const StairEnd& own = passages.stair_ends[end];
    const std::uint32_t node = stair_node(end);
    if (end > 0 && passages.stair_ends[end - 1].stair == own.stair) links.push_back({node, node - 1});
    if (own.is_outside || passages.is_passed_over[own.level])
        links.push_back({node, outside_node(own.level)});
    for (const RoomId room : own.rooms) {
        for (const Part& part : parts_of(room)) {
            if (own.serves(part.patch)) links.push_back({node, part_node(part)});
        }
    }
}

void RouteNetwork::join_parts() {
    std::vector<Link> links = parallel_collect<Link>(
        passages.doorways.size(), 256,
        [&](std::size_t doorway, std::vector<Link>& found) { add_links(passages.doorways[doorway], found); });
    for (std::size_t end = 0; end < passages.stair_ends.size(); ++end) add_stair_links(end, links);
    for (std::uint32_t level = 0; level < is_level_reached_.size(); ++level) {
        if (passages.is_at_ground[level] || passages.is_passed_over[level])
            links.push_back({reached, outside_node(level)});
    }
    DisjointSets sets(stair_node(passages.stair_ends.size()) + parts_.size());
    for (const auto& [a, b] : links) sets.unite(a, b);
    groups_ = std::move(sets).names();
}

}  // namespace plumb::routes
