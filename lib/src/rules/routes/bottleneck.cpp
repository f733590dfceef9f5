#include "rules/routes/bottleneck.hpp"

#include "rules/routes/obstacles.hpp"
#include "rules/routes/thresholds.hpp"
#include "solids/overlap.hpp"
#include "world/queries/building.hpp"

namespace plumb::routes {
namespace {

/// Metres. Widths and moves are searched for to within this.
constexpr double search_step = 0.005;

double length_of(const Line& line) {
    return glm::distance(line[0], line[1]);
}

double distance_to_any(std::span<const PlanPatch> patches, const Vec2& point) {
    double least = infinity;
    for (const PlanPatch& patch : patches) least = std::min(least, patch.distance_to(point));
    return least;
}

/// A change to try: one body, with what it carries, is moved or, without a move, taken away.
struct Change {
    BodyId body = no_body;
    std::optional<Vec2> move;
};

/// The rooms round some lost floor as one plan, in which other widths and other places of things are tried.
class Surroundings {
public:
    Surroundings(const RouteNetwork& network, std::span<const Part* const> lost, const Rect& window)
        : network_(network),
          world_(network.world),
          level_(network.access.rooms().all()[lost[0]->room].level) {
        for (const Part* part : lost) sources_.push_back(part->patch.inner_point());
        const Rooms& rooms = network.access.rooms();
        Rect rect;
        for (const std::size_t room : rooms.rooms_near(level_, window)) {
            for (Ring& ring : network.passages.domain_of(static_cast<RoomId>(room))) {
                rect = merged(rect, rect_of(ring));
                domain_.push_back(std::move(ring));
            }
            for (const Part& part : network.parts_of(room)) {
                if (part.group == RouteNetwork::reached) targets_.push_back(part.patch.inner_point());
            }
            for (const std::uint32_t doorway : network.passages.of_room[room].doorways)
                doorways_.push_back(&network.passages.doorways[doorway]);
            for (const std::uint32_t end : network.passages.of_room[room].stair_ends) {
                if (network.is_stair_reached(end)) stair_ends_.push_back(&network.passages.stair_ends[end]);
            }
        }
        obstacles_ = network.obstacles_in(level_, grown(rect, network.radius));
    }

    /// At the narrowest point of the widest way in, which is found by halving the person.
    [[nodiscard]] std::optional<Bottleneck> narrowest_gap() const {
        Interval radii{search_step, network_.radius};
        if (!survey(radii.low).is_open) return std::nullopt;
        while (radii.length() > search_step) {
            const double middle = (radii.low + radii.high) / 2;
            (survey(middle).is_open ? radii.low : radii.high) = middle;
        }
        // Of the gaps of about that width, it is the one between the two sides.
        const Sides sides = survey(radii.high);
        const Interval widths{2 * radii.low * 0.97 - search_step, 2 * radii.high + search_step};
        const std::vector<const Obstacle*> near = bordering(sides.lost, radii.high + widths.high);
        std::optional<Bottleneck> best;
        double least = infinity;
        for (std::size_t a = 0; a < near.size(); ++a) {
            for (std::size_t b = 0; b < a; ++b) {
                if (!meet(grown(near[a]->rect, widths.high), near[b]->rect)) continue;
                const Line gap = gap_between(near[a]->figure, near[b]->figure);
                if (length_of(gap) < std::max(widths.low, search_step) || length_of(gap) > widths.high)
                    continue;
                const Vec2 middle = (gap[0] + gap[1]) / 2.0;
                const double off = distance_to_any(sides.lost, middle) + distance_to_reached(sides, middle);
                const Bottleneck found = bottleneck_at(near[a]->body, near[b]->body, gap);
                const bool wins_a_tie =
                    best && off < least + tolerances::slab_edge && comes_first(found, *best);
                if (off >= least - tolerances::slab_edge && !wins_a_tie) continue;
                least = off;
                best = found;
            }
        }
        return best;
    }

    /// The one thing without which there would be a way: furniture, rather than what is built in.
    [[nodiscard]] std::optional<Bottleneck> sole_blocker() const {
        const Sides sides = survey(network_.radius);
        for (const BodyId body : bodies_between(sides)) {
            if (!survey(network_.radius, {body}).is_open) continue;
            const Vec2 point = point_between(sides, body);
            return Bottleneck{body, no_body, {point, point}};
        }
        return std::nullopt;
    }

