#include "solids/sinking.hpp"

#include "geometry/tolerances.hpp"

namespace plumb {
namespace {

/// The width of the box around a solid, seen from above, across its narrowest side.
double narrowest_width(const Solid& solid) {
    const Solid box = box_around(solid);
    double least = infinity;
    for (int axis = 0; axis < 3; ++axis) {
        const Vec3 across = glm::cross(box.frame.axes[axis], Vec3(0, 1, 0));
        if (glm::length(across) > tolerances::same_pose)
            least =
                std::min(least, 2 * glm::dot(box.half, glm::abs(glm::normalize(across) * box.frame.axes)));
    }
    return least;
}

/// How the box around `a` passes through one piece of `b`, or through the box around all of it.
std::optional<Landing> landing_in_piece(const Solid& a, const Solid& b, const Convex& piece,
                                        double tolerance) {
    const Solid around = box_around(a);
    std::optional<Passage> met = passage({around.frame, around.half}, piece, {0, -1, 0}, 0);
    if (!met || met->travel.low > 0 || met->travel.high < 0) return std::nullopt;
    if (!b.is_mesh()) return landing_within(a, b, *met, tolerance);
    // The box around hilly terrain may reach far above what is sunk in it.
    met->travel.low = std::max(met->travel.low, -size_of(a.bounds).y);
    if (const std::optional<Landing> landing = landing_within(a, b, *met, tolerance)) return landing;
    // Flat terrain has no depth to reach lower with.
    const bool is_in_terrain = !b.is_solid_mesh() &&
                               met->sideways >= narrowest_width(a) - tolerances::same_pose &&
                               b.bounds.min.y > a.bounds.min.y + tolerance;
    return is_in_terrain ? std::optional(Landing{0, -met->travel.low, true}) : std::nullopt;
}

}  // namespace

std::optional<Landing> landing_within(const Solid& own, const Solid& other, const Passage& met,
                                      double tolerance) {
    const double sunk = -met.travel.low;
    if (sunk <= std::min(met.travel.high, met.sideways) + tolerances::same_pose) return Landing{0, sunk};
    const bool is_mostly_within = met.sideways >= narrowest_width(own) / 2 - tolerances::same_pose;
    if (is_mostly_within && other.bounds.min.y < own.bounds.min.y - tolerance) return Landing{0, sunk, true};
    return std::nullopt;
}

std::optional<Landing> landing_by_boxes(const Solid& a, const Solid& b, double tolerance) {
    const NearOrigin near(a, b);
    std::optional<Landing> best;
    for_pieces_near(b.is_mesh() ? box_around(near.b) : near.b, near.a.bounds, [&](const Piece& piece) {
        const std::optional<Landing> landing = landing_in_piece(near.a, near.b, piece.shape, tolerance);
        if (landing && (!best || best->is_sideways)) best = landing;
        return !best || best->is_sideways;
    });
    return best;
}

}  // namespace plumb
