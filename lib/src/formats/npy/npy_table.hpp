#pragma once

#include <optional>

#include "formats/byte_input.hpp"
#include "formats/npy/npy_header.hpp"
#include "formats/npy/spool.hpp"

namespace plumb {

/// Leaves the input at its first byte, and waits for no more than the mark.
bool holds_npy(ByteInput& input);

/// Reads a two-dimensional .npy of floats or integers, a stretch of rows at a time. A bad file throws
/// `Error`.
class NpyTable {
public:
    /// `wanted` says what the columns are, for the message if their number is not from `least` to `most`.
    NpyTable(ByteInput& input, std::size_t least, std::size_t most, std::string_view wanted);

    [[nodiscard]] std::uint64_t rows() const { return header_.shape[0]; }
    [[nodiscard]] std::size_t columns() const { return header_.shape[1]; }
    /// Replaces `numbers` with up to `most` more rows, one after the other. None means the end.
    void read(std::size_t most, std::vector<double>& numbers);

private:
    /// Reads `count` values, and writes them `stride` apart.
    using Decode = void (*)(const char* bytes, std::size_t count, double* numbers, std::size_t stride);

    void read_header();
    void choose_decoder();
    /// False if the input ends first.
    bool take(std::size_t count);
    void take_values(std::size_t count);

    ByteInput& input_;
    std::string_view unread_;  ///< Of the input's last piece.
    std::string bytes_;        ///< What was last taken.
    NpyHeader header_;
    Decode decode_ = nullptr;
    std::size_t value_size_ = 0;
    bool is_swapped_ = false;
    std::uint64_t values_taken_ = 0;
    std::uint64_t next_row_ = 0;
    std::optional<Spool> by_column_;
};

}  // namespace plumb
