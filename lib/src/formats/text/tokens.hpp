#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "base/utf8.hpp"

/// Blanks and numbers as people type them, the same in every locale.
namespace plumb {

constexpr bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

/// The bytes of the blank that `text`, which is not empty, starts with, or 0. Blanks are spaces of any width,
/// tabs, stray byte-order marks and the end-of-file mark of DOS; a newline is not one.
constexpr std::size_t blank_length(std::string_view text) {
    const char first = text[0];
    if (is_ascii(first)) {
        return first <= ' ' &&
               (first == ' ' || first == '\t' || first == '\f' || first == '\v' || first == '\x1a');
    }
    const Utf8Character character = first_character(text);
    const char32_t code = character.code;
    const bool blank = code == 0xa0 || (code >= 0x2000 && code <= 0x200b) || code == 0x202f ||
                       code == 0x2060 || code == 0x3000 || code == 0xfeff;
    return blank ? character.bytes : 0;
}

inline void skip_blanks(std::string_view& text) {
    for (std::size_t blank = 0; !text.empty() && (blank = blank_length(text)) != 0;)
        text.remove_prefix(blank);
}

/// Takes from `text` its next run of characters between blanks; empty if there is none.
inline std::string_view take_word(std::string_view& text) {
    skip_blanks(text);
    std::size_t length = 0;
    while (length < text.size() && blank_length({text.data() + length, text.size() - length}) == 0) ++length;
    const std::string_view word(text.data(), length);
    text.remove_prefix(length);
    return word;
}

std::string_view without_blanks(std::string_view text);

/// The nearest double to a decimal number such as "2", "+2.e0" or "-.5". Nothing if it is not finite.
std::optional<double> parse_number(std::string_view text);
/// The same for a number written with a decimal comma, such as "0,5".
std::optional<double> parse_number_with_comma(std::string_view text);
/// Why `parse_number` refuses `text`, which the answer quotes.
std::string why_not_a_number(std::string_view text);

}  // namespace plumb
