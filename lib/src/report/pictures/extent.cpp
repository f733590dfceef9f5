#include <algorithm>

#include "report/pictures/layers.hpp"

namespace plumb {
namespace {

/// How far from the middle of a level its objects count as part of it. They do up to the first leap to
/// several times as far, once all but a few are in.
double reach_of_the_rest(std::vector<double> reaches) {
    constexpr double leap = 5;
    // Metres.
    constexpr double least_stray = 50;
    std::sort(reaches.begin(), reaches.end());
    const std::size_t few = std::max<std::size_t>(reaches.size() / 10, reaches.size() > 2 ? 1 : 0);
    for (std::size_t i = reaches.size() - few; i < reaches.size(); ++i) {
        if (reaches[i] > std::max(leap * reaches[i - 1], least_stray)) return reaches[i - 1];
    }
    return infinity;
}

Vec2 median_middle(std::span<const Rect> rects) {
    Vec2 median{0};
    std::vector<double> middles(rects.size());
    for (int axis = 0; axis < 2; ++axis) {
        for (std::size_t i = 0; i < rects.size(); ++i)
            middles[i] = (rects[i].min[axis] + rects[i].max[axis]) / 2;
        std::nth_element(middles.data(), middles.data() + middles.size() / 2,
                         middles.data() + middles.size());
        median[axis] = middles[middles.size() / 2];
    }
    return median;
}

}  // namespace

Rect rect_of_column(const DrawnBlocks& blocks, std::int32_t i, std::int32_t k) {
    const Vec2 corner = blocks.origin + Vec2(i, k) * blocks.size;
    return {corner, corner + blocks.size};
}

LevelExtent extent_of_level(const LevelDrawing& level) {
    std::vector<Rect> rects;
    for (const DrawnItem& item : level.items) rects.push_back(rect_of(item.hull));
    for (const DrawnWall& wall : level.walls) {
        Rect& rect = rects.emplace_back();
        for (const Quad& piece : wall.pieces) rect = merged(rect, rect_of(piece));
        for (const DrawnOpening& opening : wall.openings) rect = merged(rect, rect_of(opening.cut));
    }
    for (const DrawnBlocks& blocks : level.blocks) {
        for (const auto& column : blocks.columns) rects.push_back(rect_of_column(blocks, column.i, column.k));
    }
    std::erase_if(rects, [](const Rect& rect) { return rect.min.x > rect.max.x; });
    const std::size_t thing_count = rects.size();
    Rect floors;
    for (const DrawnArea& slab : level.slabs)
        floors = merged(floors, rects.emplace_back(rect_of(*slab.outline)));
    if (thing_count == 0) return {floors};

    const Vec2 middle = median_middle(rects);
    std::vector<double> reaches;
    reaches.reserve(rects.size());
    for (const Rect& rect : rects)
        reaches.push_back(glm::length(glm::max(rect.max - middle, middle - rect.min)));
    const double most = reach_of_the_rest(reaches);
    Rect things;
    for (std::size_t i = 0; i < thing_count; ++i) {
        if (reaches[i] <= most) things = merged(things, rects[i]);
    }
    if (things.min.x > things.max.x) things = {middle, middle};

    // Of a floor, or of terrain that dwarfs the rest, only what is near is shown.
    constexpr double least_reach = 20;
    const Rect near = grown(things, std::max(glm::distance(things.min, things.max), least_reach));
    LevelExtent extent{things};
    for (std::size_t i = 0; i < rects.size(); ++i) {
        const Rect& rect = rects[i];
        if (meet(rect, near)) {
            extent.area = merged(extent.area, {glm::max(rect.min, near.min), glm::min(rect.max, near.max)});
        } else {
            ++extent.strays;
        }
    }
    return extent;
}

}  // namespace plumb
