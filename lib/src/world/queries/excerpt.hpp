#pragma once

#include <set>

#include "world/queries/filter.hpp"
#include "world/store/placed_solid.hpp"

namespace plumb {

/// A part of a world, from which a small one is made, so that a check of it costs only what is in it.
///
/// Whatever is taken in brings what places it and what holds it up, and so stands as it did.
class Excerpt {
public:
    /// Things `gap` apart are in contact. What has one of `ignore_ids`, or descends from one, is never taken.
    Excerpt(const WorldState& world, double gap, std::span<const std::string> ignore_ids = {});

    void take(BodyId body);
    /// Takes each body that meets `space` and that `counts`. Of a grid, the cells there and under them.
    void take_within(const Bounds& space, FunctionRef<bool(BodyId)> counts);
    /// Makes a grid that needs support come whole, since any of its cells may be what holds the rest.
    void keep_grids_whole() { keeps_grids_whole_ = true; }
    /// With the nodes and the colliders too.
    void take_everything() { takes_everything_ = true; }

    /// `added` may be null. Meshes are not indexed again.
    [[nodiscard]] World world_with(const Item* added);

private:
    void take_what_it_needs(BodyId body);
    [[nodiscard]] Scene scene() const;

    const WorldState& world_;
    double gap_;
    Filter ignored_;
    ObjectFilter filter_;
    bool keeps_grids_whole_ = false;
    bool takes_everything_ = false;
    std::set<BodyId> bodies_;
    std::vector<BodyId> pending_;
    std::map<BodyId, std::set<Cell>> cells_;
    Bounds extent_;  ///< Of all that was searched.
};

/// Around an item that is only being tried, where it would stand.
Bounds bounds_of_tried(const WorldState& world, const Item& item);

}  // namespace plumb
