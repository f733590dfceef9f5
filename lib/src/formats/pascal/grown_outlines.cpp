#include "formats/pascal/grown_outlines.hpp"

#include "base/parallel.hpp"
#include "geometry/outline.hpp"
#include "geometry/tolerances.hpp"
#include "index/box_tree.hpp"
#include "scene/pose.hpp"
#include "scene/validate.hpp"

namespace plumb::pascal {
namespace {

/// The editor's distances, in metres.
constexpr double wall_band = 0.06;         // Past a wall's face, within which an edge belongs to the wall.
constexpr double floor_band = 0.05;        // Within which two floors' edges butt, wall or no wall.
constexpr double shortest_stretch = 0.05;  // An edge is not cut finer.
constexpr double equally_near =
    0.02;                             // Of two walls this near each other, the one that runs along more wins.
constexpr double longest_mitre = 10;  // Times the larger of the two moves.
constexpr int curve_steps = 32;
constexpr std::uint32_t no_wall = 0xffffffff;

/// A piece of a wall's centre line, or an edge of a floor with the floor to its front.
struct Line {
    Vec2 from, to;
    std::uint32_t owner;
    bool is_wall;
    double reach;  ///< How far from an edge it can matter.
};

/// A line as seen from an edge: x along the edge, y out of the floor.
struct Beside {
    const Line* line;
    Vec2 from, to;

    [[nodiscard]] bool is_within(double band) const {
        return std::max(std::abs(from.y), std::abs(to.y)) <= band;
    }
    [[nodiscard]] Interval part_of(const Interval& stretch) const {
        return common_part(stretch, {std::min(from.x, to.x), std::max(from.x, to.x)});
    }
    [[nodiscard]] double out_at_middle(const Interval& part) const {
        return from.y + (to.y - from.y) * ((part.low + part.high) / 2 - from.x) / (to.x - from.x);
    }
};

/// What runs along a stretch: for how long, and how far out on average.
struct Company {
    double length = 0;
    double moment = 0;
    double highest = -infinity;

    [[nodiscard]] double out() const { return moment / length; }
};

struct Stretch {
    enum class Target : std::uint8_t { stays, outer_face, seam, seam_over_lower, seam_under_higher };

    Interval along;
    double move = 0;
    Target target = Target::stays;
    std::uint32_t wall = no_wall;
};

class OutlineGrower {
public:
    OutlineGrower(std::span<const Slab* const> floors, std::span<const Wall* const> walls)
        : floors_(floors), walls_(walls) {
        for (std::uint32_t wall = 0; wall < walls.size(); ++wall) {
            const CentreLine centre = centre_line_of(*walls[wall]);
            const Ring points = centre.polyline(centre.is_curved() ? curve_steps : 1);
            for (std::size_t i = 1; i < points.size(); ++i)
                lines_.push_back(
                    {points[i - 1], points[i], wall, true, walls[wall]->thickness / 2 + wall_band});
        }
        for (std::uint32_t floor = 0; floor < floors.size(); ++floor) {
            Ring& ring = rings_.emplace_back(without_spikes(floors[floor]->polygon));
            if (signed_area(ring) < 0) std::reverse(ring.begin(), ring.end());
            // With no wall and no other floor nothing moves, and a very fine outline is spared the search.
            for (std::size_t i = 0; i < ring.size() && floors.size() > 1; ++i)
                lines_.push_back({ring[i], ring[(i + 1) % ring.size()], floor, false, 0});
        }
        tree_ = BoxTree(lines_.size(), [&](BoxTree::Id id) {
            const Line& line = lines_[id];
            return at_heights(
                grown(Rect{glm::min(line.from, line.to), glm::max(line.from, line.to)}, line.reach), 0, 0);
        });
    }

