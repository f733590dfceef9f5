#include "formats/text/decimal_marks.hpp"

#include "formats/text/tokens.hpp"

namespace plumb {
namespace {

bool shows_decimal_comma(std::string_view line) {
    for (std::size_t comma = 0; (comma = line.find(',', comma)) != std::string_view::npos; ++comma) {
        std::size_t before = 0;
        std::size_t after = 0;
        while (before < comma && is_digit(line[comma - before - 1])) ++before;
        while (comma + after + 1 < line.size() && is_digit(line[comma + after + 1])) ++after;
        if (after > 0 && (after != 3 || before > 3 || before == 0 || line[comma - before] == '0'))
            return true;
    }
    return false;
}

}  // namespace

std::optional<double> DecimalMarks::read(std::string_view word, std::string_view line) {
    if (const std::optional<double> number = parse_number(word)) {
        seen_point_ = seen_point_ || word.find('.') != std::string_view::npos;
        return number;
    }
    const std::optional<double> number = seen_point_ ? std::nullopt : parse_number_with_comma(word);
    seen_comma_ = seen_comma_ || (number && shows_decimal_comma(line));
    return seen_comma_ ? number : std::nullopt;
}

}  // namespace plumb
