#include "base/words.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

namespace plumb {
namespace {

/// Levenshtein distance, whatever the case.
std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 0; j < b.size(); ++j) {
            const std::size_t replaced = diagonal + (lower_case(letter) == lower_case(b[j]) ? 0 : 1);
            diagonal = row[j + 1];
            row[j + 1] = std::min({replaced, row[j] + 1, row[j + 1] + 1});
        }
    }
    return row.back();
}

}  // namespace

std::string_view nearest_word(std::string_view word, std::span<const std::string_view> known) {
    constexpr std::size_t longest_compared = 64;
    word = word.substr(0, longest_compared);
    return *std::min_element(known.begin(), known.end(), [&](std::string_view a, std::string_view b) {
        return edit_distance(word, a) < edit_distance(word, b);
    });
}

bool matches_wildcard(std::string_view pattern, std::string_view text) {
    std::size_t star = pattern.find('*');
    if (star == std::string_view::npos) return pattern == text;
    if (!text.starts_with(pattern.substr(0, star))) return false;
    text.remove_prefix(star);
    pattern.remove_prefix(star + 1);
    while ((star = pattern.find('*')) != std::string_view::npos) {
        const std::size_t at = text.find(pattern.substr(0, star));
        if (at == std::string_view::npos) return false;
        text.remove_prefix(at + star);
        pattern.remove_prefix(star + 1);
    }
    return text.ends_with(pattern);
}

std::string spoken_length(double metres) {
    const auto rounded = [](double value, double steps) { return std::round(value * steps) / steps; };
    const double size = std::abs(metres);
    if (size < 0.00995) return fmt::format("{:.2g} mm", metres * 1000);
    if (size < 0.9995) return fmt::format("{} cm", rounded(metres * 100, 10));
    return fmt::format("{} m", rounded(metres, 1000));
}

std::string counted(std::size_t count, std::string_view noun) {
    if (count == 1) return fmt::format("1 {}", noun);
    if (noun.ends_with("lf")) return fmt::format("{} {}ves", count, noun.substr(0, noun.size() - 1));
    return fmt::format("{} {}{}", count, noun, noun.ends_with("sh") || noun.ends_with("x") ? "es" : "s");
}

}  // namespace plumb
