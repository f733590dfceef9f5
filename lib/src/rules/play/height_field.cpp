#include "rules/play/height_field.hpp"

#include <Recast.h>

#include "solids/surface.hpp"

namespace plumb {
namespace {

Column tile_start(const Column& column) {
    return {column.x & ~(HeightField::tile_side - 1), column.y & ~(HeightField::tile_side - 1)};
}

}  // namespace

HeightField::Tile& HeightField::tile_at(const Column& column) {
    const Column first = tile_start(column);
    if (last_.second != nullptr && last_.first == first) return *last_.second;
    const auto [entry, is_new] = tiles_.try_emplace(key_of(first));
    if (is_new) rasterise(first, entry->second);
    last_ = {first, &entry->second};
    return entry->second;
}

const HeightField::Tile* HeightField::known_tile_at(const Column& column) const {
    const auto found = tiles_.find(key_of(tile_start(column)));
    return found == tiles_.end() ? nullptr : &found->second;
}

void HeightField::rasterise(const Column& first, Tile& tile) const {
    // Recast heaps what lies before a field onto its first row and column, so those are spare.
    constexpr int side = tile_side + 1;
    const Vec3 corner = origin + at_height(Vec2(first - 1) * cell, 0);
    const Bounds space{corner, corner + Vec3(side * cell, highest * rise, side * cell)};
    // It works in cells and steps, so that floats are enough.
    const std::array<float, 3> low{0, 0, 0};
    const std::array<float, 3> high{side, highest, side};
    rcContext quiet(false);
    const std::unique_ptr<rcHeightfield, decltype(&rcFreeHeightField)> field(rcAllocHeightfield(),
                                                                             rcFreeHeightField);
    if (!field || !rcCreateHeightfield(&quiet, *field, side, side, low.data(), high.data(), 1, 1))
        throw std::bad_alloc();
    const auto add = [&](const Facet& facet) {
        constexpr double steepest = 0.64;  // The cosine of 50 degrees.
        std::array<glm::vec3, 3> corners{};
        for (std::size_t k = 0; k < 3; ++k) corners[k] = (facet.corners[k] - corner) / Vec3(cell, rise, cell);
        const unsigned char area = std::abs(facet.front.y) >= steepest ? RC_WALKABLE_AREA : RC_NULL_AREA;
        if (!rcRasterizeTriangle(&quiet, &corners[0].x, &corners[1].x, &corners[2].x, area, *field, 2))
            throw std::bad_alloc();
    };
    bodies_.for_obstacles_near(space, [&](BodyId collider) {
        if (!counts_(collider)) return true;
        const Solid solid = solid_of(world_, {collider});
        return for_pieces_near(solid, space, [&](const Piece& piece) {
            for_facets_of(solid, piece, add);
            return true;
        });
    });
    tile.reached.fill(-1);
    for (int place = 0; place < tile_side * tile_side; ++place) {
        for (const rcSpan* span = field->spans[(place / tile_side + 1) * side + place % tile_side + 1];
             span != nullptr; span = span->next)
            tile.spans.push_back({static_cast<std::uint16_t>(span->smin),
                                  static_cast<std::uint16_t>(span->smax), span->area != RC_NULL_AREA});
        tile.starts[place + 1] = static_cast<std::uint32_t>(tile.spans.size());
    }
}

}  // namespace plumb
