#pragma once

#include "rules/play/physics_bodies.hpp"

namespace plumb {

/// An upright capsule where the player starts.
struct Player {
    NodeId node;
    Vec3 feet{0};
    double radius = 0;
    double height = 0;
    std::uint32_t mask = ~0U;  ///< The layers that stop it.
    bool is_a_marker = false;  ///< So its size, and how far its feet are under it, are guessed.
};

/// Those that the settings choose, or else the bodies that the scene controls, or else its spawn markers. A
/// part has none.
struct Players {
    explicit Players(CheckContext& context);

    std::vector<Player> all;
};

/// The first collider under any of the player, of a layer in `mask`.
std::optional<FirstCrossing> ground_for(const PhysicsBodies& bodies, const Player& player,
                                        std::uint32_t mask);
/// What may be its ground, if it has no other that was read; else null.
const Unchecked* unknown_ground_of(CheckContext& context, const Player& player);

}  // namespace plumb
