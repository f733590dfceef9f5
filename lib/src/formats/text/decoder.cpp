#include "formats/text/decoder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

#include "base/utf8.hpp"

namespace plumb {
namespace {

using namespace std::string_view_literals;

constexpr char32_t byte_order_mark = 0xfeff;

struct Signature {
    std::string_view start;
    std::string_view what;
    std::string_view remedy;
};

constexpr std::string_view unpack_it = "unpack it first";
constexpr std::string_view export_it = "export the model as OBJ";
constexpr std::array<Signature, 14> foreign_signatures{{
    {"version https://git-lfs", "a Git LFS pointer, not the file it stands for", "run \"git lfs pull\""},
    {"\x1f\x8b", "compressed with gzip", unpack_it},
    {"PK\x03\x04", "a zip archive", unpack_it},
    {"\xfd\x37zXZ", "compressed with xz", unpack_it},
    {"\x28\xb5\x2f\xfd", "compressed with zstd", unpack_it},
    {"7z\xbc\xaf", "a 7-Zip archive", unpack_it},
    {"glTF", "a binary glTF model", export_it},
    {"Kaydara FBX", "an FBX model", export_it},
    {"BLENDER", "a Blender file", export_it},
    {"ply\n", "a PLY model", export_it},
    {"solid ", "an STL model", export_it},
    {"ISO-10303-21", "an IFC or STEP model", export_it},
    {"{\\rtf", "rich text", "save it as plain text"},
    {"```", "a block of Markdown", "remove the lines of backticks"},
}};

/// Bytes 0x80 to 0x9f of Windows-1252; the rest equal their code points.
constexpr std::u16string_view windows_1252 =
    u"\u20ac\x81\u201a\u0192\u201e\u2026\u2020\u2021\u02c6\u2030\u0160\u2039\u0152\x8d\u017d\x8f"
    u"\x90\u2018\u2019\u201c\u201d\u2022\u2013\u2014\u02dc\u2122\u0161\u203a\u0153\x9d\u017e\u0178";

/// The length of the leading run of ASCII that has no carriage return, found eight bytes at a time.
std::size_t plain_ascii_run(std::string_view bytes) {
    constexpr std::uint64_t ones = 0x0101010101010101U;
    std::size_t length = 0;
    for (std::uint64_t word = 0; length + sizeof word <= bytes.size(); length += sizeof word) {
        std::memcpy(&word, bytes.data() + length, sizeof word);
        if (((word | ((word ^ (ones * '\r')) - ones)) & (ones * 0x80)) != 0) break;
    }
    while (length < bytes.size() && is_ascii(bytes[length]) && bytes[length] != '\r') ++length;
    return length;
}

}  // namespace

std::optional<std::string> foreign_content(std::string_view head) {
    for (const Signature& signature : foreign_signatures) {
        if (head.starts_with(signature.start)) {
            return fmt::format("this is {}: {}", signature.what, signature.remedy);
        }
    }
    std::string text;
    TextDecoder(head).decode(head.substr(0, 1024), false, text);
    // Some programs end their text with a zero byte.
    if (text.find_first_not_of('\0', text.find('\0')) != std::string::npos || text.starts_with('\0')) {
        return "this is a binary file, not text";
    }
    return std::nullopt;
}

TextDecoder::TextDecoder(std::string_view head) {
    // Without a mark, the zero bytes of the first character tell: every format here starts with ASCII.
    const auto zero = [&](std::size_t at) { return at < head.size() && head[at] == '\0'; };
    if (head.starts_with("\xff\xfe"sv) || (!zero(0) && zero(1))) {
        unit_bytes_ = zero(2) && zero(3) ? 4 : 2;
    } else if (head.starts_with("\xfe\xff"sv) || zero(0)) {
        unit_bytes_ = zero(1) ? 4 : 2;
        big_endian_ = true;
    }
}

void TextDecoder::decode(std::string_view bytes, bool last, std::string& out) {
    if (!held_.empty()) bytes = held_.append(bytes);
    const std::size_t used =
        unit_bytes_ == 1 ? decode_narrow(bytes, last, out) : decode_wide(bytes, last, out);
    held_ = std::string(bytes.substr(used));
}

std::size_t TextDecoder::decode_narrow(std::string_view bytes, bool last, std::string& out) {
    std::size_t at = 0;
    while (at < bytes.size()) {
        const std::string_view rest = bytes.substr(at);
        if (const std::size_t run = at_start_ || after_return_ ? 0 : plain_ascii_run(rest); run > 0) {
            out.append(rest.data(), run);
            line_ += static_cast<std::uint64_t>(std::count(rest.data(), rest.data() + run, '\n'));
            legacy_run_ = 0;
            at += run;
            continue;
        }
        const Utf8Character character = first_character(rest);
        if (character.cut_short && !last) break;
        character.valid ? put(character.code, out) : put_legacy(rest[0], out);
        at += character.bytes;
    }
    return at;
}

char32_t TextDecoder::unit_at(std::string_view bytes, std::size_t at) const {
    char32_t unit = 0;
    for (std::size_t i = 0; i < unit_bytes_; ++i) {
        unit = unit << 8U | static_cast<unsigned char>(bytes[at + (big_endian_ ? i : unit_bytes_ - 1 - i)]);
    }
    return unit;
}

std::size_t TextDecoder::decode_wide(std::string_view bytes, bool last, std::string& out) {
    const auto is_high = [](char32_t unit) { return unit >= 0xd800 && unit < 0xdc00; };
    const auto is_low = [](char32_t unit) { return unit >= 0xdc00 && unit < 0xe000; };
    std::size_t at = 0;
    for (; at + unit_bytes_ <= bytes.size(); at += unit_bytes_) {
        char32_t code = unit_at(bytes, at);
        const bool has_next = at + 2 * unit_bytes_ <= bytes.size();
        if (is_high(code) && !has_next && !last) return at;
        if (is_high(code) && has_next && is_low(unit_at(bytes, at + unit_bytes_))) {
            at += unit_bytes_;
            code = 0x10000 + ((code - 0xd800) << 10U) + (unit_at(bytes, at) - 0xdc00);
        }
        put(is_high(code) || is_low(code) || code > 0x10ffff ? replacement_character : code, out);
    }
    if (!last || at == bytes.size()) return at;
    // A tool that takes the file for 8-bit text may have added a final newline.
    put(bytes.back() == '\n' ? U'\n' : replacement_character, out);
    return bytes.size();
}

void TextDecoder::put(char32_t code, std::string& out) {
    if (at_start_ && code == byte_order_mark) return;
    at_start_ = false;
    if (std::exchange(after_return_, code == '\r') && code == '\n') return;
    if (code == '\r') code = '\n';
    if (code == '\n') ++line_;
    append_utf8(out, code);
}

void TextDecoder::put_legacy(char byte, std::string& out) {
    // Western languages have accents here and there, where other alphabets fill whole words.
    constexpr unsigned longest_western_run = 2;
    const auto value = static_cast<unsigned char>(byte);
    const char32_t code = value < 0xa0 ? windows_1252[value - 0x80U] : value;
    if (code != U'\u00a0') ++legacy_run_;
    if (doubtful_line_ == 0 && (legacy_run_ > longest_western_run || is_control(code)))
        doubtful_line_ = line_;
    put(code, out);
}

}  // namespace plumb
