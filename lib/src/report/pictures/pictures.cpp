#include "report/pictures/pictures.hpp"

#include <unordered_set>

#include "base/words.hpp"
#include "report/pictures/layers.hpp"
#include "report/pictures/relief.hpp"
#include "scene/names.hpp"

namespace plumb {
namespace {

using MarkedIds = std::unordered_set<std::string_view>;

std::string caption_of(const LevelDrawing& level, const LevelExtent& extent) {
    const Rect& area = extent.area;
    const auto metres = [](double length) { return std::round(length * 100) / 100 + 0.0; };
    if (area.min.x > area.max.x) return "Nothing to draw";
    const Vec2 size = area.max - area.min;
    return fmt::format("{} × {} m, at elevation {} m{}{}", metres(size.x), metres(size.y),
                       metres(level.plane), level.blocks.empty() ? "" : " · darker blocks are higher",
                       extent.strays == 0 ? "" : " · " + counted(extent.strays, "object") + " far outside");
}

LevelPicture picture_of(const LevelDrawing& level, std::span<const Vec2> points, const MarkedIds& marked,
                        Viewer viewer) {
    const Level& own = *level.level;
    const LevelExtent extent = extent_of_level(level);
    LevelPicture picture{own.id, own.labels && !own.labels->name.empty() ? own.labels->name : own.id,
                         caption_of(level, extent), Sheet(extent.area)};
    picture.strays = extent.strays;
    const Sheet& sheet = picture.sheet;
    std::vector<StackedItem> items = stack_items(level, sheet);
    for (StackedItem& item : items) item.is_marked = marked.contains(item.drawn->object->id);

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
            for (const std::string& id : marked_ids(finding.ids)) {
                if (!wanted_.insert(id).second) continue;
                if (const auto block = parse_block_id(id)) cells_[block->grid].push_back(block->cell);
            }
        }
    }

    [[nodiscard]] const MarkedIds& wanted() const { return wanted_; }

    void search(const LevelDrawing& drawing, std::size_t level) {
        for (const DrawnArea& area : drawing.slabs) add(area.object->id, level, *area.outline);
        for (const DrawnArea& area : drawing.ceilings) add(area.object->id, level, *area.outline);
        std::size_t triangles = 0;
        for (const DrawnItem& item : drawing.items) {
            if (!wanted_.contains(item.object->id)) continue;
            add(item.object->id, level, item.hull);
            if (item.mesh == nullptr || triangles + item.mesh->triangles.size() > most_relief_triangles)
                continue;
            triangles += item.mesh->triangles.size();
            if (std::string own = Relief(item, pictures_.levels[level].sheet).outline(); !own.empty())
                pictures_.spots[item.object->id].outline = std::move(own);
        }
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
    MarkedIds wanted_;
    std::unordered_map<std::string_view, std::vector<Cell>> cells_;  ///< The wanted blocks of each grid.
};

}  // namespace

std::span<const std::string> marked_ids(const std::vector<std::string>& ids) {
    constexpr std::size_t most_marked = 2000;
    return {ids.data(), std::min(ids.size(), most_marked)};
}

std::optional<Vec3> point_of(const Finding& finding) {
    return finding.point || !finding.region ? finding.point : middle_of(*finding.region);
}

ScenePictures draw_pictures(const World& world, std::span<const Finding> findings, Viewer viewer) {
    ScenePictures pictures;
    std::unordered_map<std::string_view, std::vector<Vec2>> points;
    for (const Finding& finding : findings) {
        if (const std::optional<Vec3> point = point_of(finding))
            points[finding.level].push_back(in_plan(*point));
    }
    SpotFinder finder(findings, pictures);
    for (const LevelDrawing& level : draw_levels(world)) {
        pictures.levels.push_back(picture_of(level, points[level.level->id], finder.wanted(), viewer));
        finder.search(level, pictures.levels.size() - 1);
    }
    return pictures;
}

}  // namespace plumb
