#include "index/triangles/ray_triangle.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "geometry/bounds.hpp"

namespace plumb::mesh_index {
namespace {

inline Vec3 in_ray_frame(const RayFrame& frame, const Vec3& vertex) {
    const std::array offset{vertex.x - frame.origin.x, vertex.y - frame.origin.y, vertex.z - frame.origin.z};
    const double depth = offset[frame.axes[2]];
    return {offset[frame.axes[0]] - frame.shear.x * depth, offset[frame.axes[1]] - frame.shear.y * depth,
            depth};
}

/// How far a point is from the Z axis, by the larger of its X and Y.
inline double off_axis(const Vec3& point) {
    return std::max(std::abs(point.x), std::abs(point.y));
}

/// Twice the area between the Z axis and an edge, signed by the side on which the edge passes.
inline double edge_side(const Vec3& from, const Vec3& to) {
    return from.x * to.y - from.y * to.x;
}

/// `edge_side` to the last bits however much cancels, and so always of the right sign (Kahan's method).
double exact_edge_side(const Vec3& from, const Vec3& to) {
    const double product = from.y * to.x;
    return std::fma(from.x, to.y, -product) - std::fma(from.y, to.x, -product);
}

/// Exact for a triangle that faces the axis squarely.
inline double weighted_depth(const Corners& corners, const Vec3& weights) {
    const auto& [a, b, c] = corners;
    return a.z + (weights.y * (b.z - a.z) + weights.z * (c.z - a.z)) / (weights.x + weights.y + weights.z);
}

/// The ends are put in order first, so both triangles of an edge get the very same depth.
std::optional<double> depth_on_edge(Vec3 from, Vec3 to, double slack) {
    if (std::tie(to.x, to.y) < std::tie(from.x, from.y)) std::swap(from, to);
    const Vec3 along = to - from;
    const double share = -(from.x * along.x + from.y * along.y) / (along.x * along.x + along.y * along.y);
    const Vec3 nearest = from + along * share;
    if (share >= 0 && share <= 1 && off_axis(nearest) <= slack) return nearest.z;
    return std::nullopt;
}

std::optional<double> depth_on_border(const Corners& corners, double slack) {
    for (const Vec3& corner : corners) {
        if (off_axis(corner) <= slack) return corner.z;
    }
    for (std::size_t n = 0; n < 3; ++n) {
        if (const auto depth = depth_on_edge(corners[n], corners[(n + 1) % 3], slack)) return depth;
    }
    return std::nullopt;
}

/// The exact signs alone leave no gap between triangles; the slack only ever adds to what they accept.
std::optional<Crossing> cross_z_axis(const Corners& corners, double slack) {
    const auto& [a, b, c] = corners;
    const Vec3 sides{exact_edge_side(b, c), exact_edge_side(c, a), exact_edge_side(a, b)};
    const double area = std::abs(sides.x + sides.y + sides.z);
    const bool edge_on = area <= slack * std::max({off_axis(b - a), off_axis(c - b), off_axis(a - c)});
    if (!edge_on) {
        if (const auto depth = depth_on_border(corners, slack)) return Crossing{*depth, true};
    }
    const bool inside = area > 0 && (smallest(sides) >= 0 || largest(sides) <= 0);
    if (!inside) return std::nullopt;
    return Crossing{weighted_depth(corners, sides), edge_on};
}

/// Looks along each axis in turn, as the triangle may be edge-on to two of them.
bool touches_origin(Corners corners, double slack) {
    for (int turn = 0; turn < 3; ++turn) {
        const auto crossing = cross_z_axis(corners, slack);
        if (crossing && std::abs(crossing->depth) <= 2 * slack) return true;
        for (Vec3& corner : corners) corner = {corner.y, corner.z, corner.x};
    }
    return false;
}

[[gnu::noinline]] std::optional<Crossing> settle_close_call(const Corners& corners, double slack) {
    Bounds box;
    for (const Vec3& corner : corners) extend(box, corner);
    box = grown(box, 2 * slack);
    if (!meet(box, Bounds{{0, 0, -infinity}, {0, 0, infinity}})) return std::nullopt;
    if (box.min.z <= 0 && box.max.z >= 0 && touches_origin(corners, slack)) return Crossing{0, true};
    return cross_z_axis(corners, slack);
}

}  // namespace

std::optional<Crossing> find_crossing(const RayFrame& frame, const Vec3& a, const Vec3& b, const Vec3& c) {
    const Vec3 p = in_ray_frame(frame, a);
    const Vec3 q = in_ray_frame(frame, b);
    const Vec3 r = in_ray_frame(frame, c);
    const Vec3 sides{edge_side(q, r), edge_side(r, p), edge_side(p, q)};
    const double radius = std::max(std::max(off_axis(p), off_axis(q)), off_axis(r));

    // A side beyond `doubt` is clear of the slack, and keeps some 30 good bits.
    const double slack_area = 32 * frame.slack * radius;
    const double doubt = slack_area + 0x1p-20 * radius * radius;
    const double least = std::min(std::min(sides.x, sides.y), sides.z);
    const double most = std::max(std::max(sides.x, sides.y), sides.z);
    if (std::min(-least, most) > doubt) return std::nullopt;
    if (std::max(least, -most) > doubt) {
        const double depth = weighted_depth({p, q, r}, sides);
        const double size = radius + std::abs(q.z - p.z) + std::abs(r.z - p.z);
        const bool clear_of_origin = std::abs(depth * (sides.x + sides.y + sides.z)) > slack_area * size;
        if (clear_of_origin) return Crossing{depth, false};
    }
    return settle_close_call({p, q, r}, frame.slack);
}

}  // namespace plumb::mesh_index
