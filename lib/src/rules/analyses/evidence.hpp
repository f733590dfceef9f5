#pragma once

#include <plumb/check.hpp>

#include "world/queries/objects.hpp"

/// What a finding carries so that a report or a fix need not search for it again.
namespace plumb {

/// If the finding has a `move`, makes it apply to `things` and all that descends from them.
void set_moved(const WorldState& world, std::span<const Ref> things, Finding& finding);

/// For a fault between two things, once its `move` is known: `other`, `region`, and `moved` for the subject.
void set_evidence(const WorldState& world, const Ref& subject, const Ref& other, const Bounds& region,
                  Finding& finding);

/// What two boxes share or, along an axis on which they are apart, what lies between them.
inline Bounds region_between(const Bounds& a, const Bounds& b) {
    const Bounds common = common_part(a, b);
    return {glm::min(common.min, common.max), glm::max(common.min, common.max)};
}

}  // namespace plumb
