#include "solids/wall_solid.hpp"

#include <numbers>

#include "geometry/tolerances.hpp"
#include "scene/pose.hpp"

namespace plumb {
namespace {

/// Adds the stretch `along` of a wall, cut where its curve has corners.
void add_stretch(const CentreLine& line, double half_thickness, const Interval& along,
                 const Interval& heights, std::vector<Prism>& prisms) {
    if (along.length() <= tolerances::rounding || heights.length() <= tolerances::rounding) return;
    const int steps = line.steps(half_thickness);
    double from = along.low;
    for (int step = 1; step < steps; ++step) {
        const double corner = line.length() * step / steps;
        if (corner <= from + tolerances::same_pose || corner >= along.high - tolerances::same_pose) continue;
        prisms.push_back({line.strip({from, corner}, half_thickness), heights});
        from = corner;
    }
    prisms.push_back({line.strip({from, along.high}, half_thickness), heights});
}

/// The parts of `heights` that the openings leave.
std::vector<Interval> heights_left(const Interval& heights, const std::vector<const Opening*>& openings) {
    std::vector<Interval> cuts;
    cuts.reserve(openings.size() + 1);
    for (const Opening* opening : openings) cuts.push_back(heights_of(*opening, heights.low));
    cuts.push_back({heights.high, infinity});
    join_intervals(cuts, tolerances::rounding);
    std::vector<Interval> left;
    double from = heights.low;
    for (const Interval& cut : cuts) {
        if (cut.low > from) left.push_back({from, cut.low});
        from = std::max(from, cut.high);
    }
    return left;
}

}  // namespace

std::array<WallEnd, 2> ends_of(const Wall& wall) {
    const CentreLine line = centre_line_of(wall);
    return {{{wall.start, line.heading(0), wall.thickness / 2},
             {wall.end, -line.heading(line.length()), wall.thickness / 2}}};
}

void add_joint(const WallEnd& own, std::span<const WallEnd> others, std::vector<Quad>& wedges) {
    for (const double side : {1.0, -1.0}) {
        // The next wall around the corner on this side. There is a notch only if it is over half a turn away.
        const auto angle_to = [&](const WallEnd& other) {
            const double angle =
                std::atan2(side * cross(own.heading, other.heading), glm::dot(own.heading, other.heading));
            return std::pair(angle <= tolerances::same_pose ? angle + 2 * std::numbers::pi : angle,
                             -other.half_thickness);
        };
        const auto next =
            std::min_element(others.begin(), others.end(),
                             [&](const WallEnd& a, const WallEnd& b) { return angle_to(a) < angle_to(b); });
        if (next == others.end() || side * cross(own.heading, next->heading) > -tolerances::same_pose)
            continue;

        const Vec2 own_corner = front_of(own.heading) * (side * own.half_thickness);
        const Vec2 next_corner = front_of(next->heading) * (-side * next->half_thickness);
        const double turn = cross(own.heading, next->heading);
        const double own_reach = -cross(next_corner - own_corner, next->heading) / turn;
        const double next_reach = -cross(next_corner - own_corner, own.heading) / turn;
        // Past this many half thicknesses a mitre is a spike, and the corner is cut off instead.
        constexpr double mitre_limit = 10;
        const bool is_mitred = std::min(own_reach, next_reach) >= 0 &&
                               std::max(own_reach, next_reach) <=
                                   mitre_limit * std::max(own.half_thickness, next->half_thickness);
        const Vec2 tip = is_mitred ? own_corner - own.heading * own_reach : (own_corner + next_corner) / 2.0;
        if (std::abs(cross(own_corner, tip)) > tolerances::rounding * own.half_thickness) {
            wedges.push_back({own.point, own.point + own_corner, own.point + tip, own.point + tip});
        }
    }
}

PrismSet wall_solid(const Wall& wall, const Interval& heights, std::span<const Quad> wedges) {
    const CentreLine line = centre_line_of(wall);
    if (line.length() < tolerances::wall_joint || heights.length() <= tolerances::rounding) return {};
    std::vector<const Opening*> ahead;
    for (const Opening& opening : wall.openings) ahead.push_back(&opening);
    std::sort(ahead.begin(), ahead.end(),
              [](const Opening* a, const Opening* b) { return along_of(*a).low > along_of(*b).low; });

    std::vector<Prism> prisms;
    prisms.reserve(1 + wedges.size());
    std::vector<const Opening*> here;
    for (double from = 0; from < line.length();) {
        for (; !ahead.empty() && along_of(*ahead.back()).low <= from; ahead.pop_back())
            here.push_back(ahead.back());
        std::erase_if(here, [&](const Opening* opening) { return along_of(*opening).high <= from; });
        double to = ahead.empty() ? line.length() : std::min(line.length(), along_of(*ahead.back()).low);
        for (const Opening* opening : here) to = std::min(to, along_of(*opening).high);
        for (const Interval& left : heights_left(heights, here))
            add_stretch(line, wall.thickness / 2, {from, to}, left, prisms);
        from = to;
    }
    for (const Quad& wedge : wedges) prisms.push_back({wedge, heights});
    return PrismSet(std::move(prisms));
}

PrismSet panel_solid(const Wall& wall, const Opening& opening, double base) {
    const CentreLine line = centre_line_of(wall);
    if (opening.kind == Kind::opening || line.length() < tolerances::wall_joint) return {};
    std::vector<Prism> prisms;
    // A panel fills the hole that was cut for it. What reaches past the wall's ends has no hole to fill.
    add_stretch(line, wall.thickness / 2, common_part(along_of(opening), {0, line.length()}),
                heights_of(opening, base), prisms);
    return PrismSet(std::move(prisms));
}

}  // namespace plumb
