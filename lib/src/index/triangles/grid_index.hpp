#pragma once

#include "index/triangles/candidate_index.hpp"
#include "index/triangles/grid_layout.hpp"

namespace plumb::mesh_index {

/// A uniform grid: each cell lists the triangles whose bounds reach it.
class GridIndex final : public CandidateIndex {
public:
    GridIndex(CheckedMesh checked, const std::optional<GridCounts>& cells);

    [[nodiscard]] std::size_t memory_bytes() const override;
    [[nodiscard]] const GridLayout& layout() const { return layout_; }

private:
    void offer_along(HitSearch& search, Until until) const override;
    [[nodiscard]] std::vector<std::uint32_t> candidates_in(const Bounds& box) const override;
    [[nodiscard]] std::span<const std::uint32_t> listed_in(std::size_t cell) const;
    void walk_cells(HitSearch& search, Until until) const;

    GridLayout layout_;
    std::vector<std::uint32_t> starts_;  ///< Of each cell's list in `listed_`, and the end of the last.
    std::vector<std::uint32_t> listed_;
};

}  // namespace plumb::mesh_index
