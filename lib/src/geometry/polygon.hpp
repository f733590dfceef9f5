#pragma once

#include <array>
#include <span>
#include <vector>

#include "geometry/bounds.hpp"
#include "geometry/interval.hpp"

/// Figures in the plan.
namespace plumb {

using Ring = std::vector<Vec2>;
/// A convex figure, wound either way. A triangle repeats a corner.
using Quad = std::array<Vec2, 4>;

inline double cross(const Vec2& a, const Vec2& b) {
    return a.x * b.y - a.y * b.x;
}
/// A quarter turn from +X toward +Z: for a wall's heading, the way its front faces.
inline Vec2 front_of(const Vec2& heading) {
    return {-heading.y, heading.x};
}

/// Positive if the inside lies to the `front_of` each edge.
double signed_area(std::span<const Vec2> ring);
Rect rect_of(std::span<const Vec2> points);
/// The rectangle around `middle` that reaches `half.x` along `heading` and `half.y` across it.
Quad rotated_rectangle(const Vec2& middle, const Vec2& heading, const Vec2& half);

/// Whether the ring has four corners and clearly turns the same way at each, as most rooms do.
bool is_convex_quad(std::span<const Vec2> ring);
/// The ring without repeated points and spikes. Fewer than three points are left if it has no area.
Ring without_spikes(std::span<const Vec2> ring);

Vec2 nearest_on_segment(const Vec2& point, const Vec2& from, const Vec2& to);
/// The nearest point of the ring's edges. The ring is not empty.
Vec2 nearest_on_ring(const Vec2& point, std::span<const Vec2> ring);
/// By the even-odd rule. On an edge the answer may be either: ask `nearest_on_ring` too.
bool encloses(std::span<const Vec2> ring, const Vec2& point);

/// Whether two quads overlap or lie within `reach` of each other. `b` may be a segment or a point.
bool quads_meet(const Quad& a, const Quad& b, double reach);

/// The part of a segment that lies on `quad`, as fractions of its length. A segment that stays within `edge`
/// of one of the quad's sides is not cut by that side.
Interval part_on(const Quad& quad, const Vec2& from, const Vec2& to, double edge);

/// Andrew's monotone chain. Collinear points give their two ends.
Ring convex_hull(Ring points);
/// From one side of a convex hull to the other, where it is narrowest (rotating calipers).
Vec2 narrowest_span(std::span<const Vec2> hull);

}  // namespace plumb
