#include <algorithm>
#include <array>
#include <map>

#include "report/pictures/layers.hpp"

namespace plumb {
namespace {

constexpr int block_shades = 12;
/// Pixels. Columns are gathered into tiles at least this wide, and tiles this much wider get an outline.
constexpr double least_tile = 2;
constexpr double least_outlined_tile = 6;

/// The top of each tile, by row and then by column.
using Tiles = std::map<std::array<std::int64_t, 2>, double>;

Tiles tiles_of(const DrawnBlocks& blocks, double columns_to_a_tile) {
    const auto tile = [&](std::int32_t cell) { return std::llround(std::floor(cell / columns_to_a_tile)); };
    Tiles tiles;
    for (const DrawnBlocks::Column& column : blocks.columns) {
        double& top = tiles.try_emplace({tile(column.k), tile(column.i)}, column.top).first->second;
        top = std::max(top, column.top);
    }
    return tiles;
}

void paint_grid(Printer& out, const DrawnBlocks& blocks, const Interval& tops, const Sheet& sheet) {
    const double columns_to_a_tile = std::ceil(least_tile / (blocks.size * sheet.scale()));
    const double side = blocks.size * columns_to_a_tile;
    const bool outlined = side * sheet.scale() >= least_outlined_tile;
    const auto shade_of = [&](double top) {
        return tops.length() > 0 ? std::lround((top - tops.low) / tops.length() * (block_shades - 1)) : 0;
    };

    std::map<long, std::string> shades;
    const Tiles tiles = tiles_of(blocks, columns_to_a_tile);
    for (auto tile = tiles.begin(); tile != tiles.end();) {
        const auto [row, first] = tile->first;
        const long shade = shade_of(tile->second);
        std::int64_t end = first + 1;
        // Without outlines, a run of one shade is one rectangle.
        while (++tile != tiles.end() && !outlined && tile->first == std::array{row, end} &&
               shade_of(tile->second) == shade) {
            ++end;
        }
        const Rect run = sheet.at(
            Rect{blocks.origin + Vec2(first, row) * side, blocks.origin + Vec2(end, row + 1) * side});
        shades[shade] += fmt::format("M{}H{}V{}H{}Z", sheet.pair(run.min), sheet.figure(run.max.x),
                                     sheet.figure(run.max.y), sheet.figure(run.min.x));
    }
    for (const auto& [shade, data] : shades) {
        const std::string colour = relief_colour(static_cast<double>(shade) / (block_shades - 1));
        paint_object(out, *blocks.object, data,
                     fmt::format(R"( fill="{}" stroke="{}")", colour, outlined ? "#fbfaf7" : colour));
    }
}

}  // namespace

std::string relief_colour(double height) {
    constexpr Vec3 low{232, 234, 220};
    constexpr Vec3 high{122, 140, 116};
    const Vec3 colour = glm::round(glm::mix(low, high, height));
    return fmt::format("#{:02x}{:02x}{:02x}", static_cast<int>(colour.x), static_cast<int>(colour.y),
                       static_cast<int>(colour.z));
}

void paint_blocks(Printer& out, const LevelDrawing& level, const Sheet& sheet) {
    Interval tops = nowhere;
    std::vector<const DrawnBlocks*> grids;
    for (const DrawnBlocks& blocks : level.blocks) {
        grids.push_back(&blocks);
        for (const DrawnBlocks::Column& column : blocks.columns) {
            tops = {std::min(tops.low, column.top), std::max(tops.high, column.top)};
        }
    }
    std::stable_sort(grids.begin(), grids.end(),
                     [](auto* a, auto* b) { return a->heights.low < b->heights.low; });
    for (const DrawnBlocks* blocks : grids) paint_grid(out, *blocks, tops, sheet);
}

}  // namespace plumb
