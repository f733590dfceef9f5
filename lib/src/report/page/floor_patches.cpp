#include "report/page/floor_patches.hpp"

#include <unordered_set>

namespace plumb {
namespace {

constexpr std::size_t most_floor_patches = 8000;

struct FloorCell {
    int band = 0;  ///< Cells of one band are nearly level with each other.
    Column column{0};
    double height = 0;
};

/// Columns count from the floor's lowest corner. Sorted by band, and then row by row.
std::vector<FloorCell> reached_cells(const WalkableFloor& floor, std::span<const Player> players) {
    const Vec2 first = in_plan(floor.bounds().min);
    const double band = std::max(floor.player().height, floor.cell()) / 8;
    std::vector<FloorCell> cells;
    std::unordered_set<std::uint64_t> seen;
    std::vector<Column> pending;
    const auto visit_around = [&](const Column& column) {
        for (const Column& way : {Column(0, 0), Column(1, 0), Column(-1, 0), Column(0, 1), Column(0, -1),
                                  Column(1, 1), Column(-1, -1)}) {
            if (seen.insert(HeightField::key_of(column + way)).second) pending.push_back(column + way);
        }
    };
    for (const Player& player : players)
        visit_around(glm::clamp(glm::round((in_plan(player.feet) - first) / floor.cell()), -0x1p30, 0x1p30));
    while (!pending.empty()) {
        const Column column = pending.back();
        pending.pop_back();
        const std::vector<double> heights = floor.heights_at(first + Vec2(column) * floor.cell());
        for (const double height : heights)
            cells.push_back({static_cast<int>((height - floor.bounds().min.y) / band), column, height});
        if (!heights.empty()) visit_around(column);
    }
    std::sort(cells.begin(), cells.end(), [](const FloorCell& a, const FloorCell& b) {
        return std::tie(a.band, a.column.y, a.column.x) < std::tie(b.band, b.column.y, b.column.x);
    });
    return cells;
}

/// Joins cells `stride` apart into runs, and each run to a like one in the row before. In columns.
std::vector<FloorPatch> joined_cells(std::span<const FloorCell> cells, int stride) {
    std::vector<FloorPatch> patches;
    std::map<std::array<int, 3>, std::size_t> last_like;
    for (std::size_t at = 0; at < cells.size();) {
        const FloorCell& start = cells[at];
        int end = start.column.x;
        double height = start.height;
        for (; at < cells.size() && cells[at].band == start.band && cells[at].column.y == start.column.y &&
               cells[at].column.x <= end;
             ++at) {
            end = cells[at].column.x + stride;
            height = std::max(height, cells[at].height);
        }
        const auto [like, is_new] = last_like.try_emplace({start.band, start.column.x, end});
        if (is_new || patches[like->second].plan.max.y != start.column.y) {
            like->second = patches.size();
            patches.push_back({{Vec2(start.column), Vec2(end, start.column.y)}, height});
        }
        FloorPatch& patch = patches[like->second];
        patch.plan.max.y += stride;
        patch.height = std::max(patch.height, height);
    }
    return patches;
}

}  // namespace

std::vector<FloorPatch> patches_of(const WalkableFloor& floor, std::span<const Player> players) {
    if (floor.empty()) return {};
    std::vector<FloorCell> cells = reached_cells(floor, players);
    std::vector<FloorPatch> patches = joined_cells(cells, 1);
    for (int stride = 2; patches.size() > most_floor_patches; stride *= 2) {
        std::erase_if(cells, [&](const FloorCell& cell) {
            return cell.column.x % stride != 0 || cell.column.y % stride != 0;
        });
        patches = joined_cells(cells, stride);
    }
    const Vec2 corner = in_plan(floor.bounds().min) - floor.cell() / 2;
    for (FloorPatch& patch : patches)
        patch.plan = {corner + patch.plan.min * floor.cell(), corner + patch.plan.max * floor.cell()};
    return patches;
}

}  // namespace plumb
