#pragma once

#include "rules/game/prop_metrics.hpp"

namespace plumb {

/// Props that hold each other, and lead to no scenery.
struct LooseGroup {
    std::vector<std::uint32_t> props;
    std::uint32_t base = 0;          ///< The prop that would land first, or else the largest.
    std::optional<Support> support;  ///< What that is, outside the group.
    BodyId lowest = no_body;         ///< The part that would.
    bool grazes_something = false;
};

/// A prop is held if it rests on, is set in, hangs from or lies flat against something that is held, and
/// scenery is. A prop for which `belongs_on_the_floor` is held only in the first two ways.
std::vector<LooseGroup> loose_groups(CheckContext& context, const ObjectRoles& roles,
                                     std::span<const PropMetrics> metrics,
                                     FunctionRef<bool(std::uint32_t prop)> belongs_on_the_floor);

}  // namespace plumb
