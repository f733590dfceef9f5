#include "rules/routes/network.hpp"

#include <numbers>
#include <numeric>

#include "base/disjoint_sets.hpp"
#include "rules/routes/obstacles.hpp"
#include "rules/routes/thresholds.hpp"

namespace plumb::routes {
namespace {

/// Whether patches among mitred obstacles are too small to be missed, and too far apart to add up.
bool are_mere_nooks(std::span<const PlanPatch> patches, double radius) {
    const double reach = radius * std::numbers::sqrt2;
    for (std::size_t index = 0; index < patches.size(); ++index) {
        // Steiner's formula, for the area of a convex figure once it is grown.
        const Ring hull = convex_hull(patches[index].rings[0]);
        double area = std::abs(signed_area(hull)) + std::numbers::pi * reach * reach;
        for (std::size_t corner = 0; corner < hull.size(); ++corner)
            area += reach * glm::distance(hull[corner], hull[(corner + 1) % hull.size()]);
        const auto is_near = [&](const PlanPatch& other) {
            return meet(grown(patches[index].rect, 2 * reach), other.rect);
        };
        const std::span<const PlanPatch> earlier = patches.first(index);
        if (area >= least_lost_floor || std::any_of(earlier.begin(), earlier.end(), is_near)) return false;
    }
    return true;
}

}  // namespace

bool leads_out(const Doorway& doorway, const PlanPatch& patch) {
    return std::any_of(doorway.exits.begin(), doorway.exits.end(),
                       [&](const Line& exit) { return !patch.stretches_of(exit[0], exit[1]).empty(); });
}

RouteNetwork::RouteNetwork(const WorldState& checked, const RoomAccess& ways_in, double width)
    : world(checked),
      access(ways_in),
      radius(radius_of(width)),
      passages(checked, ways_in, radius),
      outlines_(checked),
      first_part_(passages.of_room.size() + 1),
      is_level_reached_(authored(checked).levels.size()) {
    parts_ =
        parallel_collect<Part>(passages.of_room.size(), 16, [&](std::size_t room, std::vector<Part>& found) {
            add_parts(static_cast<RoomId>(room), true, found);
        });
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
    refine_lost_parts();
}

bool RouteNetwork::is_reached(const Doorway& doorway) const {
    return !doorway.exits.empty() &&
           (doorway.is_at_ground || groups_[outside_node(level_of(world, doorway.body))] == reached);
}

void RouteNetwork::add_parts(RoomId room, bool may_be_rough, std::vector<Part>& found) const {
    const std::uint32_t level = access.rooms().all()[room].level;
    if (passages.is_passed_over[level]) return;
    const std::vector<Ring> domain = passages.domain_of(room);
    Rect rect;
    for (const Ring& ring : domain) rect = merged(rect, rect_of(ring));
    const std::vector<Obstacle> obstacles = obstacles_in(level, grown(rect, radius));
    const std::vector<const Ring*> figures = figures_of(obstacles);
    // Most rooms are all of a piece even if everything in them is taken too large.
    std::vector<PlanPatch> rough;
    if (may_be_rough) rough = free_patches(domain, figures, radius, GrownCorners::mitred);
    if (!rough.empty()) {
        const auto is_smaller = [](const PlanPatch& a, const PlanPatch& b) {
            return signed_area(a.rings[0]) < signed_area(b.rings[0]);
        };
        std::iter_swap(rough.begin(), std::max_element(rough.begin(), rough.end(), is_smaller));
        if (has_every_way(room, rough[0]) && are_mere_nooks(std::span(rough).subspan(1), radius))
            return found.push_back({std::move(rough[0]), room, 0, true});
    }
    for (PlanPatch& patch : free_patches(domain, figures, radius)) found.push_back({std::move(patch), room});
}

/// Whether it has all of each of the room's thresholds that a person can use, each exit and each stair.
bool RouteNetwork::has_every_way(RoomId room, const PlanPatch& patch) const {
    const auto has_doorway = [&](std::uint32_t index) {
        const Doorway& doorway = passages.doorways[index];
        const auto& [from, to] = doorway.threshold;
        const double width = glm::distance(from, to);
        return total_length(patch.stretches_of(from, to)) * width >
                   std::max(width - 2 * radius - squeeze / 2, 0.0) &&
               (doorway.exits.empty() || leads_out(doorway, patch));
    };
    const Passages::OfRoom& own = passages.of_room[room];
    return std::all_of(own.doorways.begin(), own.doorways.end(), has_doorway) &&
           std::all_of(own.stair_ends.begin(), own.stair_ends.end(),
                       [&](std::uint32_t end) { return passages.stair_ends[end].serves(patch); });
}

/// Their floor will be measured, unless a whole storey is lost.
void RouteNetwork::refine_lost_parts() {
    parallel_for(parts_.size(), 64, [&](std::size_t begin, std::size_t end) {
        for (Part& part : std::span(parts_).subspan(begin, end - begin)) {
            if (!part.is_rough || part.group == reached ||
                !is_level_reached_[access.rooms().all()[part.room].level])
                continue;
            const Vec2 point = part.patch.inner_point();
            std::vector<Part> exact;
            add_parts(part.room, false, exact);
            for (Part& one : exact) {
                if (one.patch.holds(point)) part = {std::move(one.patch), part.room, part.group};
            }
        }
    });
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
