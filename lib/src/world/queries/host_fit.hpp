#pragma once

#include "world/assembly/poses.hpp"
#include "world/store/placed_solid.hpp"

/// Whether something attached fits its host. `check` and placement both ask here.
namespace plumb {

struct WallFit {
    double past_ends = 0;  ///< Each is how far it reaches past the wall there, or 0.
    double past_top = 0;
    double past_base = 0;
    bool is_too_tall = false;
    std::optional<double> rise;  ///< The move up or down that mends its height, if it needs one and one does.

    [[nodiscard]] double overhang() const { return std::max({past_ends, past_top, past_base}); }
};

/// Overhangs of `allowance` or less count as none.
WallFit fit_on_wall(const WorldState& world, BodyId wall, const WallPatch& patch, double allowance);

/// A move along a wall and up it, of what takes `patch` there, as a world vector.
Vec3 move_in_world(const WorldState& world, BodyId wall, const WallPatch& patch, const Vec2& move);

enum class CeilingFit : std::uint8_t { fits, outside, in_a_hole };

CeilingFit fit_on_ceiling(const WorldState& world, BodyId ceiling, const Item& item, const MeshShape* mesh,
                          double allowance);

}  // namespace plumb
