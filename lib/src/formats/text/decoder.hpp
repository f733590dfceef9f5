#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace plumb {

/// What a file that starts with `head` is, if it is plainly not text for us, with what to do about it.
std::optional<std::string> foreign_content(std::string_view head);

/// Turns bytes, in pieces cut anywhere, into valid UTF-8 whose lines end in LF.
///
/// It reads UTF-8, UTF-16 and UTF-32, with or without a byte-order mark. Bytes that are not UTF-8 are read as
/// Windows-1252.
class TextDecoder {
public:
    /// `head` is the start of the input. It is only looked at, and must still be decoded.
    explicit TextDecoder(std::string_view head);

    /// Appends the text to `out`. A character that is cut short waits for the next piece, unless `last`.
    void decode(std::string_view bytes, bool last, std::string& out);

    /// The first line with bytes that are neither UTF-8 nor likely to be Windows-1252, or 0.
    [[nodiscard]] std::uint64_t doubtful_line() const { return doubtful_line_; }

private:
    /// Each returns the number of bytes it used.
    std::size_t decode_narrow(std::string_view bytes, bool last, std::string& out);
    std::size_t decode_wide(std::string_view bytes, bool last, std::string& out);
    [[nodiscard]] char32_t unit_at(std::string_view bytes, std::size_t at) const;
    void put(char32_t code, std::string& out);
    void put_legacy(char byte, std::string& out);

    std::size_t unit_bytes_ = 1;
    bool big_endian_ = false;
    std::string held_;
    bool at_start_ = true;
    bool after_return_ = false;
    unsigned legacy_run_ = 0;
    std::uint64_t line_ = 1;
    std::uint64_t doubtful_line_ = 0;
};

}  // namespace plumb
