#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "base/utf8.hpp"
#include "formats/text/text_input.hpp"

namespace plumb {

/// Hands text to the JSON parser a byte at a time, and knows where the parser's latest token lies. It holds
/// back what the parser would refuse but files may have: trailing commas, unusual blanks and a final zero
/// byte.
class JsonFeed {
public:
    /// What the parser was last given. A word is a number, a literal or a mistake.
    enum class Token : std::uint8_t { end, punctuation, string, word, open_comment };

    /// Reads `text`, and then `input` if it is not null.
    void reset(std::string_view text, TextInput* input);

    /// Whether the text goes on for more than `ahead` bytes, which it reads if need be.
    bool has(std::size_t ahead) { return ahead < static_cast<std::size_t>(end_ - at_) || read_past(ahead); }
    /// False at the end of the text.
    bool next(char& byte) {
        if (at_ == run_end_) return start_run(byte);
        byte = *at_++;
        return true;
    }
    /// Only the parser knows where a string ends, and must say so before it asks for more.
    void end_string() {
        run_end_ = at_;
        line_start_ += static_cast<std::ptrdiff_t>(text().size() - count_characters(text()));
        in_string_ = false;
    }

    [[nodiscard]] Token token() const { return token_; }
    /// A word as it is written, or as much of a string as the parser has read.
    [[nodiscard]] std::string_view text() const { return {first_, in_string_ ? at_ : run_end_}; }
    [[nodiscard]] TextPosition start() const { return start_; }
    [[nodiscard]] TextPosition end() const { return position_of(run_end_); }
    /// The punctuation before the token: 0 at the start, and '"' after any other token.
    [[nodiscard]] char previous() const { return previous_; }
    /// The punctuation that the token is, as `previous` gives it.
    [[nodiscard]] char mark() const { return mark_; }
    /// Whether the text has ended inside the string.
    [[nodiscard]] bool is_cut_short() const { return is_cut_short_; }

private:
    bool start_run(char& byte);
    bool start_token(char& byte);
    void begin(Token token, char mark, TextPosition start);
    void skip_blanks();
    void take_comment();
    /// Drops the text before `first_`.
    bool read_past(std::size_t ahead);
    void count(const char* from, const char* to);
    [[nodiscard]] TextPosition position_of(const char* byte) const {
        return {line_, static_cast<std::uint32_t>(byte - buffer_.data() - line_start_ + 1)};
    }

    TextInput* input_ = nullptr;
    std::string buffer_;
    const char* first_ = nullptr;    ///< Of the token.
    const char* at_ = nullptr;       ///< The next byte to hand over.
    const char* run_end_ = nullptr;  ///< Up to here, bytes go to the parser as they are.
    const char* end_ = nullptr;
    std::uint32_t line_ = 1;
    std::ptrdiff_t line_start_ =
        0;  ///< Where the line would start in `buffer_` if each character were a byte.
    Token token_ = Token::end;
    TextPosition start_;
    TextPosition held_comma_;  ///< Nowhere, unless a comma waits to see whether a bracket follows it.
    char mark_ = 0;
    char previous_ = 0;
    bool in_string_ = false;
    bool needs_break_ = false;  ///< A line break, which is not in the text, follows the run.
    bool is_cut_short_ = false;
};

}  // namespace plumb
