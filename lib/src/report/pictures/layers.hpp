#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "report/pictures/pictures.hpp"
#include "report/pictures/taken_space.hpp"
#include "report/printer.hpp"
#include "world/queries/drawing.hpp"

/// The layers of a level's picture, from the bottom up.
namespace plumb {

/// Past this many on a level, items are drawn as plain specks without names.
inline constexpr std::size_t most_detailed_items = 25'000;

/// For all the meshes of a level. Those past it are drawn as their hulls.
inline constexpr std::size_t most_relief_triangles = 2'000'000;

struct LevelExtent {
    Rect area;
    std::size_t strays = 0;
};
/// What the picture shows: everything, but not a few strays far from the rest, nor all of a floor that is far
/// larger than what stands on it.
LevelExtent extent_of_level(const LevelDrawing& level);
Rect rect_of_column(const DrawnBlocks& blocks, std::int32_t i, std::int32_t k);

/// Whether something that covers `rect` of the sheet is part of the landscape or the building, and not a
/// prop.
bool is_scenery(const Rect& rect);

struct StackedItem {
    const DrawnItem* drawn = nullptr;
    Rect rect;               ///< On the sheet.
    bool overhead = false;   ///< Drawn as a dashed outline, so that it hides nothing.
    bool is_marked = false;  ///< A finding names it, so it has its own outline however small it is.
};
/// The level's items in the order in which they are painted: lowest top first.
std::vector<StackedItem> stack_items(const LevelDrawing& level, const Sheet& sheet);

void paint_slabs(Printer& out, const LevelDrawing& level, const Sheet& sheet);
void paint_blocks(Printer& out, const LevelDrawing& level, const Sheet& sheet);
void paint_items(Printer& out, const std::vector<StackedItem>& items, const Sheet& sheet);
void paint_walls(Printer& out, const LevelDrawing& level, const Sheet& sheet);
void paint_openings(Printer& out, const LevelDrawing& level, const Sheet& sheet);
/// Names the items that have room for it, in letters `size` times the usual. `pins` is where
/// findings point.
Labelling label_items(const std::vector<StackedItem>& items, const Sheet& sheet, double size,
                      const TakenSpace& pins);

/// A path that shows the object's name to whoever points at it. `attributes` start with a space.
void paint_object(Printer& out, const Object& object, std::string_view data,
                  std::string_view attributes = {});

/// The colour of ground at `height`, from 0 for the lowest to 1 for the highest.
std::string relief_colour(double height);

/// The attribute for a dashed line.
std::string dashes(const Sheet& sheet);

}  // namespace plumb
