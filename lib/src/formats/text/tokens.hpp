#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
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

/// Whether the # at `mark` is in one of the ways that Windows prints a number that is not finite, such as
/// "-1.#IND00", and so starts no comment.
constexpr bool is_within_a_number(std::string_view text, std::size_t mark) {
    return text.substr(0, mark).ends_with("1.") && mark + 1 < text.size() && text[mark + 1] >= 'A' &&
           text[mark + 1] <= 'Z';
}

/// Reads one of the commonest numbers, such as "7" and "-12.25", all of which are also valid JSON, and
/// returns where its digits stop. Null if the text starts with no such number.
///
/// Up to 15 digits and a power of ten are both exact as doubles, so their quotient is correctly rounded
/// (Clinger, "How to read floating point numbers accurately").
inline const char* read_plain_number(const char* at, const char* end, double& out) {
    static constexpr std::array<double, 15> powers{1,   1e1, 1e2,  1e3,  1e4,  1e5,  1e6, 1e7,
                                                   1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14};
    const bool negative = at != end && *at == '-';
    const char* const first = at += negative ? 1 : 0;
    std::uint64_t digits = 0;
    const auto take_digits = [&] {
        const char* const from = at;
        for (; at != end && is_digit(*at); ++at) digits = digits * 10 + static_cast<unsigned>(*at - '0');
        return static_cast<std::size_t>(at - from);
    };
    const std::size_t whole = take_digits();
    if (whole == 0 || (whole > 1 && *first == '0')) return nullptr;
    const bool has_point = at != end && *at == '.';
    at += has_point ? 1 : 0;
    const std::size_t decimals = take_digits();
    if ((has_point && decimals == 0) || whole + decimals > powers.size()) return nullptr;
    const double size = static_cast<double>(static_cast<std::int64_t>(digits)) / powers[decimals];
    out = negative ? -size : size;
    return at;
}

/// Whether all of `text` is such a number.
inline bool parse_plain_number(std::string_view text, double& out) {
    const char* const end = text.data() + text.size();
    return !text.empty() && read_plain_number(text.data(), end, out) == end;
}

/// `parse_number` without its short cut.
std::optional<double> parse_any_number(std::string_view text);

/// The nearest double to a decimal number such as "2", "+2.e0" or "-.5". Nothing if it is not finite.
inline std::optional<double> parse_number(std::string_view text) {
    double plain = 0;
    return parse_plain_number(text, plain) ? plain : parse_any_number(text);
}
/// The same for a number written with a decimal comma, such as "0,5".
std::optional<double> parse_number_with_comma(std::string_view text);
/// Why `parse_number` refuses `text`, which the answer quotes.
std::string why_not_a_number(std::string_view text);

}  // namespace plumb
