#include "geometry/polygon.hpp"

#include <cassert>
#include <tuple>

#include "geometry/tolerances.hpp"

namespace plumb {
namespace {

/// Whether the path turns back on itself at `tip`, or does not move there.
bool is_spike(const Vec2& before, const Vec2& tip, const Vec2& after) {
    const Vec2 in = tip - before;
    const Vec2 out = after - tip;
    const double longer = std::max(glm::length(in), glm::length(out));
    return std::abs(cross(in, out)) <= tolerances::rounding * longer && glm::dot(in, out) <= 0;
}

Interval projection_of(const Quad& quad, const Vec2& origin, const Vec2& axis) {
    Interval projection = nowhere;
    for (const Vec2& corner : quad) {
        const double at = glm::dot(corner - origin, axis);
        projection = {std::min(projection.low, at), std::max(projection.high, at)};
    }
    return projection;
}

bool a_side_separates(const Quad& a, const Quad& b, double reach) {
    for (std::size_t i = 0; i < 4; ++i) {
        const Vec2 axis = front_of(a[(i + 1) % 4] - a[i]);
        const double depth = depth_of(projection_of(a, a[i], axis), projection_of(b, a[i], axis));
        if (depth < 0 && depth * depth > reach * reach * glm::dot(axis, axis)) return true;
    }
    return false;
}

}  // namespace

double signed_area(std::span<const Vec2> ring) {
    double twice = 0;
    for (std::size_t i = 2; i < ring.size(); ++i) twice += cross(ring[i - 1] - ring[0], ring[i] - ring[0]);
    return twice / 2;
}

Rect rect_of(std::span<const Vec2> points) {
    Rect rect;
    for (const Vec2& point : points) extend(rect, point);
    return rect;
}

Quad rotated_rectangle(const Vec2& middle, const Vec2& heading, const Vec2& half) {
    const Vec2 along = heading * half.x;
    const Vec2 across = front_of(heading) * half.y;
    return {middle - along - across, middle + along - across, middle + along + across,
            middle - along + across};
}

bool is_convex_quad(std::span<const Vec2> ring) {
    if (ring.size() != 4) return false;
    constexpr double least_turn = 1e-6;
    int left_turns = 0;
    for (std::size_t i = 0; i < 4; ++i) {
        const double turn = cross(ring[(i + 1) % 4] - ring[i], ring[(i + 2) % 4] - ring[(i + 1) % 4]);
        left_turns += turn > least_turn ? 1 : turn < -least_turn ? -1 : 0;
    }
    return std::abs(left_turns) == 4;
}

Ring without_spikes(std::span<const Vec2> ring) {
    Ring kept;
    kept.reserve(ring.size());
    for (const Vec2& point : ring) {
        while (kept.size() >= 2 && is_spike(kept[kept.size() - 2], kept.back(), point)) kept.pop_back();
        if (kept.empty() || kept.back() != point) kept.push_back(point);
    }
    std::size_t first = 0;
    while (kept.size() - first >= 3) {
        if (is_spike(kept[kept.size() - 2], kept.back(), kept[first])) {
            kept.pop_back();
        } else if (is_spike(kept.back(), kept[first], kept[first + 1])) {
            ++first;
        } else {
            break;
        }
    }
    kept.erase(kept.begin(), kept.begin() + static_cast<std::ptrdiff_t>(first));
    return kept;
}

Vec2 nearest_on_segment(const Vec2& point, const Vec2& from, const Vec2& to) {
    const Vec2 step = to - from;
    const double square = glm::dot(step, step);
    return square == 0 ? from : from + step * std::clamp(glm::dot(point - from, step) / square, 0.0, 1.0);
}

Vec2 nearest_on_ring(const Vec2& point, std::span<const Vec2> ring) {
    assert(!ring.empty());
    Vec2 nearest = ring.front();
    for (std::size_t i = 0, before = ring.size() - 1; i < ring.size(); before = i++) {
        const Vec2 next = nearest_on_segment(point, ring[before], ring[i]);
        if (glm::dot(next - point, next - point) < glm::dot(nearest - point, nearest - point)) nearest = next;
    }
    return nearest;
}

bool encloses(std::span<const Vec2> ring, const Vec2& point) {
    bool inside = false;
    for (std::size_t i = 0, before = ring.size() - 1; i < ring.size(); before = i++) {
        const Vec2 a = ring[before] - point;
        const Vec2 b = ring[i] - point;
        if ((a.y > 0) != (b.y > 0) && (cross(a, b) > 0) == (b.y > 0)) inside = !inside;
    }
    return inside;
}

bool quads_meet(const Quad& a, const Quad& b, double reach) {
    // Most often a corner of `b` is well inside `a`, which takes less to see.
    const auto side_of = [&](std::size_t i) { return cross(a[(i + 1) % 4] - a[i], b[0] - a[i]); };
    const std::array<double, 4> sides{side_of(0), side_of(1), side_of(2), side_of(3)};
    if (std::min({sides[0], sides[1], sides[2], sides[3]}) > 0 ||
        std::max({sides[0], sides[1], sides[2], sides[3]}) < 0)
        return true;
    return meet(grown(rect_of(a), reach), rect_of(b)) && !a_side_separates(a, b, reach) &&
           !a_side_separates(b, a, reach);
}

Interval part_on(const Quad& quad, const Vec2& from, const Vec2& to, double edge) {
    if (!meet(grown(rect_of(quad), edge), Rect{glm::min(from, to), glm::max(from, to)})) return nowhere;
    const double outward = signed_area(quad) > 0 ? -1 : 1;
    Interval part{0, 1};
    for (std::size_t i = 0; i < 4; ++i) {
        const Vec2 side = quad[(i + 1) % 4] - quad[i];
        const double length = glm::length(side);
        if (length <= tolerances::rounding) continue;
        const double first = outward * cross(side, from - quad[i]) / length;
        const double last = outward * cross(side, to - quad[i]) / length;
        if (first > edge || last > edge)
            part = common_part(part, time_within({-infinity, 0}, first, last - first));
    }
    return part;
}

Ring convex_hull(Ring points) {
    std::sort(points.begin(), points.end(),
              [](const Vec2& a, const Vec2& b) { return std::tie(a.x, a.y) < std::tie(b.x, b.y); });
    points.erase(std::unique(points.begin(), points.end()), points.end());
    if (points.size() < 3) return points;
    constexpr std::size_t usual = 16;
    Ring hull;
    hull.reserve(std::min(points.size() + 1, usual));
    for (int pass = 0; pass < 2; ++pass) {
        const std::size_t least = hull.size() + 2;
        for (const Vec2& point : points) {
            while (hull.size() >= least &&
                   cross(hull.back() - hull[hull.size() - 2], point - hull.back()) <= 0)
                hull.pop_back();
            hull.push_back(point);
        }
        hull.pop_back();
        std::reverse(points.begin(), points.end());
    }
    return hull;
}

Vec2 narrowest_span(std::span<const Vec2> hull) {
    if (hull.size() < 3) return Vec2(0);
    Vec2 narrowest{infinity};
    std::size_t far = 1;
    for (std::size_t i = 0; i < hull.size(); ++i) {
        const Vec2 across = glm::normalize(front_of(hull[(i + 1) % hull.size()] - hull[i]));
        const auto width_to = [&](std::size_t k) {
            return std::abs(glm::dot(hull[k % hull.size()] - hull[i], across));
        };
        far = std::max(far, i + 1);
        // Corners in line with the edge, but for rounding, must not end the climb.
        while (far + 1 < i + hull.size() &&
               width_to(far + 1) >= width_to(far) - 1e-12 * glm::distance(hull[far % hull.size()], hull[i]))
            ++far;
        if (width_to(far) < glm::length(narrowest)) narrowest = across * width_to(far);
    }
    return narrowest;
}

}  // namespace plumb
