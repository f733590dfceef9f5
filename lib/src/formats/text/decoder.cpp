#include "formats/text/decoder.hpp"

#include <fmt/format.h>
#include <iconv.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <plumb/runtime.hpp>
#include <utility>

#include "base/utf8.hpp"

namespace plumb {
namespace {

constexpr std::string_view byte_order_mark = "\ufeff";

struct Signature {
    std::string_view start;
    std::string_view what;
    std::string_view remedy;
};

constexpr std::string_view unpack_it = "unpack it first";
constexpr std::string_view export_it = "export the model as glTF or OBJ";
constexpr std::array<Signature, 16> foreign_signatures{{
    {"version https://git-lfs", "a Git LFS pointer, not the file it stands for", "run \"git lfs pull\""},
    {"\x1f\x8b", "compressed with gzip", unpack_it},
    {"PK\x03\x04", "a zip archive", unpack_it},
    {"\xfd\x37zXZ", "compressed with xz", unpack_it},
    {"\x28\xb5\x2f\xfd", "compressed with zstd", unpack_it},
    {"7z\xbc\xaf", "a 7-Zip archive", unpack_it},
    {"glTF", "a binary glTF model", export_it},
    {"Kaydara FBX", "an FBX model", export_it},
    {"BLENDER", "a Blender file", export_it},
    {"RSRC", "a binary Godot file", "give it as the scene, or check one that uses it"},
    {"RSCC", "a binary Godot file", "give it as the scene, or check one that uses it"},
    {"ply\n", "a PLY model", export_it},
    {"solid ", "an STL model", export_it},
    {"ISO-10303-21", "an IFC or STEP model", export_it},
    {"{\\rtf", "rich text", "save it as plain text"},
    {"```", "a block of Markdown", "remove the lines of backticks"},
}};

/// The length of the leading run of valid UTF-8. ASCII is passed eight bytes at a time.
std::size_t utf8_run(std::string_view bytes) {
    std::size_t length = 0;
    while (true) {
        for (std::uint64_t word = 0; length + sizeof word <= bytes.size(); length += sizeof word) {
            std::memcpy(&word, bytes.data() + length, sizeof word);
            if ((word & 0x8080808080808080U) != 0) break;
        }
        if (length == bytes.size()) return length;
        const Utf8Character character = first_character(bytes.substr(length));
        if (!character.valid) return length;
        length += character.bytes;
    }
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

/// Without a mark, the zero bytes of the first character tell: every format here starts with ASCII.
TextDecoder::Encoding TextDecoder::encoding_of(std::string_view head) {
    const auto zero = [&](std::size_t at) { return at < head.size() && head[at] == '\0'; };
    if (head.starts_with("\xff\xfe") || (!zero(0) && zero(1)))
        return zero(2) && zero(3) ? Encoding{"UTF-32LE", 4} : Encoding{"UTF-16LE", 2};
    if (head.starts_with("\xfe\xff") || zero(0))
        return zero(1) ? Encoding{"UTF-32BE", 4} : Encoding{"UTF-16BE", 2};
    return {"WINDOWS-1252", 1};  // For the bytes that are not UTF-8.
}

TextDecoder::TextDecoder(std::string_view head) : encoding_(encoding_of(head)) {}

void TextDecoder::Closer::operator()(void* converter) const {
    iconv_close(converter);
}

void TextDecoder::decode(std::string_view bytes, bool last, std::string& out) {
    if (!held_.empty()) bytes = held_.append(bytes);
    encoding_.unit_bytes == 1 ? decode_narrow(bytes, last, out) : decode_wide(bytes, last, out);
    held_ = std::string(bytes);
}

bool TextDecoder::convert(std::string_view& bytes, std::string& out) {
    if (!converter_) {
        iconv_t opened = iconv_open("UTF-8", encoding_.name);
        if (reinterpret_cast<std::intptr_t>(opened) == -1)
            throw Error(
                fmt::format("this system cannot convert {} text: save the file as UTF-8", encoding_.name));
        converter_.reset(opened);
    }
    int failure = E2BIG;
    for (std::array<char, 4096> text; failure == E2BIG;) {
        char* from = const_cast<char*>(bytes.data());
        std::size_t left = bytes.size();
        char* to = text.data();
        std::size_t room = text.size();
        failure =
            iconv(converter_.get(), &from, &left, &to, &room) == static_cast<std::size_t>(-1) ? errno : 0;
        bytes = {from, left};
        put({text.data(), to}, out);
    }
    return failure != EINVAL;
}

void TextDecoder::decode_narrow(std::string_view& bytes, bool last, std::string& out) {
    while (true) {
        const std::string_view run = bytes.substr(0, utf8_run(bytes));
        put(run, out);
        if (std::any_of(run.begin(), run.end(), is_ascii)) legacy_run_ = 0;
        bytes.remove_prefix(run.size());
        if (bytes.empty() || (!last && first_character(bytes).cut_short)) return;
        put_legacy(bytes[0], out);
        bytes.remove_prefix(1);
    }
}

void TextDecoder::decode_wide(std::string_view& bytes, bool last, std::string& out) {
    while (!bytes.empty() && (convert(bytes, out) || last) && !bytes.empty()) {
        // A tool that takes the file for 8-bit text may have added a final newline.
        put(bytes.size() < encoding_.unit_bytes && bytes.back() == '\n' ? "\n" : "\ufffd", out);
        bytes.remove_prefix(std::min(bytes.size(), encoding_.unit_bytes));
    }
}

void TextDecoder::put_legacy(char byte, std::string& out) {
    // Western languages have accents here and there, where other alphabets fill whole words.
    constexpr unsigned longest_western_run = 2;
    std::string_view left(&byte, 1);
    convert(left, out);
    // The five bytes that Windows-1252 leaves undefined stand for the controls of the same number.
    const bool is_undefined = !left.empty();
    if (is_undefined) put(std::string{'\xc2', byte}, out);
    if (byte != '\xa0') ++legacy_run_;
    if (doubtful_line_ == 0 && (legacy_run_ > longest_western_run || is_undefined)) doubtful_line_ = line_;
}

void TextDecoder::put(std::string_view text, std::string& out) {
    while (at_start_ && text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
    at_start_ = at_start_ && text.empty();
    const auto before = static_cast<std::ptrdiff_t>(out.size());
    while (!text.empty()) {
        if (after_return_ && text[0] == '\n') text.remove_prefix(1);
        const std::size_t length = std::min(text.find('\r'), text.size());
        out.append(text, 0, length);
        after_return_ = length < text.size();
        if (after_return_) out += '\n';
        text.remove_prefix(length + (after_return_ ? 1 : 0));
    }
    line_ += static_cast<std::uint64_t>(std::count(out.begin() + before, out.end(), '\n'));
}

}  // namespace plumb
