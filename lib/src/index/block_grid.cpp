#include "index/block_grid.hpp"

#include <algorithm>
#include <limits>

#include "base/hash.hpp"

namespace plumb {
namespace {

using GridCell = BlockGrid::Cell;

GridCell chunk_corner(const GridCell& cell) {
    return {cell[0] & ~3, cell[1] & ~3, cell[2] & ~3};
}

/// A column's four cells are neighbouring bits, the lowest first.
std::uint64_t bit_of(const GridCell& cell) {
    return std::uint64_t{1} << static_cast<unsigned>((cell[0] & 3) * 16 + (cell[2] & 3) * 4 + (cell[1] & 3));
}

std::uint64_t corner_hash(const GridCell& corner) {
    const auto bits = [&](std::size_t axis) {
        return std::uint64_t{static_cast<std::uint32_t>(corner[axis])};
    };
    return mix_bits((bits(0) << 32U | bits(2)) + bits(1) * 0x9e3779b97f4a7c15U);
}

}  // namespace

BlockGrid::BlockGrid(std::span<const Cell> cells, std::vector<Cell>& repeated) {
    for (const Cell& cell : cells) {
        const std::uint32_t chunk = chunk_for(cell);
        if ((chunks_[chunk].bits & bit_of(cell)) != 0) {
            repeated.push_back(cell);
        } else {
            chunks_[chunk].bits |= bit_of(cell);
            ++size_;
        }
    }
    tree_ = BoxTree(chunks_.size(), [&](BoxTree::Id chunk) { return bounds_of(chunks_[chunk]); });
}

std::uint32_t BlockGrid::chunk_at(const Cell& corner) const {
    return by_corner_.find(corner_hash(corner), [&](std::uint32_t chunk) {
        const Cell& at = chunks_[chunk].corner;
        return at[0] == corner[0] && at[1] == corner[1] && at[2] == corner[2];
    });
}

/// The chunk that holds `cell`, made if there is none.
std::uint32_t BlockGrid::chunk_for(const Cell& cell) {
    const Cell corner = chunk_corner(cell);
    if (const std::uint32_t known = chunk_at(corner); known != HashSlots::none) return known;
    if (free_chunks_.empty()) {
        free_chunks_.push_back(static_cast<std::uint32_t>(chunks_.size()));
        chunks_.emplace_back();
    }
    const std::uint32_t chunk = free_chunks_.back();
    free_chunks_.pop_back();
    chunks_[chunk].corner = corner;
    by_corner_.insert(corner_hash(corner), chunk);
    return chunk;
}

void BlockGrid::set(const Cell& cell, bool present) {
    if (has(cell) == present) return;
    const std::uint32_t chunk = chunk_for(cell);
    chunks_[chunk].bits ^= bit_of(cell);
    present ? ++size_ : --size_;
    tree_.set(chunk, bounds_of(chunks_[chunk]));
    if (chunks_[chunk].bits != 0) return;
    by_corner_.erase(corner_hash(chunks_[chunk].corner), chunk);
    free_chunks_.push_back(chunk);
}

std::optional<BlockGrid::Place> BlockGrid::find(const Cell& cell) const {
    const std::uint32_t chunk = chunk_at(chunk_corner(cell));
    if (chunk == HashSlots::none || (chunks_[chunk].bits & bit_of(cell)) == 0) return std::nullopt;
    return Place{chunk, static_cast<std::uint32_t>(std::popcount(chunks_[chunk].bits & (bit_of(cell) - 1)))};
}

std::optional<BlockGrid::Cell> BlockGrid::cell_before(Cell cell, std::size_t axis) {
    if (cell[axis] == std::numeric_limits<std::int32_t>::min()) return std::nullopt;
    --cell[axis];
    return cell;
}

std::optional<BlockGrid::Cell> BlockGrid::first_under(const Cell& cell) const {
    if (const std::optional<Cell> beneath = cell_before(cell, 1); !beneath || has(*beneath)) return beneath;
    // The tree skips the empty cells, of which there may be millions.
    const Vec3 from = middle_of(bounds_of(cell));
    const auto drop_to = [&](const Bounds& box) {
        const bool in_column = meet(in_plan(box), Rect{in_plan(from), in_plan(from)}) && box.min.y < cell[1];
        return in_column ? from.y - box.max.y : infinity;
    };
    std::optional<Cell> found;
    double limit = infinity;
    walk(limit, drop_to, [&](const Cell& under) {
        found = under;
        limit = drop_to(bounds_of(under));
    });
    return found;
}

std::vector<BlockGrid::Cell> BlockGrid::sorted_cells() const {
    std::vector<Cell> cells;
    cells.reserve(size_);
    for (const Chunk& chunk : chunks_) chunk.for_each_cell([&](const Cell& cell) { cells.push_back(cell); });
    std::sort(cells.begin(), cells.end());
    return cells;
}

Bounds BlockGrid::bounds_of(const Chunk& chunk) {
    Bounds box;
    chunk.for_each_cell([&](const Cell& cell) { box = merged(box, bounds_of(cell)); });
    return box;
}

void BlockGrid::walk(const double& limit, FunctionRef<double(const Bounds&)> score,
                     FunctionRef<void(const Cell&)> visit) const {
    // Each chunk is taken by slices, then columns, then cells from the top down.
    tree_.walk(limit, score, [&](BoxTree::Id id) {
        const Chunk& chunk = chunks_[id];
        const auto is_wanted = [&](int first, int count, const Vec3& size) {
            if ((chunk.bits >> static_cast<unsigned>(first) & ((1U << static_cast<unsigned>(count)) - 1)) ==
                0)
                return false;
            const Vec3 corner = bounds_of(chunk.cell(first)).min;
            return is_within(score({corner, corner + size}), limit);
        };
        for (int slice = 0; slice < 64; slice += 16) {
            if (!is_wanted(slice, 16, {1, 4, 4})) continue;
            for (int column = slice; column < slice + 16; column += 4) {
                if (!is_wanted(column, 4, {1, 4, 1})) continue;
                for (int bit = column + 3; bit >= column; --bit) {
                    if (is_wanted(bit, 1, Vec3(1))) visit(chunk.cell(bit));
                }
            }
        }
    });
}

}  // namespace plumb
