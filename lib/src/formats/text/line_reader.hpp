#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "formats/text/text_input.hpp"

namespace plumb {

struct Line {
    std::string_view text;     ///< Without its newline.
    std::uint64_t number = 0;  ///< From 1.
    bool too_long = false;     ///< Past `limits::line_bytes`; `text` is then empty.
};

/// The column at which `part`, a view into `line`, starts.
std::uint64_t column_of(std::string_view part, std::string_view line);
/// What to say of a line that is `too_long`.
std::string line_limit_message();

/// Splits input into lines, and never holds more than one line and one piece of the input.
class LineReader {
public:
    explicit LineReader(TextInput& input) : input_(input) {}

    /// Nothing at the end. The text lasts until the next call of `next` or `ready`.
    std::optional<Line> next();
    /// Whether `next` would return without waiting for input.
    [[nodiscard]] bool ready();

private:
    /// Whether the buffer holds the next line, or as much as is needed to refuse it.
    bool has_line();
    void read_more();

    TextInput& input_;
    std::string buffer_;
    std::size_t start_ = 0;  ///< Of the next line.
    std::size_t end_ = 0;    ///< There is no newline from `start_` up to here.
    std::uint64_t number_ = 0;
    bool skipping_ = false;  ///< The rest of a line that was too long is still to come.
    bool ended_ = false;
};

}  // namespace plumb
