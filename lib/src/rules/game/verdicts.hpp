#pragma once

#include <variant>

#include "rules/game/prop_metrics.hpp"

namespace plumb {

struct Breach {
    Rule rule;
    bool is_with_a_prop = false;  ///< A collision that is with another prop, and not with a wall.
};

/// Nothing to say of a prop, the rule that it breaks, or why it may.
using PropVerdict = std::variant<std::monostate, Breach, Excuse>;

/// `situations` and `shapes` are by prop.
std::vector<PropVerdict> judge_props(const CheckContext& context, const ObjectRoles& roles,
                                     std::span<const PropMetrics> metrics,
                                     std::span<const std::uint32_t> shapes);

}  // namespace plumb
