#include "geometry/clipping.hpp"

#include <cassert>

#include "geometry/tolerances.hpp"

namespace plumb {
namespace {

void clip_edges(const Convex& piece, const Convex& by, std::vector<Vec3>& ends) {
    for (const auto [from, to] : piece.edges()) {
        const Vec3& start = piece.corners()[from];
        const Vec3 step = piece.corners()[to] - start;
        const std::optional<LineSpan> span = clip_line(by, start, step, tolerances::rounding);
        const Interval part = span ? common_part(span->within, {0, 1}) : nowhere;
        if (!part.empty()) ends.insert(ends.end(), {start + step * part.low, start + step * part.high});
    }
}

}  // namespace

std::optional<LineSpan> clip_line(const Convex& piece, const Vec3& origin, const Vec3& direction,
                                  double slack) {
    assert(slack >= 0);
    // A face this near to parallel with the line decides whether it hits, but not where.
    constexpr double least_slope = 1e-9;
    LineSpan span{{}, direction, direction};
    Interval with_slack;
    const double pace = glm::length(direction);
    for (const Vec3& normal : piece.normals()) {
        if (is_null(normal)) continue;
        const Interval range = piece.projection(normal);
        const double start = glm::dot(origin, normal);
        const double speed = glm::dot(direction, normal);
        const double length = glm::length(normal);
        with_slack = common_part(
            with_slack, time_within({range.low - slack * length, range.high + slack * length}, start, speed));
        if (with_slack.empty()) return std::nullopt;
        if (std::abs(speed) <= least_slope * length * pace) continue;
        const Interval time = time_within(range, start, speed);
        if (time.low > span.within.low) span.entry_normal = normal;
        if (time.high < span.within.high) span.exit_normal = normal;
        span.within = common_part(span.within, time);
    }
    if (span.within.empty()) {
        const double graze = std::clamp(span.within.low, with_slack.low, with_slack.high);
        span.within = {graze, graze};
    }
    span.within = common_part(span.within, with_slack);
    return span;
}

void common_corners(const Convex& a, const Convex& b, std::vector<Vec3>& corners) {
    clip_edges(a, b, corners);
    clip_edges(b, a, corners);
}

std::optional<Vec3> common_point(const Convex& a, const Convex& b) {
    std::vector<Vec3> corners;
    corners.reserve(48);
    common_corners(a, b, corners);
    if (corners.empty()) return std::nullopt;
    Vec3 sum{0};
    for (const Vec3& corner : corners) sum += corner;
    return sum / static_cast<double>(corners.size());
}

}  // namespace plumb
