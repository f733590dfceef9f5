#include "world/store/plan_index.hpp"

#include <cassert>

namespace plumb {

void PlanIndex::set(BodyId body, const Spot& spot) {
    assert(spot.level < floors_.size() || is_empty(spot.bounds));
    assert(spot.ceiling == no_body || (spot.ceiling != body && spot.ceiling < spots_.size()));
    if (body >= spots_.size()) spots_.resize(std::size_t{body} + 1);
    Spot& stored = spots_[body];
    if (!is_empty(stored.bounds)) grid_of(stored).remove(body, in_plan(stored.bounds));
    stored = spot;
    if (is_empty(spot.bounds)) {
        ceilings_.erase(body);
        return;
    }
    if (const auto hung = ceilings_.find(body); hung != ceilings_.end())
        stored.bounds = merged(stored.bounds, hung->second.bounds);
    grid_of(stored).insert(body, in_plan(stored.bounds));
    if (spot.ceiling == no_body) {
        Interval& heights = floors_[spot.level].heights;
        heights = {std::min(heights.low, stored.bounds.min.y), std::max(heights.high, stored.bounds.max.y)};
        return;
    }
    Bounds& all_hung = ceilings_[spot.ceiling].bounds;
    all_hung = merged(all_hung, spot.bounds);
    set(spot.ceiling, Spot(spots_[spot.ceiling]));
}

void PlanIndex::query(const Bounds& box, FunctionRef<void(BodyId)> visit) const {
    for (const Floor& floor : floors_) {
        if (floor.heights.high < box.min.y || floor.heights.low > box.max.y) continue;
        floor.grid.query(in_plan(box), [&](BodyId body) {
            visit(body);
            if (const auto hung = ceilings_.find(body); hung != ceilings_.end())
                hung->second.grid.query(in_plan(box), visit);
        });
    }
}

bool PlanIndex::covers(BodyId body, const Spot& spot) const {
    const Spot stored = body < spots_.size() ? spots_[body] : Spot();
    if (is_empty(spot.bounds) || is_empty(stored.bounds))
        return is_empty(spot.bounds) == is_empty(stored.bounds);
    return stored.level == spot.level && stored.ceiling == spot.ceiling && wraps(stored.bounds, spot.bounds);
}

std::string_view PlanIndex::broken_invariant() const {
    std::vector<const HashGrid*> grids;
    grids.reserve(floors_.size() + ceilings_.size());
    for (const Floor& floor : floors_) grids.push_back(&floor.grid);
    for (const auto& [ceiling, hung] : ceilings_) grids.push_back(&hung.grid);
    std::size_t entries = 0;
    for (const HashGrid* grid : grids) {
        if (const std::string_view broken = grid->broken_invariant(); !broken.empty()) return broken;
        entries += grid->size();
    }
    for (BodyId body = 0; body < spots_.size(); ++body) {
        const Spot& spot = spots_[body];
        if (is_empty(spot.bounds)) continue;
        const auto hung = ceilings_.find(spot.ceiling);
        if (spot.ceiling != no_body &&
            (hung == ceilings_.end() || !wraps(spots_[spot.ceiling].bounds, spot.bounds)))
            return "a ceiling's spot does not cover what hangs from it";
        const HashGrid& grid = spot.ceiling == no_body ? floors_[spot.level].grid : hung->second.grid;
        if (!grid.holds(body, in_plan(spot.bounds))) return "a spot is not in its grid";
        --entries;
    }
    return entries == 0 ? "" : "a grid has an entry with no spot";
}

}  // namespace plumb
