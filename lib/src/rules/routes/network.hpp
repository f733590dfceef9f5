#pragma once

#include "rules/routes/obstacles.hpp"
#include "rules/routes/passages.hpp"

namespace plumb::routes {

/// Where in one room a person's centre can be, as far as they can go without leaving it.
struct Part {
    PlanPatch patch;
    RoomId room = 0;
    std::uint32_t group = 0;  ///< The same for the parts between which one can walk.
    bool is_rough = false;    ///< It lacks some floor round corners, and stands for all of its room.
};

/// Which parts of a building's floors are joined to each other, and to the outside.
class RouteNetwork {
public:
    /// The group of all that can be reached from the outside.
    static constexpr std::uint32_t reached = 0;

    RouteNetwork(const WorldState& checked, const RoomAccess& ways_in, double width);

    const WorldState& world;
    const RoomAccess& access;
    const double radius;
    const Passages passages;

    [[nodiscard]] std::vector<Obstacle> obstacles_in(std::uint32_t level, const Rect& rect) const {
        return routes::obstacles_in(world, access.rooms(), outlines_, level, rect);
    }
    /// Room by room. A level that is passed over has none.
    [[nodiscard]] std::span<const Part> parts() const { return parts_; }
    [[nodiscard]] std::span<const Part> parts_of(std::size_t room) const {
        return parts().subspan(first_part_[room], first_part_[room + 1] - first_part_[room]);
    }
    /// Whether one can get to the far side of a doorway that has exits.
    [[nodiscard]] bool is_reached(const Doorway& doorway) const;
    /// Whether one can get on to the stair.
    [[nodiscard]] bool is_stair_reached(std::size_t end) const { return groups_[stair_node(end)] == reached; }
    /// Whether one can get to a room of the level, or to a door or a stair into one.
    [[nodiscard]] bool is_level_reached(std::uint32_t level) const { return is_level_reached_[level]; }

private:
    /// The nodes are the ground, what is outside the rooms of each level, the ends of stairs, and the parts.
    [[nodiscard]] static std::uint32_t outside_node(std::uint32_t level) { return 1 + level; }
    [[nodiscard]] std::uint32_t stair_node(std::size_t end) const {
        return static_cast<std::uint32_t>(1 + is_level_reached_.size() + end);
    }
    [[nodiscard]] std::uint32_t part_node(const Part& part) const {
        return stair_node(passages.stair_ends.size()) + static_cast<std::uint32_t>(&part - parts_.data());
    }
    using Link = std::array<std::uint32_t, 2>;
    void add_parts(RoomId room, bool may_be_rough, std::vector<Part>& found) const;
    [[nodiscard]] bool has_every_way(RoomId room, const PlanPatch& patch) const;
    void refine_lost_parts();
    void add_links(const Doorway& doorway, std::vector<Link>& links) const;
    void add_stair_links(std::size_t end, std::vector<Link>& links) const;
    void join_parts();

    MeshOutlines outlines_;
    std::vector<Part> parts_;
    std::vector<std::size_t> first_part_;
    std::vector<std::uint32_t> groups_;
    std::vector<bool> is_level_reached_;
};

/// Whether a person in `patch` can go out through the doorway.
bool leads_out(const Doorway& doorway, const PlanPatch& patch);

}  // namespace plumb::routes
