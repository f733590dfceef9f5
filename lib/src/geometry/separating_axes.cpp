#include "geometry/separating_axes.hpp"

#include <cassert>

#include "geometry/tolerances.hpp"

namespace plumb {
namespace {

/// Calls `test` with each axis that could separate the two, until it returns false.
template <class Test>
bool on_every_axis(const Convex& a, const Convex& b, const Test& test) {
    const auto passes = [&](const Vec3& axis) { return is_null(axis) || test(axis); };
    for (std::size_t i = 0; i < std::max(a.normals().size(), b.normals().size()); ++i) {
        if (i < b.normals().size() && !passes(b.normals()[i])) return false;
        if (i < a.normals().size() && !passes(a.normals()[i])) return false;
    }
    for (const Vec3& first : a.edge_directions()) {
        for (const Vec3& second : b.edge_directions()) {
            if (!passes(glm::cross(first, second))) return false;
        }
    }
    return true;
}

/// How deeply the two overlap when seen along `direction`, or nothing if they only brush.
std::optional<double> sideways_depth(const Convex& a, const Convex& b, const Vec3& direction, double brush) {
    double least = infinity;
    for (const Convex* piece : {&a, &b}) {
        // The last axis parts faces that lie in one plane along the path.
        const std::span<const Vec3> edges = piece->edge_directions();
        for (std::size_t i = 0; i < edges.size() + (brush < 0 ? 1 : 0); ++i) {
            const Vec3 across = glm::cross(i < edges.size() ? edges[i] : piece->normals()[0], direction);
            if (is_null(across)) continue;
            const Vec3 axis = glm::normalize(across);
            const Interval first = a.projection(axis);
            const Interval second = b.projection(axis);
            const double depth = depth_of(first, second);
            if (depth <=
                std::min(brush, std::max(first.length(), second.length()) / 4) + tolerances::rounding)
                return std::nullopt;
            least = std::min(least, depth);
        }
    }
    return least;
}

}  // namespace

Penetration penetration(const Convex& a, const Convex& b, double least) {
    Penetration shortest;
    on_every_axis(a, b, [&](const Vec3& axis) {
        const Interval first = a.projection(axis);
        const Interval second = b.projection(axis);
        const double length = glm::length(axis);
        const double depth = depth_of(first, second) / length;
        if (depth < shortest.depth) {
            shortest = {depth,
                        axis / (second.high - first.low <= first.high - second.low ? length : -length)};
        }
        return depth >= least;
    });
    return shortest;
}

Penetration penetration_not_down(const Convex& a, const Convex& b) {
    Penetration shortest;
    on_every_axis(a, b, [&](const Vec3& axis) {
        const Vec3 unit = glm::normalize(axis);
        const Interval first = a.projection(unit);
        const Interval second = b.projection(unit);
        for (const Penetration& way :
             {Penetration{second.high - first.low, unit}, Penetration{first.high - second.low, -unit}}) {
            if (way.direction.y >= -tolerances::rounding && way.depth < shortest.depth) shortest = way;
        }
        return true;
    });
    return shortest;
}

/// It is how far each face of the box can be drawn in before some axis parts the two.
double deepest_in_box(const Convex& piece, const Frame& box, const Vec3& half) {
    assert(smallest(half) > 0);
    const Convex whole(box, half);
    double deepest = smallest(half);
    on_every_axis(piece, whole, [&](const Vec3& axis) {
        deepest = std::min(deepest, depth_of(piece.projection(axis), whole.projection(axis)) /
                                        glm::dot(glm::abs(axis * box.axes), Vec3(1)));
        return true;
    });
    return deepest;
}

std::optional<Passage> passage(const Convex& a, const Convex& b, const Vec3& direction, double brush) {
    assert(std::abs(glm::length(direction) - 1) < 1e-6);
    const std::optional<double> sideways = sideways_depth(a, b, direction, brush);
    if (!sideways) return std::nullopt;
    // They overlap across the path, so they do meet, and an axis square to the path cannot say when.
    constexpr double least_slope = 1e-7;
    Passage found{{}, *sideways, -direction};
    on_every_axis(a, b, [&](const Vec3& axis) {
        const double speed = glm::dot(axis, direction);
        if (speed * speed <= least_slope * least_slope * glm::dot(axis, axis)) return true;
        const Interval first = a.projection(axis);
        const Interval second = b.projection(axis);
        const Interval travel = time_within({second.low - first.high, second.high - first.low}, 0, speed);
        if (travel.low > found.travel.low) found.normal = speed > 0 ? -axis : axis;
        found.travel = common_part(found.travel, travel);
        return true;
    });
    if (!std::isfinite(found.travel.low)) return std::nullopt;
    return found;
}

}  // namespace plumb
