#pragma once

#include <array>
#include <bit>
#include <cstddef>

namespace plumb::mesh_index {

/// Rows that are made of numbers the size of `Cell`, kept by column, so that vectors write several at once.
template <class Row, class Cell, std::size_t Length>
struct Columns {
    static constexpr std::size_t width = sizeof(Row) / sizeof(Cell);

    std::array<std::array<Cell, Length>, width> cells;

    [[nodiscard]] Row at(std::size_t row) const {
        std::array<Cell, width> own;
#pragma GCC unroll 32
        for (std::size_t column = 0; column < width; ++column) own[column] = cells[column][row];
        return std::bit_cast<Row>(own);
    }
};

}  // namespace plumb::mesh_index
