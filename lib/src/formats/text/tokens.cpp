#include "formats/text/tokens.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "base/output.hpp"

namespace plumb {
namespace {

/// Too large a number is infinite.
std::optional<double> parse_any_decimal(std::string_view text) {
    if (text[0] == '-') return std::nullopt;
    double value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (end != text.data() + text.size()) return std::nullopt;
    if (error != std::errc::result_out_of_range) return value;
    const std::size_t exponent = text.find_first_of("eE");
    const bool tiny =
        exponent == std::string_view::npos ? text.starts_with("0.0") : text[exponent + 1] == '-';
    return tiny ? 0 : HUGE_VAL;
}

std::optional<double> parse_signed(std::string_view text) {
    constexpr std::string_view typeset_minus = "\u2212";
    const bool typeset = text.starts_with(typeset_minus);
    const bool negative = typeset || text.starts_with('-');
    if (negative || text.starts_with('+')) text.remove_prefix(typeset ? typeset_minus.size() : 1);
    if (text.empty()) return std::nullopt;
    const std::optional<double> size = parse_any_decimal(text);
    if (!size) return std::nullopt;
    return negative ? -*size : *size;
}

/// Such as "1,203.5", "1.203,5" or "1 203".
bool has_grouped_digits(std::string_view text) {
    std::string digits;
    for (std::string_view word; !(word = take_word(text)).empty();) {
        std::copy_if(word.begin(), word.end(), std::back_inserter(digits),
                     [](char byte) { return byte != ',' && byte != '.' && byte != '\''; });
    }
    return digits.size() > 3 &&
           digits.find_first_not_of("0123456789", digits[0] == '-' ? 1 : 0) == std::string::npos;
}

}  // namespace

std::string_view without_blanks(std::string_view text) {
    skip_blanks(text);
    while (!text.empty()) {
        std::size_t last = text.size() - 1;
        while (last > 0 && is_utf8_continuation(text[last])) --last;
        if (blank_length(text.substr(last)) == 0) break;
        text = text.substr(0, last);
    }
    return text;
}

std::optional<double> parse_any_number(std::string_view text) {
    const std::optional<double> value = parse_signed(text);
    return value && std::isfinite(*value) ? value : std::nullopt;
}

std::optional<double> parse_number_with_comma(std::string_view text) {
    const std::size_t comma = text.find(',');
    if (comma == std::string_view::npos || comma + 1 == text.size()) return std::nullopt;
    std::string pointed(text);
    pointed[comma] = '.';
    return parse_number(pointed);
}

std::string why_not_a_number(std::string_view text) {
    if (parse_number_with_comma(text)) {
        return in_quotes(text) + " has a comma: write numbers with a decimal point and no separators";
    }
    if (!parse_signed(text) && has_grouped_digits(text))
        return in_quotes(text) + " has thousands separators: write it without them";
    if (!parse_signed(text)) return in_quotes(text) + " is not a number";
    const bool has_digits = text.find_first_of("0123456789") != std::string_view::npos;
    return in_quotes(text) +
           (has_digits ? " is past the limit of what a number can hold" : " is not a finite number");
}

}  // namespace plumb