    /// Gives it the shortest move that was found for what is at the gap, or else for any one other item.
    void add_move(Bottleneck& found, double tolerance) const {
        const Sides sides = survey(network_.radius);
        const std::size_t before = count_unreached(sides);
        const auto try_body = [&](BodyId body) {
            if (body == no_body || !is_loose_furniture(world_, body) ||
                !survey(network_.radius, {body}).is_open)
                return;
            const double most = found.move ? glm::length(*found.move) : longest_move;
            const std::optional<Vec2> move = move_of(body, found.gap, most, before, tolerance);
            if (!move) return;
            if (body != found.subject) found.other = std::exchange(found.subject, body);
            found.move = at_height(*move, 0);
        };
        for (const BodyId body : std::array{found.subject, found.other}) try_body(body);
        for (const BodyId body : bodies_between(sides)) {
            if (found.move) return;
            if (body == found.subject || body == found.other) continue;
            try_body(body);
        }
    }

private:
    /// The patches in which a person's centre can be.
    struct Sides {
        std::vector<PlanPatch> lost;
        std::vector<PlanPatch> reached;
        std::vector<PlanPatch> others;
        bool is_open = false;  ///< Whether some of the lost floor is reached.
    };

    [[nodiscard]] BodyId carrier_of(BodyId body) const {
        while (role_of(world_, body) == Role::item && parent_of(world_, body) != no_body &&
               role_of(world_, parent_of(world_, body)) == Role::item)
            body = parent_of(world_, body);
        return body;
    }

    [[nodiscard]] Sides survey(double radius, const Change& change = {}) const {
        std::vector<const Ring*> figures;
        std::vector<Ring> shifted;
        for (const Obstacle& obstacle : obstacles_) {
            if (change.body == no_body || carrier_of(obstacle.body) != change.body) {
                figures.push_back(&obstacle.figure);
            } else if (change.move) {
                for (Vec2& corner : shifted.emplace_back(obstacle.figure)) corner += *change.move;
            }
        }
        for (const Ring& figure : shifted) figures.push_back(&figure);
        Sides sides;
        for (PlanPatch& patch : free_patches(domain_, figures, radius)) {
            const auto is_in_it = [&](const Vec2& point) { return patch.holds(point); };
            const bool is_lost = std::any_of(sources_.begin(), sources_.end(), is_in_it);
            const bool is_reached =
                std::any_of(targets_.begin(), targets_.end(), is_in_it) ||
                std::any_of(doorways_.begin(), doorways_.end(),
                            [&](const Doorway* doorway) {
                                return network_.is_reached(*doorway) && leads_out(*doorway, patch);
                            }) ||
                std::any_of(stair_ends_.begin(), stair_ends_.end(),
                            [&](const StairEnd* end) { return end->serves(patch); });
            sides.is_open |= is_lost && is_reached;
            (is_reached ? sides.reached : is_lost ? sides.lost : sides.others).push_back(std::move(patch));
        }
        return sides;
    }

    /// To the nearest place that a person gets to.
    [[nodiscard]] double distance_to_reached(const Sides& sides, const Vec2& point) const {
        double least = distance_to_any(sides.reached, point);
        for (const Doorway* doorway : doorways_) {
            if (!network_.is_reached(*doorway)) continue;
            for (const Line& exit : doorway->exits)
                least = std::min(least, glm::distance(point, nearest_on_segment(point, exit[0], exit[1])));
        }
        for (const StairEnd* end : stair_ends_) least = std::min(least, glm::distance(point, end->step[0]));
        return least;
    }

    /// Those within `reach` of the patches' rectangles.
    [[nodiscard]] std::vector<const Obstacle*> bordering(std::span<const PlanPatch> patches,
                                                         double reach) const {
        std::vector<const Obstacle*> near;
        for (const Obstacle& obstacle : obstacles_) {
            const auto is_near = [&](const PlanPatch& patch) {
                return meet(grown(patch.rect, reach), obstacle.rect);
            };
            if (std::any_of(patches.begin(), patches.end(), is_near)) near.push_back(&obstacle);
        }
        return near;
    }

