#pragma once

#include "rules/context.hpp"
#include "world/queries/rooms.hpp"

namespace plumb {

/// The rooms of the levels that have a door, and which of them have any way in.
class RoomAccess {
public:
    explicit RoomAccess(const CheckContext& context);

    [[nodiscard]] const Rooms& rooms() const { return rooms_; }
    [[nodiscard]] bool has_a_door(std::uint32_t level) const { return has_a_door_[level]; }
    /// Doors, openings that come down to the floor, and stairs.
    [[nodiscard]] std::span<const BodyId> ways() const { return ways_; }
    /// Whether one of those leads into it.
    [[nodiscard]] bool is_entered(std::size_t room) const { return is_entered_[room]; }

    /// Its floor item with the lowest id. Columns and the like are part of the building.
    [[nodiscard]] std::optional<Ref> furniture_in(std::size_t room) const;
    /// Of the smallest named zone round the point; empty if there is none.
    [[nodiscard]] std::string name_at(std::uint32_t level, const Vec2& point) const;

private:
    const WorldState& world_;
    std::vector<BodyId> ways_;
    std::vector<bool> has_a_door_;
    Rooms rooms_;
    std::vector<bool> is_entered_;
};

/// Whether it stands on the floor and is no part of the building.
bool is_loose_furniture(const WorldState& world, BodyId body);

}  // namespace plumb