    [[nodiscard]] Polygon grow(std::uint32_t floor) const {
        const Ring& ring = rings_[floor];
        std::vector<std::vector<Stretch>> edges;
        bool moves = false;
        for (std::size_t i = 0; i < ring.size(); ++i) {
            edges.push_back(stretches_of(floor, ring[i], ring[(i + 1) % ring.size()]));
            for (const Stretch& stretch : edges.back()) moves = moves || stretch.move != 0;
        }
        if (!moves) return floors_[floor]->polygon;
        Ring grown = without_spikes(moved_ring(ring, edges));
        if (!fault_in_polygon(grown, "")) return grown;
        // Moves that differ across a short edge can make the outline cross itself, which is no fault of the
        // author's.
        std::vector<Ring> parts = outline_less_holes(grown, {});
        const auto main = std::max_element(parts.begin(), parts.end(), [](const Ring& a, const Ring& b) {
            return signed_area(a) < signed_area(b);
        });
        return main == parts.end() || fault_in_polygon(*main, "") ? floors_[floor]->polygon : *main;
    }

private:
    /// The walls along an edge, and the edges of other floors that face it from as far off as across those
    /// walls.
    [[nodiscard]] std::vector<Beside> lines_beside(std::uint32_t floor, const Vec2& from, const Vec2& to,
                                                   double& floor_reach) const {
        const Vec2 heading = glm::normalize(to - from);
        const auto seen = [&](const Vec2& point) {
            return Vec2(glm::dot(point - from, heading), cross(point - from, heading));
        };
        std::vector<Beside> found;
        for (double searched = 0; searched < floor_reach;) {
            constexpr double usual_reach = 0.6;
            searched = std::max(floor_reach, usual_reach);
            found.clear();
            tree_.query(
                at_heights(grown(Rect{glm::min(from, to), glm::max(from, to)}, searched), -1, 1),
                [&](BoxTree::Id id) {
                    const Line& line = lines_[id];
                    if (!line.is_wall && (line.owner == floor ||
                                          glm::dot(glm::normalize(line.to - line.from), heading) >= -0.5))
                        return true;
                    const Beside beside{&line, seen(line.from), seen(line.to)};
                    if (!beside.is_within(line.is_wall ? line.reach : searched) ||
                        beside.part_of({0, glm::distance(from, to)}).length() <= 0)
                        return true;
                    floor_reach = std::max(floor_reach, 2 * line.reach);
                    found.push_back(beside);
                    return true;
                });
        }
        std::sort(found.begin(), found.end(),
                  [](const Beside& a, const Beside& b) { return a.line < b.line; });
        return found;
    }

    [[nodiscard]] std::vector<Stretch> stretches_of(std::uint32_t floor, const Vec2& from,
                                                    const Vec2& to) const {
        const double length = glm::distance(from, to);
        double floor_reach = floor_band;
        const std::vector<Beside> beside = lines_beside(floor, from, to, floor_reach);
        std::vector<double> cuts;
        for (const Beside& one : beside) {
            const Interval part = one.part_of({0, length});
            if (one.is_within(floor_reach)) cuts.insert(cuts.end(), {part.low, part.high});
        }
        std::sort(cuts.begin(), cuts.end());

        std::vector<Stretch> stretches;
        const auto add = [&](const Interval& along) {
            Stretch stretch = classify(floor, along, beside);
            for (; !stretches.empty() && stretches.back().target == stretch.target &&
                   stretches.back().wall == stretch.wall;
                 stretches.pop_back()) {
                stretch = classify(floor, {stretches.back().along.low, along.high}, beside);
            }
            stretches.push_back(stretch);
        };
        double start = 0;
        for (const double cut : cuts) {
            if (cut - start >= shortest_stretch && length - cut >= shortest_stretch)
                add({std::exchange(start, cut), cut});
        }
        add({start, length});
        return stretches;
    }

    /// Sums the lines of which `counts(line, out)` holds.
    template <class Counts>
    [[nodiscard]] Company company_along(const Interval& along, std::span<const Beside> beside,
                                        const Counts& counts) const {
        Company company;
        for (const Beside& one : beside) {
            const Interval part = one.part_of(along);
            if (part.length() <= 0 || !counts(one, one.out_at_middle(part))) continue;
            company.length += part.length();
            company.moment += part.length() * one.out_at_middle(part);
            if (!one.line->is_wall)
                company.highest = std::max(company.highest, floors_[one.line->owner]->elevation);
        }
        return company;
    }