    /// Which is rather to be changed: furniture, then what is built in, and last of all walls and floors.
    [[nodiscard]] bool is_blamed_before(BodyId a, BodyId b) const {
        const auto rank = [&](BodyId body) {
            if (role_of(world_, body) != Role::item) return role_of(world_, body) == Role::opening ? 2 : 3;
            return is_loose_furniture(world_, body) ? 0 : 1;
        };
        return rank(a) != rank(b) ? rank(a) < rank(b) : has_lower_id(world_, {a}, {b});
    }
    [[nodiscard]] bool comes_first(const Bottleneck& a, const Bottleneck& b) const {
        if (a.subject != b.subject) return is_blamed_before(a.subject, b.subject);
        return a.other != b.other && b.other != no_body &&
               (a.other == no_body || is_blamed_before(a.other, b.other));
    }

    /// What lies round the lost floor, in the order of blame.
    [[nodiscard]] std::vector<BodyId> bodies_between(const Sides& sides) const {
        std::vector<BodyId> bodies;
        for (const Obstacle* obstacle : bordering(sides.lost, 2 * network_.radius))
            bodies.push_back(carrier_of(obstacle->body));
        std::sort(bodies.begin(), bodies.end(),
                  [&](BodyId a, BodyId b) { return a != b && is_blamed_before(a, b); });
        bodies.erase(std::unique(bodies.begin(), bodies.end()), bodies.end());
        return bodies;
    }

    /// On a body, where it is nearest to both sides.
    [[nodiscard]] Vec2 point_between(const Sides& sides, BodyId body) const {
        Vec2 best = sources_[0];
        double least = infinity;
        for (const Obstacle& obstacle : obstacles_) {
            if (carrier_of(obstacle.body) != body) continue;
            Ring points{(obstacle.rect.min + obstacle.rect.max) / 2.0};
            for (const Doorway* doorway : doorways_)
                points.push_back(
                    nearest_on_ring((doorway->threshold[0] + doorway->threshold[1]) / 2.0, obstacle.figure));
            for (const Vec2& point : points) {
                const double off = distance_to_any(sides.lost, point) + distance_to_reached(sides, point);
                if (off < least - search_step) std::tie(least, best) = std::pair(off, point);
            }
        }
        return best;
    }

    /// A gap between the two jambs of a doorway is the doorway's own fault.
    [[nodiscard]] Bottleneck bottleneck_at(BodyId a, BodyId b, const Line& gap) const {
        a = carrier_of(a);
        b = carrier_of(b);
        if (a != b) return is_blamed_before(a, b) ? Bottleneck{a, b, gap} : Bottleneck{b, a, gap};
        for (const Doorway* doorway : doorways_) {
            if (parent_of(world_, doorway->body) == a && encloses(doorway->floor, (gap[0] + gap[1]) / 2.0))
                return {doorway->body, no_body, gap};
        }
        return {a, no_body, gap};
    }

    /// The patches that are large enough to be missed.
    [[nodiscard]] std::size_t count_unreached(const Sides& sides) const {
        const auto is_large = [&](const PlanPatch& patch) {
            const Vec2 size = patch.rect.max - patch.rect.min + 2 * network_.radius;
            return size.x * size.y >= least_lost_floor;
        };
        return static_cast<std::size_t>(std::count_if(sides.lost.begin(), sides.lost.end(), is_large) +
                                        std::count_if(sides.others.begin(), sides.others.end(), is_large));
    }

