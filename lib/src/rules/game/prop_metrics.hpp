#pragma once

#include "rules/analyses/surface_samples.hpp"
#include "rules/game/object_roles.hpp"
#include "rules/game/thresholds.hpp"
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

    std::optional<Support> support;  ///< What it would land on.
    BodyId lowest = no_body;         ///< The part that would.
    double free_gap = 0;             ///< By how much it may hover.
    bool stands = false;             ///< On that, or so near as not to show.
    bool is_on_a_floor =
        false;  ///< Scenery that faces up is level with its bottom. Known only if it overlaps.
    bool is_in_scenery = false;  ///< It does more than graze some.
    bool overlaps = false;       ///< Anything, by more than the tolerance.
    bool mingles = false;        ///< It does more than graze another prop.
    bool is_ragged = false;      ///< As a rock or a plant is. Known only if it overlaps or is in the air.
    Share hidden;                ///< In scenery, or under it. The share is of all the scenery together.
    Share cut;                   ///< Off from the rest of it, by a wall.
    double cut_depth = 0;        ///< How far that part reaches past the wall's face.
    Share deep;                  ///< Inside another prop.
};

PropMetrics measure_prop(const CheckContext& context, const ObjectRoles& roles, const SurfaceSamples& sampler,
                         const Prop& prop);

/// How deep a prop may be in something and only graze it.
double grazing_depth(const CheckContext& context, const Prop& prop);
/// A door, a wardrobe or a tree, which nobody hangs just over the floor.
inline bool is_made_to_stand(const Prop& prop) {
    const Vec3 size = prop.size();
    return size.y > game::largest_prop / 2 && size.y > std::min(size.x, size.z) / 2;
}
/// A sign, a decal or a door.
inline bool is_thin(const Prop& prop) {
    return smallest(prop.size()) < 0.15 * largest(prop.size());
}

}  // namespace plumb
