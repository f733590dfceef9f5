#pragma once

#include <variant>

#include "rules/game/holding.hpp"

namespace plumb {

/// What can be amiss with a prop, the gravest first.
enum class PlacementFault : std::uint8_t { stray, hidden, cut, deep, in_the_air };

struct Breach {
    PlacementFault fault;
    Severity severity = Severity::error;  ///< A warning, where there is doubt.
};

/// Nothing to say of a prop, the fault that it has, or why it may.
using PropVerdict = std::variant<std::monostate, Breach, Excuse>;

/// The game profile's judgement of where each prop of a level is.
struct PropVerdicts {
    explicit PropVerdicts(CheckContext& context);

    const ObjectRoles& roles;
    std::vector<PropMetrics> metrics;  ///< By prop, as are the next three.
    std::vector<PropVerdict> verdicts;
    std::vector<const LooseGroup*> group_of;      ///< Null for one that is held.
    std::vector<const Unchecked*> unknown_under;  ///< What may hold it, if nothing else does.
    std::vector<LooseGroup> groups;
};

/// Why a body was taken as meant, if it was.
std::optional<Excuse> excuse_of(const WorldState& world, const PropVerdicts& facts, BodyId body);

}  // namespace plumb
