#pragma once

#include "solids/solid.hpp"

namespace plumb {

struct Overlap {
    double depth = 0;   ///< The length of a move that parts the two.
    bool exact = true;  ///< Whether it is known that no shorter one does.
    Vec3 point{0};      ///< In both.
    Vec3 move{0};       ///< That move, for the first.
};

/// Which moves may be used to part two solids.
enum class Ways : std::uint8_t { any, not_down };

/// Whether the solids overlap by more than `tolerance`.
bool overlaps(const Solid& a, const Solid& b, double tolerance);
/// The same question, answered with how deeply and where. The depth of two finely curved meshes is a quick
/// estimate, unless it may be within `decisive_depth`, on which the caller's verdict turns.
std::optional<Overlap> overlap_of(const Solid& a, const Solid& b, double tolerance, Ways ways = Ways::any,
                                  double decisive_depth = 0);

/// A length that no separating translation is shorter than, found far more quickly than the move; 0 if they
/// do not overlap.
double least_depth(const Solid& a, const Solid& b, double tolerance);

/// For solids that overlap: the quick answer that the boxes around them give.
Overlap rough_overlap_of(const Solid& a, const Solid& b, Ways ways = Ways::any);

/// The distance between the solids' pieces, or infinity if it is more than `most`.
/// A solid wholly inside a mesh is as far from it as from its nearest face.
double distance_between(const Solid& a, const Solid& b, double most);
/// Whether the solids are within `reach` of each other, or one is inside the other.
bool in_contact(const Solid& a, const Solid& b, double reach);

}  // namespace plumb
