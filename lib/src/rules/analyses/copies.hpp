#pragma once

#include "rules/analyses/crowd.hpp"

namespace plumb {

/// Sets of items with the same surface, to within the tolerance.
struct Duplicates {
    explicit Duplicates(CheckContext& context);

    static constexpr std::uint32_t none = 0xffffffff;

    std::vector<std::vector<BodyId>> sets;  ///< Each in ascending order.
    std::vector<std::uint32_t> set_of;      ///< By body; empty if there are no sets.

    [[nodiscard]] std::uint32_t set_holding(BodyId body) const {
        return set_of.empty() ? none : set_of[body];
    }
    [[nodiscard]] bool are_copies(BodyId a, BodyId b) const {
        return set_holding(a) != none && set_holding(a) == set_holding(b);
    }
};
}  // namespace plumb
