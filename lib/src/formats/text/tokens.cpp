#include "formats/text/tokens.hpp"

#include <array>
#include <charconv>
#include <cmath>
#include <cstdint>

#include "base/output.hpp"

namespace plumb {
namespace {

/// Up to 15 digits and a power of ten are both exact as doubles, so their quotient is correctly rounded
/// (Clinger, "How to read floating point numbers accurately").
std::optional<double> parse_short_decimal(std::string_view text) {
    static constexpr std::array<double, 15> powers{1,   1e1, 1e2,  1e3,  1e4,  1e5,  1e6, 1e7,
                                                   1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14};
    if (text.size() > powers.size() || !is_digit(text[0])) return std::nullopt;
    std::int64_t digits = 0;
    std::size_t at = 0;
    const auto take_digits = [&] {
        for (; at < text.size() && is_digit(text[at]); ++at) digits = digits * 10 + (text[at] - '0');
    };
    take_digits();
    if (at == text.size()) return static_cast<double>(digits);
    if (text[at] != '.') return std::nullopt;
    const std::size_t fraction = ++at;
    take_digits();
    if (at != text.size()) return std::nullopt;
    return static_cast<double>(digits) / powers[at - fraction];
}

/// Too large a number is infinite.
std::optional<double> parse_any_decimal(std::string_view text) {
    if (text[0] == '-') return std::nullopt;
    double value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (end != text.data() + text.size()) return std::nullopt;
    if (error != std::errc::result_out_of_range) return value;
    const bool tiny = text.find('-') != std::string_view::npos || text.starts_with("0.0");
    return tiny ? 0 : HUGE_VAL;
}

std::optional<double> parse_signed(std::string_view text) {
    constexpr std::string_view typeset_minus = "\u2212";
    const bool typeset = text.starts_with(typeset_minus);
    const bool negative = typeset || text.starts_with('-');
    if (negative || text.starts_with('+')) text.remove_prefix(typeset ? typeset_minus.size() : 1);
    if (text.empty()) return std::nullopt;
    std::optional<double> size = parse_short_decimal(text);
    if (!size) size = parse_any_decimal(text);
    if (!size) return std::nullopt;
    return negative ? -*size : *size;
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

std::optional<double> parse_number(std::string_view text) {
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
    if (!parse_signed(text)) return in_quotes(text) + " is not a number";
    const bool has_digits = text.find_first_of("0123456789") != std::string_view::npos;
    return in_quotes(text) +
           (has_digits ? " is past the limit of what a number can hold" : " is not a finite number");
}

}  // namespace plumb
