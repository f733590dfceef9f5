#include <fmt/format.h>

#include "base/words.hpp"
#include "rules/analyses/evidence.hpp"
#include "rules/context.hpp"
#include "scene/pose.hpp"
#include "solids/overlap.hpp"

namespace plumb {
namespace {

/// Walls that meet at more than this, 5 degrees, form a corner or a crossing.
constexpr double widest_sine = 0.0872;

struct SharedRun {
    double length = 0;
    Vec2 middle{0};
};

/// The stretch of the segment from the origin along `heading`, `length` long, that has the segment from
/// `from` to `to` beside it, within `reach`.
Interval stretch_beside(const Vec2& heading, double length, const Vec2& from, const Vec2& to, double reach) {
    const Vec2 step = to - from;
    const double slant = cross(heading, step);
    if (std::abs(slant) > widest_sine * glm::length(step)) return nowhere;
    const Interval part = common_part(time_within({-reach, reach}, cross(heading, from), slant), {0, 1});
    if (part.empty()) return nowhere;
    const double first = glm::dot(heading, from + step * part.low);
    const double last = glm::dot(heading, from + step * part.high);
    return common_part({std::min(first, last), std::max(first, last)}, {0, length});
}

SharedRun shared_run(const Wall& a, const Wall& b, double tolerance) {
    const CentreLine line = centre_line_of(a);
    const CentreLine other_line = centre_line_of(b);
    if (!line.is_curved() && !other_line.is_curved() &&
        std::abs(cross(line.heading(0), other_line.heading(0))) > widest_sine)
        return {};
    const Ring own = line.polyline(line.steps(0));
    const Ring other = other_line.polyline(other_line.steps(0));
    const double reach = (a.thickness + b.thickness) / 2 - tolerance - tolerances::threshold_slack;
    const double step_length = line.length() / static_cast<double>(own.size() - 1);
    std::vector<Interval> stretches;
    double least = tolerance + tolerances::threshold_slack;
    for (std::size_t i = 1; i < own.size() && reach > 0; ++i) {
        const double length = glm::distance(own[i - 1], own[i]);
        const Vec2 heading = (own[i] - own[i - 1]) / length;
        for (std::size_t k = 1; k < other.size(); ++k) {
            const Interval stretch =
                stretch_beside(heading, length, other[k - 1] - own[i - 1], other[k] - own[i - 1], reach);
            if (stretch.length() <= 0) continue;
            const auto along = [&](double part) {
                return (static_cast<double>(i - 1) + part / length) * step_length;
            };
            stretches.push_back({along(stretch.low), along(stretch.high)});
            // Square ends that butt at a slight angle overlap by this much without running along each other.
            least = std::max(
                least, tolerance + reach * std::abs(cross(heading, glm::normalize(other[k] - other[k - 1]))));
        }
    }
    join_intervals(stretches, tolerances::same_pose);
    if (total_length(stretches) <= least) return {};
    return {total_length(stretches), line.point((stretches[0].low + stretches[0].high) / 2)};
}

/// Along the wall, if only its end runs inside the other, and else to one side. A copy is not mended by
/// moving it.
std::optional<Vec3> move_off(const Wall& wall, const Wall& other, double length, double tolerance) {
    const Vec2 heading = glm::normalize(wall.end - wall.start);
    const double aside = (wall.thickness + other.thickness) / 2;
    const auto is_all_of = [&](const Wall& one) { return length >= centre_line_of(one).length() - aside; };
    if (is_all_of(wall) && is_all_of(other)) return std::nullopt;
    const Vec2 along = is_all_of(wall) ? Vec2(0) : heading * length;
    for (const Vec2& move : {along, -along, front_of(heading) * aside, -front_of(heading) * aside}) {
        const Wall there{.start = wall.start + move,
                         .end = wall.end + move,
                         .thickness = wall.thickness,
                         .curve_offset = wall.curve_offset,
                         .shift = wall.shift};
        if (shared_run(there, other, tolerance).length <= 0 &&
            shared_run(other, there, tolerance).length <= 0)
            return at_height(move, 0);
    }
    return std::nullopt;
}

bool meet_only_in_openings(const WorldState& world, BodyId a, BodyId b, double tolerance) {
    return (!wall_of(world, a).openings.empty() || !wall_of(world, b).openings.empty()) &&
           !overlaps(solid_of(world, {a}), solid_of(world, {b}), tolerance);
}

}  // namespace

void check_wall_overlap(CheckContext& context) {
    const WorldState& world = context.world;
    context.collect(Role::wall, [&](BodyId wall, Findings& findings) {
        const Bounds bounds = body_bounds(world, wall);
        unsigned found = 0;
        const bool is_whole = for_bodies_near(world, grown(bounds, -context.tolerance), [&](BodyId other) {
            if (other <= wall || role_of(world, other) != Role::wall) return true;
            const Bounds shared = common_part(bounds, body_bounds(world, other));
            if (size_of(shared).y <= context.tolerance + tolerances::threshold_slack) return true;
            const auto [first, second] =
                has_lower_id(world, {wall}, {other}) ? std::pair(wall, other) : std::pair(other, wall);
            const SharedRun run =
                shared_run(wall_of(world, first), wall_of(world, second), context.tolerance);
            if (run.length <= 0 || meet_only_in_openings(world, first, second, context.tolerance))
                return true;
            const bool first_candidates =
                centre_line_of(wall_of(world, first)).length() <=
                centre_line_of(wall_of(world, second)).length() + tolerances::same_pose;
            const auto [subject, kept] =
                first_candidates ? std::pair(first, second) : std::pair(second, first);
            std::optional<Finding> finding = context.begin(Rule::wall_overlap, {Ref{subject}, Ref{kept}});
            if (!finding) return true;
            if (++found > limits::collisions_per_item) return false;
            finding->length = run.length;
            finding->move =
                move_off(wall_of(world, subject), wall_of(world, kept), run.length, context.tolerance);
            finding->point = at_height(run.middle, middle_of(shared).y);
            finding->message = fmt::format("{} and {} run inside each other for {}", context.label({first}),
                                           context.label({second}), spoken_length(run.length));
            set_evidence(world, {subject}, {kept}, shared, *finding);
            findings.push_back(std::move(*finding));
            return true;
        });
        if (!is_whole) context.truncate(Rule::wall_overlap, {wall});
    });
}

}  // namespace plumb
