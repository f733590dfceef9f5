#include "report/pictures/lettering.hpp"

#include "base/utf8.hpp"

namespace plumb {
namespace {

double letter_width(char32_t code) {
    constexpr char32_t first_wide_script = 0x1100;
    if (code >= first_wide_script) return 1;
    const auto among = [&](std::u32string_view letters) {
        return letters.find(code) != std::u32string_view::npos;
    };
    if (among(U" \u00a0.,:;!'|ijlftrI()[]-/")) return 0.31;
    if (among(U"mwMW@%")) return 0.86;
    return code >= 'A' && code <= 'Z' ? 0.7 : 0.57;
}

/// How many bytes of `text` fit in `width`: at least one character's.
std::size_t bytes_that_fit(std::string_view text, double width) {
    std::size_t bytes = 0;
    while (bytes < text.size()) {
        const Utf8Character next = first_character(text.substr(bytes));
        width -= letter_width(next.code);
        if (width < 0 && bytes > 0) break;
        bytes += next.bytes;
    }
    return bytes;
}

}  // namespace

double text_width(std::string_view text) {
    double width = 0;
    while (!text.empty()) {
        const Utf8Character next = first_character(text);
        width += letter_width(next.code);
        text.remove_prefix(next.bytes);
    }
    return width;
}

std::vector<std::string> wrapped(std::string_view text, double width) {
    std::vector<std::string> lines;
    while (!text.empty()) {
        const std::size_t fitting = bytes_that_fit(text, width);
        const std::size_t space = fitting < text.size() ? text.rfind(' ', fitting) : std::string_view::npos;
        const bool at_space = space != std::string_view::npos;
        lines.emplace_back(text.substr(0, at_space ? space : fitting));
        text.remove_prefix(at_space ? space + 1 : fitting);
    }
    return lines;
}

}  // namespace plumb
