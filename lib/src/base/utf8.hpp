#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace plumb {

inline constexpr char32_t replacement_character = 0xfffd;

constexpr bool is_ascii(char byte) {
    return static_cast<unsigned char>(byte) < 0x80;
}
constexpr bool is_utf8_continuation(char byte) {
    return (static_cast<unsigned char>(byte) & 0xc0U) == 0x80;
}

struct Utf8Character {
    char32_t code = replacement_character;
    std::size_t bytes = 1;
    bool valid = false;
    bool cut_short = false;  ///< Not valid, but more bytes could make it so.
};

/// The character that `text`, which is not empty, starts with. A byte that starts none is taken alone.
constexpr Utf8Character first_character(std::string_view text) {
    const auto lead = static_cast<unsigned char>(text[0]);
    if (lead < 0x80) return {lead, 1, true};
    if (lead < 0xc2 || lead > 0xf4) return {};
    const std::size_t bytes = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
    char32_t code = lead & (0x7fU >> bytes);
    for (std::size_t i = 1; i < bytes; ++i) {
        if (i == text.size()) return {.cut_short = true};
        if (!is_utf8_continuation(text[i])) return {};
        code = code << 6U | (static_cast<unsigned char>(text[i]) & 0x3fU);
    }
    const bool overlong = code < (bytes == 4 ? 0x10000U : bytes == 3 ? 0x800U : 0x80U);
    if (overlong || code > 0x10ffff || (code >= 0xd800 && code < 0xe000)) return {};
    return {code, bytes, true};
}

inline void append_utf8(std::string& out, char32_t code) {
    const unsigned more = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    out += static_cast<char>(more == 0 ? code : (0xff80U >> more) | (code >> (6 * more)));
    for (unsigned i = more; i-- > 0;) out += static_cast<char>(0x80U | ((code >> (6 * i)) & 0x3fU));
}

constexpr std::size_t count_characters(std::string_view text) {
    std::size_t count = 0;
    for (const char byte : text) count += is_utf8_continuation(byte) ? 0 : 1;
    return count;
}

/// Whether a terminal or an editor would act on it rather than show it: C0 and C1 controls, line
/// separators, and the marks that reorder text.
constexpr bool is_control(char32_t code) {
    return code < 0x20 || (code >= 0x7f && code < 0xa0) || code == 0x61c || code == 0x200e ||
           code == 0x200f || (code >= 0x2028 && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
}

}  // namespace plumb