    /// Whether an item can be pushed there: into nothing new, within its room, and on the same floor.
    [[nodiscard]] bool has_room_for(BodyId body, const Vec2& move, double tolerance) const {
        const Solid here = solid_of(world_, {body});
        const Solid there = moved(here, at_height(move, 0));
        const Vec2 from = in_plan(middle_of(here.bounds));
        const Rooms& rooms = network_.access.rooms();
        const Floors floors(world_, level_, in_plan(merged(here.bounds, there.bounds)));
        if (rooms.room_at(level_, from) != rooms.room_at(level_, from + move) ||
            floors.slab_at(from) != floors.slab_at(from + move))
            return false;
        const auto runs_into = [&](const Solid& other) {
            return overlaps(there, other, tolerance) && !overlaps(here, other, tolerance);
        };
        for (const Doorway* doorway : doorways_) {
            if (kind_of(world_, doorway->body) != Kind::door) continue;
            const PrismSet sweep(door_sweep(world_, doorway->body));
            if (runs_into(door_space(world_, doorway->body, 0)) ||
                (!sweep.prisms().empty() && runs_into(prism_solid(sweep))))
                return false;
        }
        return for_things_near(world_, there.bounds, [&](const Ref& ref) {
            if (carrier_of(ref.body) == body ||
                (role_of(world_, ref.body) == Role::item && !item_of(world_, ref.body).collides))
                return true;
            const Solid other = solid_of(world_, ref);
            // It may slide along a wall that it is in already, but no deeper into it.
            const std::optional<Overlap> after = overlap_of(there, other, tolerance);
            return !after || after->depth <= overlap_of(here, other, tolerance).value_or(Overlap()).depth +
                                                 tolerances::same_pose;
        });
    }

    /// Across the gap, or along one of the item's own sides.
    [[nodiscard]] std::optional<Vec2> move_of(BodyId body, const Line& gap, double most,
                                              std::size_t unreached, double tolerance) const {
        const Vec2 side = in_plan(solid_of(world_, {body}).frame.axes[0]);
        Ring ways;
        for (const Vec2& axis : {side, front_of(side), gap[1] - gap[0]}) {
            if (glm::length(axis) < tolerances::slab_edge) continue;
            const Vec2 way = glm::normalize(axis);
            if (std::none_of(ways.begin(), ways.end(),
                             [&](const Vec2& known) { return glm::dot(known, way) > 0.999; }))
                ways.insert(ways.end(), {way, -way});
        }
        std::optional<Vec2> best;
        for (const Vec2& way : ways) {
            const auto opens_it = [&](double length) {
                const Sides sides = survey(network_.radius, {body, way * length});
                return sides.is_open && count_unreached(sides) < unreached;
            };
            constexpr double stride = 0.1;
            Interval edge{0, std::min(stride, most)};
            bool opens = opens_it(edge.high);
            while (!opens && edge.high < most && has_room_for(body, way * edge.high, tolerance)) {
                edge = {edge.high, std::min(edge.high + stride, most)};
                opens = opens_it(edge.high);
            }
            if (!opens) continue;
            while (edge.length() > search_step) {
                const double middle = (edge.low + edge.high) / 2;
                (opens_it(middle) ? edge.high : edge.low) = middle;
            }
            // Whole centimetres, with one to spare, if there is room for that.
            const double rounded = std::ceil(edge.high * 100 + 0.5) / 100;
            for (const double length : {rounded, edge.high}) {
                if (length >= most || !has_room_for(body, way * length, tolerance) || !opens_it(length))
                    continue;
                most = length;
                best = way * length;
                break;
            }
        }
        return best;
    }

    const RouteNetwork& network_;
    const WorldState& world_;
    std::uint32_t level_;
    std::vector<Ring> domain_;
    std::vector<Obstacle> obstacles_;
    Ring sources_;  ///< A point in each lost part,
    Ring targets_;  ///< and in each that is reached.
    std::vector<const Doorway*> doorways_;
    std::vector<const StairEnd*> stair_ends_;  ///< Those that are reached.
};

}  // namespace

std::optional<Bottleneck> bottleneck_before(const RouteNetwork& network, std::span<const Part* const> lost,
                                            double tolerance) {
    Rect rect;
    for (const Part* part : lost) rect = merged(rect, part->patch.rect);
    // Metres. The next rooms nearly always show it; a long, narrow corridor takes more.
    for (const double reach : {1.0, 12.0}) {
        const Surroundings around(network, lost, grown(rect, reach));
        std::optional<Bottleneck> found = around.narrowest_gap();
        if (!found) found = around.sole_blocker();
        if (!found) continue;
        around.add_move(*found, tolerance);
        return found;
    }
    return std::nullopt;
}

}  // namespace plumb::routes
