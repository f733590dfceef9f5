#pragma once

#include "rules/analyses/unknowns.hpp"
#include "rules/context.hpp"
#include "rules/game/object_roles.hpp"
#include "world/queries/support.hpp"

namespace plumb {

/// How one prop stands among the scenery and the other props. These are measures, and no verdict yet.
struct PropMetrics {
    /// How much of it one other object takes.
    struct Share {
        double share = 0;
        BodyId part = no_body;  ///< Of the prop.
        Ref other;
    };

    double stray_by = 0;             ///< Its distance from the scenery, if it is too far.
    std::optional<Support> support;  ///< What it would land on.
    BodyId lowest = no_body;         ///< The part that would.
    double free_gap = 0;             ///< By how much it may hover.
    bool stands = false;             ///< On that, or so near as not to show.
    bool is_on_a_floor =
        false;  ///< Scenery that faces up is level with its bottom. Known only if it overlaps.
    bool touches_a_prop = false;  ///< Known only if it does not stand, as is the next.
    bool reaches_into_scenery = false;
    bool is_set_in_scenery = false;  ///< It does more than lean on scenery, or hangs from it.
    bool overlaps = false;           ///< Anything, by more than the tolerance.
    bool mingles = false;            ///< It does more than lean on another prop.
    bool is_thin = false;
    bool may_be_held = false;  ///< By something that is `unchecked`.
    Share hidden;              ///< In scenery, or under it. The share is of all the scenery together.
    Share cut;                 ///< Off from the rest of it, by a wall.
    Share deep;                ///< Inside another prop.
};

PropMetrics measure_prop(const CheckContext& context, const ObjectRoles& roles, const Unknowns& unknowns,
                         const Prop& prop);

}  // namespace plumb