    [[nodiscard]] std::pair<std::uint32_t, Company> nearest_wall(const Interval& along,
                                                                 std::span<const Beside> beside,
                                                                 double enough) const {
        std::pair<std::uint32_t, Company> best{no_wall, {}};
        for (std::size_t first = 0, last = 0; first < beside.size() && beside[first].line->is_wall;
             first = last) {
            const std::uint32_t wall = beside[first].line->owner;
            while (last < beside.size() && beside[last].line->is_wall && beside[last].line->owner == wall)
                ++last;
            const Company own = company_along(along, beside.subspan(first, last - first),
                                              [](const Beside& /*line*/, double /*out*/) { return true; });
            if (own.length < enough) continue;
            const double nearer =
                best.first == no_wall ? infinity : std::abs(best.second.out()) - std::abs(own.out());
            if (std::abs(nearer) <= equally_near ? own.length > best.second.length : nearer > 0)
                best = {wall, own};
        }
        return best;
    }

    [[nodiscard]] Stretch classify(std::uint32_t floor, const Interval& along,
                                   std::span<const Beside> beside) const {
        const double enough = std::min(shortest_stretch, along.length() / 2);
        const auto [wall, wall_line] = nearest_wall(along, beside, enough);
        Company across = company_along(along, beside, [](const Beside& one, double /*out*/) {
            return !one.line->is_wall && one.is_within(floor_band);
        });
        if (wall == no_wall)
            return across.length < enough ? Stretch{along}
                                          : Stretch{along, across.out() / 2, Stretch::Target::seam};

        const double centre = wall_line.out();
        const double half = walls_[wall]->thickness / 2;
        if (across.length < enough) {
            across = company_along(along, beside, [&](const Beside& one, double out) {
                return !one.line->is_wall && one.is_within(std::abs(centre) + half + wall_band) &&
                       std::abs(out - centre) <= half + wall_band;
            });
        }
        if (across.length < enough) return {along, centre + half, Stretch::Target::outer_face, wall};
        const double step = floors_[floor]->elevation - across.highest;
        if (step > tolerances::slab_edge)
            return {along, centre + half, Stretch::Target::seam_over_lower, wall};
        if (step < -tolerances::slab_edge)
            return {along, centre - half, Stretch::Target::seam_under_higher, wall};
        return {along, centre, Stretch::Target::seam, wall};
    }

    /// Steps join the stretches of one edge, and mitres join the edges.
    static Ring moved_ring(const Ring& ring, const std::vector<std::vector<Stretch>>& edges) {
        Ring moved;
        for (std::size_t i = 0; i < ring.size(); ++i) {
            const Vec2& corner = ring[(i + 1) % ring.size()];
            const Vec2 heading = glm::normalize(corner - ring[i]);
            const Vec2 next_heading = glm::normalize(ring[(i + 2) % ring.size()] - corner);
            for (std::size_t k = 1; k < edges[i].size(); ++k) {
                const Vec2 cut = ring[i] + heading * edges[i][k].along.low;
                moved.insert(moved.end(), {cut - front_of(heading) * edges[i][k - 1].move,
                                           cut - front_of(heading) * edges[i][k].move});
            }
            const double move = edges[i].back().move;
            const double next_move = edges[(i + 1) % ring.size()].front().move;
            const Vec2 end = -front_of(heading) * move;
            const Vec2 next_start = -front_of(next_heading) * next_move;
            const double turn = cross(heading, next_heading);
            const Vec2 mitre = std::abs(turn) < tolerances::rounding
                                   ? Vec2(infinity)
                                   : end + heading * (cross(next_start - end, next_heading) / turn);
            if (std::max(glm::distance(mitre, end), glm::distance(mitre, next_start)) <=
                longest_mitre * std::max(std::abs(move), std::abs(next_move))) {
                moved.push_back(corner + mitre);
            } else {
                moved.insert(moved.end(), {corner + end, corner + next_start});
            }
        }
        return moved;
    }

    std::span<const Slab* const> floors_;
    std::span<const Wall* const> walls_;
    std::vector<Ring> rings_;  ///< The stored outlines, each with its floor to the front.
    std::vector<Line> lines_;  ///< The walls' come first.
    BoxTree tree_;
};

}  // namespace

std::vector<Polygon> grown_outlines(std::span<const Slab* const> floors, std::span<const Wall* const> walls) {
    const OutlineGrower grower(floors, walls);
    return parallel_collect<Polygon>(floors.size(), 256,
                                     [&](std::size_t floor, std::vector<Polygon>& outlines) {
                                         outlines.push_back(grower.grow(static_cast<std::uint32_t>(floor)));
                                     });
}

}  // namespace plumb::pascal
