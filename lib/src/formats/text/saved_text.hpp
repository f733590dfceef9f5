#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "formats/text/text_input.hpp"

/// Editing a text file without touching the rest of its bytes.
namespace plumb {

/// Puts ASCII `text` in place of `length` code units.
struct Splice {
    std::size_t start = 0;
    std::size_t length = 0;
    std::string text;
};

/// A file as it was saved, in any of the encodings that `TextDecoder` reads.
class SavedText {
public:
    /// `bytes` must outlive it.
    explicit SavedText(std::string_view bytes);

    /// Valid UTF-8 with one byte for each code unit of the file, so that an offset here is one there. It has
    /// blanks for the byte-order mark, for the CR of a CRLF, and for what is neither ASCII nor UTF-8.
    [[nodiscard]] std::string_view plain() const { return plain_; }
    [[nodiscard]] std::size_t unit_bytes() const { return unit_bytes_; }
    /// As its first line ends.
    [[nodiscard]] std::string_view line_end() const { return line_end_; }

    /// The offset of a place that a reader gave. Places asked for in order cost one pass between them.
    std::size_t offset_of(TextPosition position);

    /// The file's bytes after `splices`, which are in order and do not overlap.
    [[nodiscard]] std::string spliced(std::span<const Splice> splices) const;

private:
    void blank_narrow();
    void blank_wide();

    std::string_view bytes_;
    std::size_t unit_bytes_;
    bool is_big_endian_;
    std::string plain_;
    std::string_view line_end_ = "\n";
    std::size_t first_ = 0;  ///< Past the byte-order mark.
    TextPosition at_;
    std::size_t offset_ = 0;  ///< Of `at_`.
};

/// The offset in `text`, whose lines end in LF, of a place that counts from its start.
std::size_t offset_in(std::string_view text, TextPosition position);

/// `value` with the fewest decimals that keep it within `precision`, and with no exponent.
std::string written_number(double value, double precision);

/// `splice` of an entry that is to go, widened to its whole lines if it has them to itself.
Splice with_its_lines(std::string_view text, Splice splice);

}  // namespace plumb
