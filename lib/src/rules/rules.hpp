#pragma once

#include "rules/context.hpp"

/// The rules, one to a file. Each adds its findings to the context.
namespace plumb {

class Footings;

/// Sets of items with the same shape and pose.
struct Duplicates {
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
/// `crowded` lists the bodies whose bounds overlap another's, which are all that can be copies or collide in
/// space.
Duplicates find_duplicates(const WorldState& world, std::span<const BodyId> crowded);

void check_duplicates(CheckContext& context, const Duplicates& duplicates);
/// `collision` and `graze`.
void check_collisions(CheckContext& context, std::span<const BodyId> crowded, const Duplicates& duplicates);
void check_floating(CheckContext& context, const Footings& footings);
void check_hanging(CheckContext& context, const Footings& footings);
void check_unstable(CheckContext& context, const Footings& footings);
void check_wall_fit(CheckContext& context);
void check_ceiling_fit(CheckContext& context);
void check_wall_overlap(CheckContext& context);
void check_door_blocked(CheckContext& context);
void check_clearance(CheckContext& context);
void check_data(CheckContext& context);
void check_unchecked(CheckContext& context);

}  // namespace plumb
