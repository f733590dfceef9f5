#include "report/pictures/pictures.hpp"

#include <unordered_set>

#include "report/pictures/layers.hpp"
#include "scene/names.hpp"

namespace plumb {
namespace {

Rect rect_of_column(const DrawnBlocks& blocks, std::int32_t i, std::int32_t k) {
    const Vec2 corner = blocks.origin + Vec2(i, k) * blocks.size;
    return {corner, corner + blocks.size};
}

/// What the picture shows: everything, but not all of a floor that is far larger than what stands on it.
Rect area_of_level(const LevelDrawing& level) {
    Rect things;
    for (const DrawnItem& item : level.items) things = merged(things, rect_of(item.hull));
    for (const DrawnWall& wall : level.walls) {
        for (const Quad& piece : wall.pieces) things = merged(things, rect_of(piece));
        for (const DrawnOpening& opening : wall.openings) things = merged(things, rect_of(opening.cut));
    }
    for (const DrawnBlocks& blocks : level.blocks) {
        for (const auto& column : blocks.columns)
            things = merged(things, rect_of_column(blocks, column.i, column.k));
    }
    Rect floors;
    for (const DrawnArea& slab : level.slabs) floors = merged(floors, rect_of(*slab.outline));
    if (things.min.x > things.max.x) return floors;

    constexpr double least_reach = 20;
    const Rect reach = grown(things, std::max(glm::distance(things.min, things.max), least_reach));
    return meet(floors, reach)
               ? merged(things, {glm::max(floors.min, reach.min), glm::min(floors.max, reach.max)})
               : things;
}

std::string caption_of(const LevelDrawing& level, const Rect& area) {
    const auto metres = [](double length) { return std::round(length * 100) / 100 + 0.0; };
    if (area.min.x > area.max.x) return "Nothing to draw";
    const Vec2 size = area.max - area.min;
    return fmt::format("{} × {} m, at elevation {} m{}", metres(size.x), metres(size.y), metres(level.plane),
                       level.blocks.empty() ? "" : " · darker blocks are higher");
}

LevelPicture picture_of(const LevelDrawing& level, std::span<const Vec2> points, Viewer viewer) {
    const Level& own = *level.level;
    const Rect area = area_of_level(level);
    LevelPicture picture{own.id, own.labels && !own.labels->name.empty() ? own.labels->name : own.id,
                         caption_of(level, area), Sheet(area)};
    const Sheet& sheet = picture.sheet;
    const std::vector<StackedItem> items = stack_items(level, sheet);

    Printer out;
    out.print("<g stroke-width=\"{:.2g}\" stroke-linejoin=\"round\">\n", sheet.pen() * 0.9);
    paint_slabs(out, level, sheet);
    paint_blocks(out, level, sheet);
    paint_items(out, items, sheet);
    paint_walls(out, level, sheet);
    paint_openings(out, level, sheet);
    out.write("</g>\n");
    picture.svg = std::move(out.pending());

    TakenSpace pins(sheet.size(), 1);
    for (const Vec2& point : points) pins.take(grown(sheet.at(Rect{point, point}), 3));
    picture.labels = label_items(items, sheet, 1, pins);
    if (viewer == Viewer::zooming) {
        // The scale, in pixels to a metre, at which most furniture has room for its name.
        constexpr double close_scale = 110;
        picture.close_size = std::min(0.5, sheet.scale() / close_scale);
        picture.close_labels = label_items(items, sheet, picture.close_size, pins).svg;
    }
    return picture;
}

/// Finds the objects that findings name, one level at a time.
class SpotFinder {
public:
    SpotFinder(std::span<const Finding> findings, ScenePictures& pictures) : pictures_(pictures) {
        for (const Finding& finding : findings) {
            for (const std::string& id : marked_ids(finding)) {
                if (!wanted_.insert(id).second) continue;
                if (const auto block = parse_block_id(id)) cells_[block->grid].push_back(block->cell);
            }
        }
    }

    void search(const LevelDrawing& drawing, std::size_t level) {
        for (const DrawnArea& area : drawing.slabs) add(area.object->id, level, *area.outline);
        for (const DrawnArea& area : drawing.ceilings) add(area.object->id, level, *area.outline);
        for (const DrawnItem& item : drawing.items) add(item.object->id, level, item.hull);
        for (const DrawnWall& wall : drawing.walls) {
            for (const Quad& piece : wall.pieces) add(wall.object->id, level, piece);
            for (const DrawnOpening& opening : wall.openings) add(opening.object->id, level, opening.cut);
        }
        for (const DrawnBlocks& blocks : drawing.blocks) {
            for (const Cell& cell : cells_[blocks.object->id]) {
                const auto [low, high] = rect_of_column(blocks, cell[0], cell[2]);
                add(block_id(blocks.object->id, cell), level,
                    Quad{low, {high.x, low.y}, high, {low.x, high.y}});
            }
        }
    }

private:
    void add(const std::string& id, std::size_t level, std::span<const Vec2> ring) {
        if (ring.empty() || !wanted_.contains(id)) return;
        const Sheet& sheet = pictures_.levels[level].sheet;
        // All wound one way, so that where two outlines overlap they do not cancel.
        const std::string outline =
            signed_area(ring) < 0 ? sheet.ring(Ring(ring.rbegin(), ring.rend())) : sheet.ring(ring);
        Spot& spot = pictures_.spots[id];
        spot.level = level;
        spot.outline += outline;
        spot.rect = merged(spot.rect, sheet.at(rect_of(ring)));
    }

    ScenePictures& pictures_;
    std::unordered_set<std::string_view> wanted_;
    std::unordered_map<std::string_view, std::vector<Cell>> cells_;  ///< The wanted blocks of each grid.
};

}  // namespace

std::span<const std::string> marked_ids(const Finding& finding) {
    constexpr std::size_t most_marked = 2000;
    return {finding.ids.data(), std::min(finding.ids.size(), most_marked)};
}

ScenePictures draw_pictures(const World& world, std::span<const Finding> findings, Viewer viewer) {
    ScenePictures pictures;
    std::unordered_map<std::string_view, std::vector<Vec2>> points;
    for (const Finding& finding : findings) {
        if (finding.point) points[finding.level].push_back(in_plan(*finding.point));
    }
    SpotFinder finder(findings, pictures);
    for (const LevelDrawing& level : draw_levels(world)) {
        pictures.levels.push_back(picture_of(level, points[level.level->id], viewer));
        finder.search(level, pictures.levels.size() - 1);
    }
    return pictures;
}

}  // namespace plumb
