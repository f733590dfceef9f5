#include "report/wording.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/output.hpp"
#include "base/utf8.hpp"
#include "report/paths.hpp"

namespace plumb {
namespace {

/// The bytes that the first `characters` take.
std::size_t bytes_of_first(std::string_view text, std::size_t characters) {
    std::size_t bytes = 0;
    for (; characters > 0 && bytes < text.size(); --characters) {
        bytes += first_character(text.substr(bytes)).bytes;
    }
    return bytes;
}

std::string without_middle(std::string_view text, std::size_t most) {
    const std::size_t characters = text.size() <= most ? 0 : count_characters(text);
    if (characters <= most) return std::string(text);
    const std::size_t tail = most / 3;
    return fmt::format("{}…{}", text.substr(0, bytes_of_first(text, most - tail - 1)),
                       text.substr(bytes_of_first(text, characters - tail)));
}

}  // namespace

std::string clipped(std::string_view text, std::size_t most) {
    if (bytes_of_first(text, most) == text.size()) return std::string(text);
    return fmt::format("{}…", text.substr(0, bytes_of_first(text, most - 1)));
}

std::string abridged(std::string_view message, std::size_t longest_message) {
    constexpr std::size_t longest_word = 120;
    if (message.size() <= longest_word) return std::string(message);
    std::string shorter;
    for (std::size_t start = 0; start < message.size();) {
        const std::size_t end = std::min(message.find(' ', start), message.size() - 1) + 1;
        shorter += without_middle(message.substr(start, end - start), longest_word);
        start = end;
    }
    return without_middle(shorter, longest_message);
}

std::string log_safe(std::string_view text) {
    // GitHub obeys "##[" anywhere in a line, and "::" as a line's first word.
    std::string safe = replace_all(terminal_safe(text), "##[", "##\\[");
    const std::size_t first = safe.find_first_not_of(' ');
    if (first != std::string::npos && safe.compare(first, 2, "::") == 0) safe.insert(first, "\\");
    return safe;
}

std::string markup_safe(std::string_view text) {
    std::string safe;
    for (const char byte : terminal_safe(text)) {
        constexpr std::string_view special = "&<>\"";
        constexpr std::string_view entities[]{"&amp;", "&lt;", "&gt;", "&quot;"};
        const std::size_t which = special.find(byte);
        safe += which == std::string_view::npos ? std::string_view(&byte, 1) : entities[which];
    }
    // XML has no way to write these two.
    return replace_all(replace_all(safe, "\uFFFE", "\\ufffe"), "\uFFFF", "\\uffff");
}

std::string first_few(const std::vector<std::string>& ids) {
    constexpr std::size_t most_listed = 3;
    constexpr std::size_t longest_id = 60;
    std::string text;
    for (std::size_t i = 0; i < std::min(ids.size(), most_listed); ++i) {
        text += (i == 0 ? "" : ", ") + clipped(ids[i], longest_id);
    }
    return ids.size() > most_listed ? fmt::format("{} and {} more", text, ids.size() - most_listed) : text;
}

std::string place_of(const std::string& scene_path, const Location& location) {
    const std::string path = file_of(location, scene_path);
    if (location.line == 0)
        return fmt::format("{}{}{}", path, location.pointer.empty() ? "" : "#", location.pointer);
    if (location.column == 0) return fmt::format("{}:{}", path, location.line);
    return fmt::format("{}:{}:{}", path, location.line, location.column);
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
    std::string result;
    for (std::size_t at = text.find(from); at != std::string_view::npos; at = text.find(from)) {
        result.append(text.substr(0, at)).append(to);
        text.remove_prefix(at + from.size());
    }
    return result.append(text);
}

}  // namespace plumb
