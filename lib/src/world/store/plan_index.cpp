#include "world/store/plan_index.hpp"

namespace plumb {

void PlanIndex::set(BodyId body, const Spot& spot) {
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

}  // namespace plumb
