#pragma once

#include <cstddef>
#include <plumb/check.hpp>
#include <plumb/world.hpp>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "report/pictures/sheet.hpp"

/// A scene's levels seen from above, as SVG that outlives the world and waits for its findings to be marked.
namespace plumb {

struct Labelling {
    std::string svg;
    std::vector<Rect> taken;  ///< What the labels cover of the sheet.
};

struct LevelPicture {
    std::string id;
    std::string name;
    std::string caption;  ///< Its size and elevation.
    Sheet sheet;
    std::string svg;  ///< All but the labels.
    Labelling labels;
    /// For a viewer that can zoom: more labels, `close_size` times as large, to show in place of the others.
    std::string close_labels;
    double close_size = 1;
    std::size_t strays = 0;  ///< How many objects lie so far from the rest that the sheet leaves them out.
};

/// Where an object is drawn.
struct Spot {
    std::size_t level = 0;
    std::string outline;  ///< SVG path data.
    Rect rect;            ///< On the sheet.
};

struct ScenePictures {
    std::vector<LevelPicture> levels;
    std::unordered_map<std::string, Spot> spots;  ///< By id, for the `marked_ids` of the findings.
};

enum class Viewer : std::uint8_t { still, zooming };

ScenePictures draw_pictures(const World& world, std::span<const Finding> findings, Viewer viewer);

/// The ids whose objects are tinted: not all, for a huge group.
std::span<const std::string> marked_ids(const std::vector<std::string>& ids);

/// Where to look: its point, or else the middle of its region.
std::optional<Vec3> point_of(const Finding& finding);

}  // namespace plumb
