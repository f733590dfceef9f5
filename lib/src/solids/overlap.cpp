#include "solids/overlap.hpp"

#include "geometry/distance.hpp"
#include "geometry/tolerances.hpp"
#include "solids/minimum_translation.hpp"
#include "solids/piece_pairs.hpp"
#include "solids/witness.hpp"

namespace plumb {
namespace {

/// The least distance between pieces, but stopping at the first that is `enough`.
double nearest_pieces(const Solid& first, const Solid& second, double most, double enough) {
    if (distance_between(first.bounds, second.bounds) > most) return infinity;
    const NearOrigin near(first, second);
    double nearest = infinity;
    double limit = most;
    walk_piece_pairs(
        cropped(near.a, grown(near.b.bounds, most)), cropped(near.b, grown(near.a.bounds, most)), limit,
        [](const Bounds& a, const Bounds& b) { return distance_between(a, b); },
        [&](const Piece& a, const Piece& b) {
            const double distance = distance_between(a.shape, b.shape, limit);
            if (distance > limit) return;
            nearest = distance;
            limit = distance <= enough ? -infinity : distance - tolerances::rounding;
        });
    return nearest;
}

}  // namespace

bool overlaps(const Solid& a, const Solid& b, double tolerance) {
    if (depth_of(a.bounds, b.bounds) <= tolerance) return false;
    const NearOrigin near(a, b);
    return find_witness(near.a, near.b, tolerance, Effort::any).has_value();
}

std::optional<Overlap> overlap_of(const Solid& a, const Solid& b, double tolerance, Ways ways,
                                  double decisive_depth) {
    if (depth_of(a.bounds, b.bounds) <= tolerance) return std::nullopt;
    const NearOrigin near(a, b);
    const std::optional<Witness> witness = find_witness(near.a, near.b, tolerance, Effort::deepest);
    if (!witness) return std::nullopt;
    const Vec3 move = minimum_translation(near.a, near.b, tolerance, *witness, ways, decisive_depth);
    const bool is_exact = glm::length(move) <= witness->depth + tolerances::same_pose;
    const double depth = is_exact && a.is_convex() && b.is_convex()
                             ? witness->depth
                             : std::max(glm::length(move), witness->depth);
    return Overlap{depth, is_exact, witness->point + near.origin, move};
}

double least_depth(const Solid& a, const Solid& b, double tolerance) {
    const NearOrigin near(a, b);
    const std::optional<Witness> witness = find_witness(near.a, near.b, tolerance, Effort::deepest);
    return witness ? witness->depth : 0;
}

Overlap rough_overlap_of(const Solid& a, const Solid& b, Ways ways) {
    // The box around a sheet is flat, and two of those in one plane do not overlap.
    const auto around = [](const Solid& solid) {
        const Solid box = box_around(solid);
        return box_solid(box.frame, box.half + tolerances::same_pose);
    };
    Overlap rough = overlap_of(around(a), around(b), 0, ways).value_or(Overlap{});
    rough.exact = false;
    return rough;
}

double distance_between(const Solid& a, const Solid& b, double most) {
    return nearest_pieces(a, b, most, 0);
}

bool in_contact(const Solid& a, const Solid& b, double reach) {
    if (nearest_pieces(a, b, reach, reach) <= reach) return true;
    return (a.is_solid_mesh() || b.is_solid_mesh()) && overlaps(a, b, 0);
}

}  // namespace plumb
