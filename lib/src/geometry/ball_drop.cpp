#include "geometry/ball_drop.hpp"

#include <cassert>

#include "geometry/clipping.hpp"
#include "geometry/tolerances.hpp"

namespace plumb {
namespace {

double drop_on_corner(const Vec3& centre, double radius, const Vec3& corner) {
    const Vec2 aside = in_plan(corner - centre);
    const double rise_squared = radius * radius - glm::dot(aside, aside);
    return rise_squared < 0 ? infinity : centre.y - corner.y - std::sqrt(rise_squared);
}

/// Works in the upright plane through the edge, which cuts the ball in a circle.
double drop_on_edge(const Vec3& centre, double radius, const Vec3& from, const Vec3& to) {
    assert(radius > 0);
    const double run = glm::length(in_plan(to - from));
    if (run <= tolerances::rounding) return infinity;
    const Vec2 heading = in_plan(to - from) / run;
    const double aside = cross(heading, in_plan(centre - from));
    if (std::abs(aside) > radius) return infinity;
    const double circle = std::sqrt(radius * radius - aside * aside);
    const double slope = (to.y - from.y) / run;
    const double secant = std::sqrt(1 + slope * slope);
    const double along = glm::dot(heading, in_plan(centre - from));
    const double touches_at = along + circle * slope / secant;
    if (touches_at < 0 || touches_at > run) return infinity;
    return centre.y - (from.y + slope * along + circle * secant);
}

double drop_on_face(const Vec3& centre, double radius, const Convex& piece, const Vec3& normal) {
    if (is_null(normal)) return infinity;
    const Vec3 up = glm::normalize(normal.y < 0 ? -normal : normal);
    if (up.y <= tolerances::rounding) return infinity;
    const double drop = (glm::dot(centre, up) - piece.projection(up).high - radius) / up.y;
    return piece.inset_of(centre - Vec3(0, drop, 0) - up * radius) >= -tolerances::rounding ? drop : infinity;
}

}  // namespace

double ball_drop(const Vec3& centre, double radius, const Convex& piece) {
    if (radius <= 0) {
        const std::optional<LineSpan> span = clip_line(piece, centre, {0, -1, 0}, tolerances::rounding);
        return span ? span->within.low : infinity;
    }
    double drop = infinity;
    for (const Vec3& normal : piece.normals())
        drop = std::min(drop, drop_on_face(centre, radius, piece, normal));
    if (drop < infinity) return drop;
    for (const Vec3& corner : piece.corners()) drop = std::min(drop, drop_on_corner(centre, radius, corner));
    for (const auto [from, to] : piece.edges()) {
        drop = std::min(drop, drop_on_edge(centre, radius, piece.corners()[from], piece.corners()[to]));
    }
    return drop;
}

}  // namespace plumb
