#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/utf8.hpp"

namespace plumb::testing {

inline std::string with_all_replaced(std::string text, std::string_view from, std::string_view to) {
    for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size()) {
        text.replace(at, from.size(), to);
    }
    return text;
}

/// UTF-16 for 2 `unit_bytes`, and UTF-32 for 4.
inline std::string in_wide_units(std::string_view text, unsigned unit_bytes, bool big_endian) {
    std::string bytes;
    const auto put = [&](char32_t unit) {
        for (unsigned i = 0; i < unit_bytes; ++i) {
            bytes += static_cast<char>(unit >> (8 * (big_endian ? unit_bytes - 1 - i : i)));
        }
    };
    for (; !text.empty(); text.remove_prefix(first_character(text).bytes)) {
        const char32_t code = first_character(text).code;
        const bool pair = unit_bytes == 2 && code > 0xffff;
        if (pair) put(0xd800 + ((code - 0x10000) >> 10U));
        put(pair ? 0xdc00 + (code & 0x3ffU) : code);
    }
    return bytes;
}

/// The same text, at the same lines and columns, in each way that a program may save it. Each has a name.
inline std::vector<std::pair<std::string, std::string>> saved_forms_of(const std::string& text) {
    const std::string marked = "\ufeff" + text;
    std::vector<std::pair<std::string, std::string>> forms{
        {"plain", text},
        {"byte-order mark", marked},
        {"CRLF", with_all_replaced(text, "\n", "\r\n")},
        {"CR", with_all_replaced(text, "\n", "\r")},
        {"no final newline", text.substr(0, text.find_last_not_of('\n') + 1)},
        {"DOS end of file", text + "\x1a"},
        {"UTF-16 with CRLF", in_wide_units(with_all_replaced(marked, "\n", "\r\n"), 2, false)}};
    for (const unsigned unit_bytes : {2U, 4U}) {
        for (const bool big_endian : {false, true}) {
            const std::string name = "UTF-" + std::to_string(8 * unit_bytes) + (big_endian ? "BE" : "LE");
            forms.emplace_back(name, in_wide_units(text, unit_bytes, big_endian));
            forms.emplace_back(name + " with a mark", in_wide_units(marked, unit_bytes, big_endian));
        }
    }
    return forms;
}

}  // namespace plumb::testing
