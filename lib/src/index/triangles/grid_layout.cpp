#include "index/triangles/grid_layout.hpp"

#include <fmt/format.h>

#include <plumb/runtime.hpp>

#include "base/limits.hpp"

namespace plumb::mesh_index {
namespace {

/// Keeps the cells of a mesh without size from having none.
constexpr double least_length = 1e-200;

constexpr double automatic_cells_per_triangle = 4;

double volume_of(const Vec3& size) {
    return size.x * size.y * size.z;
}

Vec3 checked_counts(const GridCounts& wanted) {
    const Vec3 counts(wanted[0], wanted[1], wanted[2]);
    if (smallest(counts) >= 1 && volume_of(counts) <= limits::grid_cells) return counts;
    throw Error(
        fmt::format("a grid of {} x {} x {} cells is outside the limits: at least 1 along each axis, "
                    "and at most 512^3 ({}) in all",
                    wanted[0], wanted[1], wanted[2], limits::grid_cells));
}

/// Cells as near to cubes as the size allows, and no more of them than suits the triangles.
Vec3 automatic_counts(const Vec3& size, std::uint32_t triangles) {
    const double most = std::min<double>(automatic_cells_per_triangle * triangles, limits::grid_cells);
    Vec3 counts(1);
    for (double side = largest(size); side > least_length; side *= 0.9) {
        const Vec3 finer = glm::max(glm::round(size / side), 1.0);
        if (volume_of(finer) > most) break;
        counts = finer;
    }
    return counts;
}

GridLayout layout_with(const CheckedMesh& mesh, const Vec3& counts) {
    const Vec3 size = size_of(mesh.bounds());
    GridLayout layout;
    layout.margin = 0x1p-17 * largest(size) + 4 * reach_in_slacks * mesh.slack(0) + least_length;
    layout.corner = mesh.bounds().min - layout.margin;
    layout.counts = GridCell(glm::clamp(size / (4 * layout.margin), Vec3(1), glm::max(counts, 1.0)));
    layout.cell_size = (size + 2 * layout.margin) / Vec3(layout.counts);
    layout.cells_per_unit = 1.0 / layout.cell_size;
    return layout;
}

/// Counts four-byte entries: one for each cell, and one for each time a cell lists a triangle. The budget
/// leaves a large mesh room for the finest grid, and is always below 2^32.
bool fits_budget(const CheckedMesh& mesh, const GridLayout& layout) {
    const double budget = std::min(256.0 * mesh.size(), limits::grid_cells + 32.0 * mesh.size());
    auto entries = static_cast<double>(layout.cell_count());
    for (std::uint32_t triangle = 0; triangle < mesh.size() && entries <= budget; ++triangle) {
        const CellBlock block = layout.cells_near(mesh.bounds_of(triangle));
        entries += volume_of(Vec3(block.last - block.first + 1));
    }
    return entries <= budget;
}

}  // namespace

GridLayout lay_out_grid(const CheckedMesh& mesh, const std::optional<GridCounts>& wanted) {
    const Vec3 counts =
        wanted ? checked_counts(*wanted) : automatic_counts(size_of(mesh.bounds()), mesh.size());
    if (mesh.size() == 0) return {};
    GridLayout layout = layout_with(mesh, counts);
    while (!fits_budget(mesh, layout)) layout = layout_with(mesh, Vec3(layout.counts) * 0.75);
    return layout;
}

}  // namespace plumb::mesh_index
