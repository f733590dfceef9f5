#pragma once

#include "rules/fixes/trial.hpp"

namespace plumb {

/// The ways open to something that is not on a wall, besides the level ones.
struct Freedom {
    bool may_rise = false;
    bool may_fall = false;
};

struct WayOut {
    enum class Quality : std::uint8_t {
        clean,        ///< It starts no other finding.
        keeps_place,  ///< It does start one, but keeps its slab and its room.
        any
    };
    Vec3 move{0};  ///< In the world.
    Quality quality = Quality::any;
    bool is_shortest = false;  ///< No way out of the fault is shorter, clean or not.

    [[nodiscard]] bool is_better_than(const WayOut& other) const;
};

/// The shortest clean move nearby, or else the best that ends the fault at all. It is a best-first search:
/// each place that is in something leads to the places just clear of that, in each direction.
///
/// `given` is a move that is known to end the fault. None is looked for that is shorter than `least`.
std::optional<WayOut> find_way_out(const MoveTrial& trial, const Freedom& freedom,
                                   const std::optional<Vec3>& given, double least);

}  // namespace plumb
