#pragma once

#include "solids/overlap.hpp"
#include "world/store/placed_solid.hpp"

/// When two things are in each other's way. `check` and placement both ask here.
namespace plumb {

/// Whether two things are compared at all. They are not if one has collisions off, if both are structure, or
/// if one is attached to the other or descends from it.
bool are_compared(const WorldState& world, const PlacedSolid& a, const PlacedSolid& b);

/// Whether both are on one wall, and so are compared as intervals along it and up it.
inline bool share_a_wall(const PlacedSolid& a, const PlacedSolid& b) {
    return a.patch && b.patch && a.parent == b.parent;
}

/// For two things that `are_compared`: whether they overlap by more than `tolerance`.
bool clash(const PlacedSolid& a, const PlacedSolid& b, double tolerance);
/// The same question, answered with how deeply and where.
std::optional<Overlap> clash_of(const WorldState& world, const PlacedSolid& a, const PlacedSolid& b,
                                double tolerance);

/// The same question, answered with `collision`, or `graze` if the depth is within either side's margin.
std::optional<Rule> judge_pair(const WorldState& world, const PlacedSolid& a, const PlacedSolid& b,
                               double tolerance);

/// Whether `a` is the one that should change: the item and not the structure, else the smaller, else the
/// lower id.
bool is_the_subject(const WorldState& world, const PlacedSolid& a, const PlacedSolid& b);

/// Whether `other` is an item with the same surface as `item`. Such a pair is a `duplicate` and no collision.
bool are_copies(const WorldState& world, const PlacedSolid& item, const PlacedSolid& other, double tolerance);

/// By their support shapes.
bool collides_with_anything(const WorldState& world, BodyId item, double tolerance);

}  // namespace plumb
