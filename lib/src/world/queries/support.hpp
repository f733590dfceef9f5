#pragma once

#include <functional>

#include "solids/drop.hpp"
#include "world/store/placed_solid.hpp"

/// The search for the first thing under another.
namespace plumb {

struct Support {
    Landing landing;
    std::optional<Ref> on;  ///< Without it, the ground.
};

struct SupportSearch {
    BelowMethod method = BelowMethod::box;
    double most = infinity;
    double tolerance = 0;
    const BoxTree* bodies = nullptr;  ///< Where to look, if not among all the world's.
    bool any_will_do =
        false;  ///< Whether to stop at the first firm landing, though it may not be the nearest.
    std::optional<Vec3> foot;  ///< Where a ray starts, if not at the middle of the underside.
    /// If set, it is asked once, when the search has met a crowd. A yes ends the search with what it has.
    std::function<bool()> is_needless;
    bool has_ground = true;  ///< With false, only objects are landed on.
    Purpose purpose = Purpose::support;
};

/// The shape by which a thing stands and carries.
inline Solid support_of(const WorldState& world, const Ref& ref) {
    return solid_of(world, ref, Purpose::support);
}

/// Says which things may be landed on. It is asked about a body with `cell` null, and then about each cell of
/// a grid.
using Counts = FunctionRef<bool(BodyId body, const Cell* cell)>;
inline constexpr auto anything_counts = [](BodyId /*body*/, const Cell* /*cell*/) { return true; };

/// What `subject` would land on, of the things that count and the ground. It is never itself or a ceiling.
std::optional<Support> find_support(const WorldState& world, const Ref& subject, const SupportSearch& search,
                                    Counts counts);

/// The drop to the ground of a body, or a cell of it, that spans `heights`. There is none if it is all under
/// the ground, or reaches through it over a sunken floor.
std::optional<Landing> landing_on_ground(const WorldState& world, BodyId body, const Interval& heights,
                                         double tolerance);

/// Whether the middle of an upright box is over the slab that lifts it, at a height within `gaps`.
bool lies_on_its_slab(const WorldState& world, BodyId item, const Solid& box, const Interval& gaps);

/// Whether `a` is met before `b`. At equal height a firm footing wins, then an object over the ground, and
/// then the one less sunk into and the lower id.
bool is_met_first(const WorldState& world, const Support& a, const Support& b);

/// The id of what it lands on, or "ground".
std::string id_of(const WorldState& world, const Support& support);

/// Where the `ray` and `sphere` methods start.
Probe probe_of(const WorldState& world, const Ref& subject, const Solid& solid, BelowMethod method);

}  // namespace plumb
