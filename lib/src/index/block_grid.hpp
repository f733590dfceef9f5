#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "base/hash_slots.hpp"
#include "index/box_tree.hpp"

namespace plumb {

/// A sparse set of cells, as chunks of 4 x 4 x 4 in one word each. Bounds are in cells: cell (i, j, k) is the
/// unit cube that starts there.
class BlockGrid {
public:
    using Cell = std::array<std::int32_t, 3>;

    struct Chunk {
        Cell corner{};           ///< Its first cell.
        std::uint64_t bits = 0;  ///< None in a free chunk.

        [[nodiscard]] Cell cell(int bit) const {
            return {corner[0] + bit / 16, corner[1] + bit % 4, corner[2] + bit / 4 % 4};
        }
        template <class Visit>
        void for_each_cell(const Visit& visit) const {
            for (std::uint64_t rest = bits; rest != 0; rest &= rest - 1) visit(cell(std::countr_zero(rest)));
        }
    };
    /// Where a cell is stored: its chunk, and how many cells of that chunk come before it.
    struct Place {
        std::uint32_t chunk;
        std::uint32_t rank;
    };

    /// Appends to `repeated` each cell that is listed again.
    BlockGrid(std::span<const Cell> cells, std::vector<Cell>& repeated);

    void set(const Cell& cell, bool present);

    [[nodiscard]] std::optional<Place> find(const Cell& cell) const;
    [[nodiscard]] bool has(const Cell& cell) const { return find(cell).has_value(); }
    /// The cell one step back along `axis`, if the range of cells reaches that far.
    static std::optional<Cell> cell_before(Cell cell, std::size_t axis);
    /// The nearest cell straight under `cell`.
    [[nodiscard]] std::optional<Cell> first_under(const Cell& cell) const;

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] std::span<const Chunk> chunks() const { return chunks_; }
    /// Every cell, in ascending order.
    [[nodiscard]] std::vector<Cell> sorted_cells() const;
    [[nodiscard]] Bounds bounds() const { return tree_.bounds(); }
    static Bounds bounds_of(const Chunk& chunk);
    static Bounds bounds_of(const Cell& cell) {
        const Vec3 corner(cell[0], cell[1], cell[2]);
        return {corner, corner + 1.0};
    }

    /// As `BoxTree::walk`, over cells.
    void walk(const double& limit, FunctionRef<double(const Bounds&)> score,
              FunctionRef<void(const Cell&)> visit) const;

private:
    [[nodiscard]] std::uint32_t chunk_at(const Cell& corner) const;
    std::uint32_t chunk_for(const Cell& cell);

    std::vector<Chunk> chunks_;
    std::vector<std::uint32_t> free_chunks_;
    HashSlots by_corner_;
    BoxTree tree_;
    std::size_t size_ = 0;
};

}  // namespace plumb
