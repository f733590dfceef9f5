#pragma once

#include <unordered_map>

#include "geometry/interval.hpp"
#include "index/hash_grid.hpp"
#include "world/store/body.hpp"

namespace plumb {

inline bool wraps(const Bounds& outer, const Bounds& inner) {
    return meet(outer, {inner.min, inner.min}) && meet(outer, {inner.max, inner.max});
}

/// What takes up the plan: a hash grid for each level, and one for what hangs from each ceiling.
class PlanIndex {
public:
    explicit PlanIndex(std::size_t level_count) : floors_(level_count) {}

    struct Spot {
        Bounds bounds;  ///< Empty for a body that takes no space.
        std::uint32_t level = 0;
        BodyId ceiling = no_body;  ///< The one it hangs from, which must have a spot already.
    };
    void set(BodyId body, const Spot& spot);

    /// Calls `visit` once for each body, of any level, that overlaps `box`, and for some that only come near.
    void query(const Bounds& box, FunctionRef<void(BodyId)> visit) const;
    /// The same for one level's bodies, at any height, less those that hang from ceilings.
    void query_floor(std::uint32_t level, const Rect& rect, FunctionRef<void(BodyId)> visit) const {
        floors_[level].grid.query(rect, visit);
    }

    /// Starts to fetch what moving a body to `point` of a level will read.
    void prefetch_near(BodyId body, std::uint32_t level, const Vec2& point) const {
        prefetch(&spots_[body]);
        floors_[level].grid.prefetch_near(point);
    }

    /// Whether the body has a spot that covers this one, or none if this is empty.
    [[nodiscard]] bool covers(BodyId body, const Spot& spot) const;
    /// The first invariant that does not hold, or nothing. It reads every grid.
    [[nodiscard]] std::string_view broken_invariant() const;

private:
    struct Floor {
        HashGrid grid;
        Interval heights = nowhere;  ///< Of all that it ever held.
    };

    HashGrid& grid_of(const Spot& spot) {
        return spot.ceiling == no_body ? floors_[spot.level].grid : ceilings_[spot.ceiling].grid;
    }

    struct Hung {
        HashGrid grid;
        Bounds bounds;  ///< Of all that it ever held. Its ceiling's spot covers this, which is how a query
                        ///< gets here.
    };

    std::vector<Floor> floors_;
    std::unordered_map<BodyId, Hung> ceilings_;
    LargeVector<Spot> spots_;
};

}  // namespace plumb
