#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "formats/text/text_input.hpp"

namespace plumb {

struct JsonToken {
    enum class Kind : std::uint8_t {
        end,
        punctuation,
        plain_string,    ///< `text` is what lies between the quotes.
        escaped_string,  ///< `text` has its quotes and escapes.
        word             ///< Anything else: a number, a literal or a mistake.
    };
    Kind kind = Kind::end;
    std::string_view text;
    TextPosition start;
    TextPosition end;
};

/// Cuts JSON text into tokens with their places, and drops blanks, comments and trailing commas.
class JsonScanner {
public:
    /// Reads `text`, and then `input` if it is not null. `name` stands for the path in errors.
    void reset(std::string_view text, TextInput* input, const std::string& name);

    /// Moves to the next token. The text of the one before is gone.
    void advance();
    [[nodiscard]] const JsonToken& token() const { return token_; }
    /// The punctuation before the token: 0 at the start, and '"' after a string or a word.
    [[nodiscard]] char previous() const { return previous_; }

    [[noreturn]] void fail(TextPosition where, const std::string& cause) const;

private:
    /// Drops what lies before `at_` and appends more input. False at the end.
    bool read_more();
    /// The byte `ahead` of `at_`, or 0 past the end.
    char peek(std::size_t ahead);
    [[nodiscard]] TextPosition position() const;
    void step();
    void skip_space();
    bool skip_unusual_space();
    void skip_comment();
    void scan_punctuation();
    void scan_string();
    void scan_word();
    void take(JsonToken::Kind kind, std::size_t length);

    TextInput* input_ = nullptr;
    std::string name_;
    std::string buffer_;
    std::size_t at_ = 0;
    std::uint32_t line_ = 1;
    std::int64_t line_start_ = 0;  ///< Where the line would start in `buffer_` if each character were a byte.
    JsonToken token_;
    char previous_ = 0;
};

}  // namespace plumb
