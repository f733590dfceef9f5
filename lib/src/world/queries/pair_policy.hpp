#pragma once

#include "solids/overlap.hpp"
#include "world/store/collider.hpp"

/// When two things are in each other's way. `check` and placement both ask here, so they cannot disagree.
namespace plumb {

/// Whether two things are compared at all. They are not if one has collisions off, if both are structure, or
/// if one is attached to the other or descends from it.
bool are_compared(const WorldState& world, const Collider& a, const Collider& b);

/// Whether both are on one wall, and so are compared as intervals along it and up it.
inline bool share_a_wall(const Collider& a, const Collider& b) {
    return a.patch && b.patch && a.parent == b.parent;
}

/// For two things that `are_compared`: whether they overlap by more than `tolerance`.
bool clash(const Collider& a, const Collider& b, double tolerance);
/// The same question, answered with how deeply and where.
std::optional<Overlap> clash_of(const WorldState& world, const Collider& a, const Collider& b,
                                double tolerance);

/// Whether an overlap is shallow enough to be no more than either side's margin.
Rule rule_for(const Collider& a, const Collider& b, const Overlap& overlap, double tolerance);

/// Whether two solids have the same shape and pose.
bool is_same_solid(const Solid& a, const Solid& b);

}  // namespace plumb
