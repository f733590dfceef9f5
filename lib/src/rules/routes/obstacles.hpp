#pragma once

#include "rules/routes/item_outlines.hpp"
#include "world/queries/rooms.hpp"

/// A level as a plan of what stops a person who walks on it.
namespace plumb::routes {

/// A convex part of something, as `free_patches` takes it.
struct Obstacle {
    Ring figure;
    Rect rect;
    BodyId body = no_body;
};

/// The slabs of one level round a place.
class Floors {
public:
    Floors(const WorldState& world, std::uint32_t level, const Rect& rect);

    /// World Y of the highest slab at a point, if there is one.
    [[nodiscard]] std::optional<double> slab_at(const Vec2& point) const;
    /// The same, or else of the level's plane.
    [[nodiscard]] double at(const Vec2& point) const { return slab_at(point).value_or(plane_); }
    /// From the lowest floor to the highest, the level's plane included.
    [[nodiscard]] const Interval& heights() const { return heights_; }
    /// The highest first.
    [[nodiscard]] std::span<const BodyId> slabs() const { return slabs_; }
    [[nodiscard]] double top_of(BodyId slab) const;

private:
    const WorldState& world_;
    double plane_;
    Interval heights_;
    std::vector<BodyId> slabs_;
};

/// All that reaches into `rect` between a step's height and a head's, with the holes in the floor, and the
/// edges in it that are too high to step over.
std::vector<Obstacle> obstacles_in(const WorldState& world, const Rooms& rooms, const MeshOutlines& outlines,
                                   std::uint32_t level, const Rect& rect);

/// They refer to `obstacles`.
std::vector<const Ring*> figures_of(std::span<const Obstacle> obstacles);

}  // namespace plumb::routes
