#pragma once

#include "solids/solid.hpp"

/// Walks over two solids at once. The first piece of each pair belongs to the first solid.
namespace plumb {

using PairScore = FunctionRef<double(const Bounds&, const Bounds&)>;

/// As `BoxTree::walk`, over pairs of pieces. If the score is how far `a` must travel along a unit direction
/// to touch `b`, giving that as `motion` lets the walk skip more.
void walk_piece_pairs(const Solid& a, const Solid& b, const double& limit, PairScore score,
                      FunctionRef<void(const Piece&, const Piece&)> visit,
                      const std::optional<Vec3>& motion = {});

/// Calls `visit` for each two pieces within `reach` of each other, which is more than 0, and some more, until
/// it returns false. Returns whether none did.
bool for_pieces_within(const Solid& a, const Solid& b, double reach,
                       FunctionRef<bool(const Piece&, const Piece&)> visit);

}  // namespace plumb
