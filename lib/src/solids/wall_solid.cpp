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

/// A rectangle of a wall's face.
struct FacePart {
    Interval along;
    Interval heights;
};

/// An opening's corners as quarter ellipses, each (width, height), in the order of `Opening::radii`.
std::array<Vec2, 4> corner_curves(const Opening& opening) {
    const auto& [a, b, c, d] = opening.radii;
    const double fit =
        1 / std::max({1.0, std::max(a + b, c + d) / opening.width, std::max(a + d, b + c) / opening.height});
    std::array<Vec2, 4> curves{};
    for (std::size_t i = 0; i < curves.size(); ++i)
        curves[i] = Vec2(opening.radii[i] > 0 ? opening.radii[i] * fit + opening.reveal : 0);
    if (opening.arch > 0)
        curves[0] = curves[1] =
            Vec2(opening.width / 2, std::min(opening.arch, opening.height)) + opening.reveal;
    return curves;
}

/// Adds the hole as upright strips. Along a curve they are about a centimetre apart, and so stray half that.
void add_hole_strips(const Opening& opening, double base, std::vector<FacePart>& strips) {
    const Interval along{along_of(opening).low - opening.reveal, along_of(opening).high + opening.reveal};
    const Interval heights{base + opening.sill - opening.reveal,
                           heights_of(opening, base).high + opening.reveal};
    if (opening.arch == 0 && opening.radii == std::array<double, 4>{})
        return strips.push_back({along, heights});
    const std::array<Vec2, 4> curves = corner_curves(opening);
    const auto is_at_start = [](std::size_t corner) { return corner == 0 || corner == 3; };
    std::vector<double> cuts{along.low, along.high};
    for (std::size_t corner = 0; corner < curves.size(); ++corner) {
        const int steps =
            static_cast<int>(std::min(std::ceil(std::max(curves[corner].x, curves[corner].y) * 150), 256.0));
        for (int step = 1; step <= steps; ++step) {
            const double in = curves[corner].x * (1 - std::cos(std::numbers::pi / 2 * step / steps));
            cuts.push_back(is_at_start(corner) ? along.low + in : along.high - in);
        }
    }
    std::sort(cuts.begin(), cuts.end());
    cuts.erase(std::unique(cuts.begin(), cuts.end(),
                           [](double a, double b) { return b - a < tolerances::same_pose; }),
               cuts.end());
    for (std::size_t i = 1; i < cuts.size(); ++i) {
        const double middle = (cuts[i - 1] + cuts[i]) / 2;
        const auto rounding_at = [&](std::size_t corner) {
            const double in = is_at_start(corner) ? middle - along.low : along.high - middle;
            return in >= curves[corner].x
                       ? 0
                       : curves[corner].y * (1 - std::sqrt(1 - std::pow(1 - in / curves[corner].x, 2)));
        };
        strips.push_back({{cuts[i - 1], cuts[i]},
                          {heights.low + std::max(rounding_at(2), rounding_at(3)),
                           heights.high - std::max(rounding_at(0), rounding_at(1))}});
    }
}

/// Keeps the parts that lie at one place along a wall, as that place moves on.
class PartsAlong {
public:
    explicit PartsAlong(std::vector<FacePart> parts) : ahead_(std::move(parts)) {
        std::sort(ahead_.begin(), ahead_.end(),
                  [](const FacePart& a, const FacePart& b) { return a.along.low > b.along.low; });
    }

    /// Returns where they next change.
    double move_to(double place) {
        for (; !ahead_.empty() && ahead_.back().along.low <= place; ahead_.pop_back())
            here_.push_back(ahead_.back());
        std::erase_if(here_, [&](const FacePart& part) { return part.along.high <= place; });
        double next = ahead_.empty() ? infinity : ahead_.back().along.low;
        for (const FacePart& part : here_) next = std::min(next, part.along.high);
        return next;
    }
    [[nodiscard]] const std::vector<FacePart>& here() const { return here_; }

private:
    std::vector<FacePart> ahead_;
    std::vector<FacePart> here_;
};

/// The parts of `heights` that the holes leave.
std::vector<Interval> heights_left(const Interval& heights, const std::vector<FacePart>& holes) {
    std::vector<Interval> cuts;
    cuts.reserve(holes.size() + 1);
    for (const FacePart& hole : holes) {
        if (!hole.heights.empty()) cuts.push_back(hole.heights);
    }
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
    return {{{wall.start, line.heading(0), wall.thickness / 2, wall.shift},
             {wall.end, -line.heading(line.length()), wall.thickness / 2, -wall.shift}}};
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

        const Vec2 own_corner = front_of(own.heading) * (side * own.half_thickness + own.shift);
        const Vec2 next_corner = front_of(next->heading) * (next->shift - side * next->half_thickness);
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
    std::vector<FacePart> strips;
    for (const Opening& opening : wall.openings) add_hole_strips(opening, heights.low, strips);
    std::vector<FacePart> past_ends;
    std::copy_if(strips.begin(), strips.end(), std::back_inserter(past_ends),
                 [&](const FacePart& hole) { return hole.along.low < 0 || hole.along.high > line.length(); });
    PartsAlong holes(std::exchange(strips, {}));
    for (const WallStep& step : wall.steps)
        strips.push_back({{step.from, step.to}, {heights.low - step.depth, heights.low}});
    PartsAlong steps(std::move(strips));

    std::vector<Prism> prisms;
    prisms.reserve(1 + wedges.size());
    std::array<Interval, 2> at_ends{heights, heights};
    for (double from = 0; from < line.length();) {
        const double to = std::min({line.length(), holes.move_to(from), steps.move_to(from)});
        Interval whole = heights;
        for (const FacePart& step : steps.here()) whole.low = std::min(whole.low, step.heights.low);
        for (const Interval& left : heights_left(whole, holes.here()))
            add_stretch(line, wall.thickness / 2, {from, to}, left, prisms);
        if (from <= tolerances::wall_joint) at_ends[0] = whole;
        if (from < line.length() - tolerances::wall_joint) at_ends[1] = whole;
        from = to;
    }
    for (const Quad& wedge : wedges) {
        const std::size_t end = wedge[0] == wall.start ? 0 : 1;
        if (past_ends.empty()) {
            prisms.push_back({wedge, at_ends[end]});
            continue;
        }
        // A hole that runs on through the whole of a corner cuts that too.
        const double reach =
            -glm::dot(wedge[2] - wedge[0], ends_of(wall)[end].heading) - tolerances::same_pose;
        const Interval along =
            end == 0 ? Interval{-reach, 0} : Interval{line.length(), line.length() + reach};
        std::vector<FacePart> through = past_ends;
        std::erase_if(through, [&](const FacePart& hole) {
            return hole.along.low > along.low || hole.along.high < along.high;
        });
        for (const Interval& left : heights_left(at_ends[end], through)) prisms.push_back({wedge, left});
    }
    return PrismSet(std::move(prisms));
}

PrismSet panel_solid(const Wall& wall, const Opening& opening, double base) {
    const CentreLine line = centre_line_of(wall);
    if (opening.kind == Kind::opening || line.length() < tolerances::wall_joint) return {};
    std::vector<Prism> prisms;
    // A panel fills the hole that was cut for it. What reaches past the wall's ends has no hole to fill.
    std::vector<FacePart> strips;
    add_hole_strips(opening, base, strips);
    for (const FacePart& strip : strips)
        add_stretch(line, panel_depth(wall, opening) / 2, common_part(strip.along, {0, line.length()}),
                    strip.heights, prisms);
    return PrismSet(std::move(prisms));
}

}  // namespace plumb
