#pragma once

#include <functional>
#include <glm/ext/vector_int2.hpp>
#include <unordered_map>

#include "rules/play/physics_bodies.hpp"

namespace plumb {

using Column = glm::ivec2;

/// The surfaces of a level's colliders as columns of spans, which Recast rasterises a tile at a time as they
/// are asked for.
class HeightField {
public:
    /// In steps of `rise` from `origin`.
    struct Span {
        std::uint16_t low;
        std::uint16_t high;
        bool is_walkable;  ///< Its top is no steeper than a player climbs.
    };
    static constexpr int tile_side = 32;
    static constexpr int highest = 8191;

    struct Tile {
        std::vector<Span> spans;
        std::array<std::uint32_t, tile_side * tile_side + 1> starts{};
        /// For its user: the first height reached in each column, or -1.
        std::array<std::int16_t, std::size_t{tile_side} * tile_side> reached;
    };

    using Counts = std::function<bool(BodyId collider)>;
    HeightField(const WorldState& world, const PhysicsBodies& bodies, Counts counts, const Vec3& corner,
                double cell_size, double step_height)
        : origin(corner),
          cell(cell_size),
          rise(step_height),
          world_(world),
          bodies_(bodies),
          counts_(std::move(counts)) {}

    const Vec3 origin;
    const double cell;
    const double rise;

    [[nodiscard]] Column column_at(const Vec2& point) const {
        return glm::clamp(glm::floor((point - in_plan(origin)) / cell), -0x1p30, 0x1p30);
    }
    [[nodiscard]] Vec3 point_at(const Column& column, int height) const {
        return origin + at_height((Vec2(column) + 0.5) * cell, height * rise);
    }
    static std::size_t place_in_tile(const Column& column) {
        return static_cast<std::size_t>(column.y & (tile_side - 1)) * tile_side +
               static_cast<std::size_t>(column.x & (tile_side - 1));
    }
    static std::uint64_t key_of(const Column& column) {
        return std::uint64_t{static_cast<std::uint32_t>(column.x)} << 32U |
               static_cast<std::uint32_t>(column.y);
    }

    Tile& tile_at(const Column& column);
    /// Null if it has not been made.
    [[nodiscard]] const Tile* known_tile_at(const Column& column) const;
    /// From the bottom up.
    std::span<const Span> spans_at(const Column& column) {
        const Tile& tile = tile_at(column);
        const std::size_t place = place_in_tile(column);
        return {tile.spans.data() + tile.starts[place], tile.spans.data() + tile.starts[place + 1]};
    }
    [[nodiscard]] std::size_t tiles_made() const { return tiles_.size(); }

private:
    void rasterise(const Column& first, Tile& tile) const;

    const WorldState& world_;
    const PhysicsBodies& bodies_;
    Counts counts_;
    std::unordered_map<std::uint64_t, Tile> tiles_;
    std::pair<Column, Tile*> last_{Column(0), nullptr};
};

}  // namespace plumb
