#include "index/triangles/ray_triangle.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "geometry/bounds.hpp"

namespace plumb::mesh_index {
namespace {

/// The side on which an edge passes the Z axis, as in `first_look`, but right to the last bits however much
/// cancels, and so always of the right sign (Kahan's method).
double exact_edge_side(const Vec3& from, const Vec3& to) {
    const double product = from.y * to.x;
    return std::fma(from.x, to.y, -product) - std::fma(from.y, to.x, -product);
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
    return Crossing{weighted_depth(a, b, c, sides), edge_on};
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

}  // namespace

std::optional<Crossing> settle_close_call(const Corners& corners, double slack) {
    Bounds box;
    for (const Vec3& corner : corners) extend(box, corner);
    box = grown(box, 2 * slack);
    if (!meet(box, Bounds{{0, 0, -infinity}, {0, 0, infinity}})) return std::nullopt;
    if (box.min.z <= 0 && box.max.z >= 0 && touches_origin(corners, slack)) return Crossing{0, true};
    return cross_z_axis(corners, slack);
}

}  // namespace plumb::mesh_index
