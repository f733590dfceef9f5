#pragma once

#include "rules/analyses/node_tree.hpp"

namespace plumb {

/// One item, or several that make one thing.
struct Thing {
    std::vector<BodyId> parts;  ///< The largest first.
    Bounds bounds;              ///< Tight.
    Solid box;                  ///< Around it, turned as its largest part is, with Y the upright axis.
    std::uint32_t shape = 0;    ///< From 1. It shares this with its copies.

    [[nodiscard]] Vec3 size() const { return box.half * 2.0; }
    /// Lying down, as a pallet, a rug or a platform does.
    [[nodiscard]] bool is_flat() const;
};

/// Gathers `items` into things. Unlike items that touch are one thing if they share a place, or a parent that
/// stands among them, and no floor does. `bounds` is by body.
LargeVector<Thing> assemble(const WorldState& world, const NodeTree& tree, std::span<const BodyId> items,
                            std::span<const Bounds> bounds);
/// Of these parts, which it puts in order.
Thing thing_of(const WorldState& world, std::vector<BodyId> parts, std::span<const Bounds> bounds);

}  // namespace plumb
