#pragma once

#include "world/store/placed_solid.hpp"

namespace plumb {

/// A space that the walls of one level enclose, whatever openings they have.
struct Room {
    std::uint32_t level = 0;
    Ring outline;  ///< A hair within the walls' faces.
    double area = 0;
    std::vector<BodyId> walls;  ///< Sorted.
};

class Rooms {
public:
    /// Of the levels that are `wanted`.
    Rooms(const WorldState& world, const std::vector<bool>& wanted);

    [[nodiscard]] const std::vector<Room>& all() const { return rooms_; }
    /// The innermost one round a point.
    [[nodiscard]] std::optional<std::size_t> room_at(std::uint32_t level, const Vec2& point) const;
    /// The innermost other room that holds this one, as a hall does a booth.
    [[nodiscard]] std::optional<std::size_t> room_around(std::size_t room) const;
    /// Those whose rectangles meet `rect`, and a few more, in order.
    [[nodiscard]] std::vector<std::size_t> rooms_near(std::uint32_t level, const Rect& rect) const;

private:
    std::vector<Room> rooms_;
    BoxTree tree_;  ///< Its heights are the numbers of levels.
};

}  // namespace plumb
