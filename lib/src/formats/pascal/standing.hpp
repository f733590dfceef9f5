#pragma once

#include "formats/pascal/level_slabs.hpp"

/// How the objects of one level meet its slabs, its walls and the terrain.
namespace plumb::pascal {

/// The terrain as a level sees it. It is flat, at the level's plane, for all but those at the site's height.
class LevelGround {
public:
    LevelGround(const Draft& draft, const LevelDraft& level);

    [[nodiscard]] bool is_at_site_height() const { return is_at_site_height_; }
    [[nodiscard]] bool is_sculpted() const { return field_ != nullptr; }
    [[nodiscard]] double height_at(const Vec2& point) const;
    /// Into how many parts to cut a line, so that the ground along each is nearly level.
    [[nodiscard]] int parts_in(double length) const;

private:
    const HeightField* field_ = nullptr;
    Frame building_;
    bool is_at_site_height_ = false;
};

/// Pins an item that has footprints of its own to the slab under them, and lifts one that stands on no slab
/// onto the terrain. Returns whether the terrain carries it.
bool stand_item(const Draft& draft, const LevelSlabs& slabs, const LevelGround& ground, std::uint32_t slot,
                Item& item);

/// The stretches of a wall that reach below its base: to a lower floor, or to the terrain if it `fills`.
std::vector<WallStep> steps_under(const Wall& wall, const LevelSlabs& slabs, const LevelGround& ground,
                                  bool fills);

/// Gives a pool its sides, and a slab that fills to the terrain its skirt.
void add_slab_sides(const SlabTraits& traits, const LevelGround& ground, Slab& slab);

/// Tags as mounted the shelves and wall-hung items that are near a wall.
void mount_by_walls(Draft& draft, const LevelDraft& level);

}  // namespace plumb::pascal
