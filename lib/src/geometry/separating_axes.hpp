#pragma once

#include <optional>

#include "geometry/convex.hpp"

/// Tests between two convex pieces by the separating axis theorem (Gottschalk, Lin and Manocha, "OBBTree").
namespace plumb {

struct Penetration {
    /// The shortest move that parts the two. If they are apart it is negative, and no larger than the
    /// distance.
    double depth = infinity;
    Vec3 direction{0, 1, 0};  ///< Of that move, for the first piece.
};

/// The shortest move of `a` that parts the two without going down.
Penetration penetration_not_down(const Convex& a, const Convex& b);

/// How far under the surface of `box` the deepest point of `piece` lies. The two overlap.
double deepest_in_box(const Convex& piece, const Frame& box, const Vec3& half);

/// Stops early, with some depth under `least`, once it is clear that the true one is under it too.
Penetration penetration(const Convex& a, const Convex& b, double least = -infinity);

struct Passage {
    Interval travel;  ///< How far the moving piece has gone when it first and last touches the other.
    double sideways;  ///< The shortest move across its path that would make it miss.
    Vec3 normal;      ///< Of the first contact, of any length, pointing against the motion.
};

/// `a` moves along the unit `direction`, from far behind to far ahead. There is no passage if it misses `b`,
/// or only brushes it: by `brush` or less, or by a quarter of their width if both are smaller than that
/// suggests.
/// With a negative `brush`, what comes that near is met.
std::optional<Passage> passage(const Convex& a, const Convex& b, const Vec3& direction, double brush);

}  // namespace plumb
