#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>

/// Comparing words, and putting figures into them.
namespace plumb {

constexpr char lower_case(char letter) {
    return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

/// Equal but for the case of ASCII letters.
constexpr bool same_word(std::string_view a, std::string_view b) {
    if (a.size() != b.size()) return false;
    for (std::size_t i = 0; i < a.size(); ++i) {
        if (lower_case(a[i]) != lower_case(b[i])) return false;
    }
    return true;
}

/// The entry of `known`, which is not empty, that takes the fewest edits to reach from `word`.
std::string_view nearest_word(std::string_view word, std::span<const std::string_view> known);

/// Whether `text` fits `pattern`, in which `*` stands for any text.
bool matches_wildcard(std::string_view pattern, std::string_view text);

/// A length as a person would say it: "4 mm", "12 cm", "2.45 m".
std::string spoken_length(double metres);

/// "1 wall", "4 walls", "2 shelves".
std::string counted(std::size_t count, std::string_view noun);

}  // namespace plumb
