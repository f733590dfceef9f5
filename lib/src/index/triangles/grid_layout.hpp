#pragma once

#include <array>
#include <cstdint>
#include <glm/ext/vector_int3.hpp>
#include <optional>

#include "index/triangles/checked_mesh.hpp"

namespace plumb::mesh_index {

using GridCell = glm::ivec3;
using GridCounts = std::array<std::uint32_t, 3>;

/// A block of cells, both corners included.
struct CellBlock {
    GridCell first;
    GridCell last;
};

/// How a mesh's bounds are cut into cells.
struct GridLayout {
    Vec3 corner{0};
    Vec3 cell_size{1};
    Vec3 cells_per_unit{1};
    GridCell counts{1};
    /// A triangle is listed in the cells within this of its bounds, so rounding cannot walk a ray past it.
    double margin = 0;

    [[nodiscard]] std::size_t cell_count() const { return number_of(counts - 1) + 1; }
    [[nodiscard]] std::size_t number_of(const GridCell& cell) const {
        return (static_cast<std::size_t>(cell.z) * counts.y + cell.y) * counts.x + cell.x;
    }
    /// The nearest cell, for a point outside.
    [[nodiscard]] GridCell cell_at(const Vec3& point) const {
        return {glm::clamp((point - corner) * cells_per_unit, Vec3(0), Vec3(counts - 1))};
    }
    [[nodiscard]] CellBlock cells_near(const Bounds& box) const {
        return {cell_at(box.min - margin), cell_at(box.max + margin)};
    }

    /// Calls `visit(number)` for each cell near `box`.
    template <class Visit>
    void for_each_cell_near(const Bounds& box, const Visit& visit) const {
        const auto [first, last] = cells_near(box);
        for (int z = first.z; z <= last.z; ++z) {
            for (int y = first.y; y <= last.y; ++y) {
                for (int x = first.x; x <= last.x; ++x) visit(number_of({x, y, z}));
            }
        }
    }
};

/// The wanted cells, or without them cells that suit the mesh. Fewer are made along an axis on which the
/// mesh is flat, and where cells and their lists would dwarf the mesh. Throws `Error` past the limit.
GridLayout lay_out_grid(const CheckedMesh& mesh, const std::optional<GridCounts>& wanted);

}  // namespace plumb::mesh_index
