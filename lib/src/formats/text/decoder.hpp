#pragma once

#include <cstdint>
#include <memory>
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

    struct Encoding {
        const char* name;  ///< As iconv knows it.
        std::size_t unit_bytes;
    };
    static Encoding encoding_of(std::string_view head);

private:
    struct Closer {
        void operator()(void* converter) const;
    };

    /// Each appends the text of `bytes` and takes them, but for a last character that may yet be completed.
    void decode_narrow(std::string_view& bytes, bool last, std::string& out);
    void decode_wide(std::string_view& bytes, bool last, std::string& out);
    /// Stops at the first character that iconv refuses. Returns false if that one is only cut short.
    bool convert(std::string_view& bytes, std::string& out);
    void put_legacy(char byte, std::string& out);
    /// Appends UTF-8 without its byte-order mark, and with LF for CRLF and CR.
    void put(std::string_view text, std::string& out);

    Encoding encoding_;
    std::unique_ptr<void, Closer> converter_;  ///< Opened at first need, which UTF-8 never has.
    std::string held_;
    bool at_start_ = true;
    bool after_return_ = false;
    unsigned legacy_run_ = 0;
    std::uint64_t line_ = 1;
    std::uint64_t doubtful_line_ = 0;
};

}  // namespace plumb
