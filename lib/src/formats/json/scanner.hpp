#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "formats/text/text_input.hpp"

namespace plumb {

struct JsonToken {
    enum class Kind : std::uint8_t {
        end,
        punctuation,
        escaped_string,  ///< `text` has its quotes and escapes. The kinds after this need no more parsing.
        plain_string,    ///< `text` is what lies between the quotes.
        number_list,     ///< A few plain numbers in brackets on one line, which is most of a scene.
        word             ///< Anything else: a number, a literal or a mistake.
    };
    Kind kind = Kind::end;
    std::string_view text;
    TextPosition start;
    TextPosition end;
};

struct ListedNumber {
    std::string_view text;
    double value = 0;
};

/// Cuts JSON text into tokens with their places, and drops blanks, comments and trailing commas.
class JsonScanner {
public:
    /// Reads `text`, and then `input` if it is not null. `name` stands for the path in errors.
    void reset(std::string_view text, TextInput* input, const std::string& name);

    /// Moves to the next token. The text of the one before is gone.
    void advance();
    [[nodiscard]] const JsonToken& token() const { return token_; }
    /// What a `number_list` holds, as views into its text.
    [[nodiscard]] std::span<const ListedNumber> numbers() const { return {numbers_.data(), number_count_}; }
    /// The punctuation before the token: 0 at the start, and '"' after any other token.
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
    bool scan_number_list();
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
    std::array<ListedNumber, 4> numbers_;
    std::size_t number_count_ = 0;
};

}  // namespace plumb
