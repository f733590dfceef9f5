#pragma once

#include "geometry/free_space.hpp"
#include "rules/analyses/room_access.hpp"

/// What leads from one room to another, or to the outside.
namespace plumb::routes {

using RoomId = std::uint32_t;
using Line = std::array<Vec2, 2>;

/// A door, or an opening that comes down to the floor.
struct Doorway {
    BodyId body = no_body;
    Line threshold;  ///< Across it, in the middle of its wall.
    Quad floor;      ///< Of the doorway and some way out from each face, with a positive `signed_area`.
    std::vector<RoomId> rooms;  ///< On either side.
    std::vector<Line> exits;  ///< Where a person who has gone out of it stands clear of the wall, in no room.
    bool is_at_ground = false;  ///< Whether one can walk up to its exits.
};

/// Where a stair meets a floor.
struct StairEnd {
    BodyId stair = no_body;
    std::uint32_t level = 0;
    Line step;                  ///< From the middle of a tread to the floor beyond it.
    double reach = 0;           ///< A person whose centre is this near to either point can step on.
    std::vector<RoomId> rooms;  ///< At those points.
    bool is_outside = false;    ///< The tread is in no room.

    [[nodiscard]] bool serves(const PlanPatch& patch) const;
};

class Passages {
public:
    Passages(const WorldState& world, const RoomAccess& access, double radius);

    std::vector<Doorway> doorways;
    std::vector<StairEnd> stair_ends;  ///< Those of one stair are together.

    struct OfRoom {
        std::vector<std::uint32_t> doorways;
        std::vector<std::uint32_t> stair_ends;
        std::vector<RoomId> inner_rooms;
    };
    std::vector<OfRoom> of_room;

    /// For each level: whether what lies outside its rooms is on the ground.
    std::vector<bool> is_at_ground;
    /// For each level: whether it has no door, or something unchecked that may be a lift.
    std::vector<bool> is_passed_over;

    /// A room with its doorways, less the rooms within it, as `free_patches` takes it.
    [[nodiscard]] std::vector<Ring> domain_of(RoomId room) const;

private:
    const Rooms& rooms_;
};

}  // namespace plumb::routes
