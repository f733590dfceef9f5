#include "formats/godot/text_file.hpp"

#include <charconv>

#include "formats/gltf/tinygltf.hpp"
#include "formats/text/tokens.hpp"

namespace plumb {
namespace {

std::optional<double> godot_number(std::string_view word) {
    if (const std::optional<double> read = parse_number(word)) return read;
    if (word == "true" || word == "false") return word == "true" ? 1 : 0;
    if (word == "inf") return infinity;
    if (word == "-inf" || word == "inf_neg") return -infinity;
    return word == "nan" ? std::optional(std::numeric_limits<double>::quiet_NaN()) : std::nullopt;
}

}  // namespace

void GodotText::expected(std::string_view value, std::string_view what) const {
    GodotScanner(*this, value).expected(what);
}

std::string_view GodotText::type(std::string_view value) const {
    return value.ends_with(')') ? GodotScanner(*this, value).word() : "";
}

std::optional<double> GodotText::number(std::string_view value) const {
    return godot_number(value);
}

std::optional<std::string> GodotText::text(std::string_view value) const {
    if (const std::string_view name = type(value); name == "NodePath" || name.ends_with("Resource")) {
        const std::vector<GodotValue> arguments = GodotValue(*this, value).items();
        return arguments.empty() ? "" : arguments[0].text();
    }
    if (!value.ends_with('"')) return parse_number(value) ? std::optional(std::string(value)) : std::nullopt;
    std::string_view rest = value.substr(value.find('"') + 1);
    rest.remove_suffix(1);
    std::string plain;
    for (std::size_t slash = 0; (slash = rest.find('\\')) != std::string_view::npos;) {
        plain += rest.substr(0, slash);
        const char letter = rest[slash + 1];
        rest.remove_prefix(slash + 2);
        const std::size_t control = std::string_view("btnfr").find(letter);
        if (letter != 'u' && letter != 'U') {
            plain += control == std::string_view::npos ? letter : "\b\t\n\f\r"[control];
            continue;
        }
        const std::string_view digits = rest.substr(0, letter == 'u' ? 4 : 6);
        std::uint32_t code = 0;
        const char* const end = digits.data() + digits.size();
        if (std::from_chars(digits.data(), end, code, 16).ptr != end)
            fail(value, "this string has a bad escape");
        append_utf8(plain, code > 0x10ffff || (code >> 11U) == 0x1b ? replacement_character : code);
        rest.remove_prefix(digits.size());
    }
    return plain += rest;
}

std::optional<std::vector<double>> GodotText::numbers(std::string_view value) const {
    constexpr std::size_t in_a_transform = 12;
    std::vector<double> all;
    all.reserve(in_a_transform);
    GodotScanner scanner(*this, value);
    scanner.word();
    if (!scanner.take('(') && !scanner.take('[')) return std::nullopt;
    for (; scanner.peek() != ')' && scanner.peek() != ']'; scanner.take(',')) {
        const std::string_view word = scanner.word();
        const std::optional<double> read = godot_number(word);
        if (!read) expected({word.data(), value.data() + value.size()}, "a number");
        all.push_back(*read);
    }
    return all;
}

std::optional<std::string> GodotText::bytes(std::string_view value) const {
    if (const std::size_t quote = value.find('"'); quote != std::string_view::npos)
        return decoded_base64(value.substr(quote + 1));
    std::string all;
    for (const double byte : GodotValue(*this, value).numbers()) {
        if (byte < 0 || byte > 255) return std::nullopt;
        all += static_cast<char>(static_cast<unsigned char>(byte));
    }
    return all;
}

std::optional<std::vector<GodotValue>> GodotText::items(std::string_view value) const {
    std::vector<GodotValue> all;
    GodotScanner scanner(*this, value);
    const std::string_view name = scanner.word();
    if (!name.empty() && scanner.skip_classes()) scanner.require('(');
    if (!scanner.take('(') && !scanner.take('[') && !scanner.take('{')) return std::nullopt;
    while (!scanner.take(')') && !scanner.take(']') && !scanner.take('}')) {
        all.push_back(scanner.value());
        if (!scanner.take(',')) scanner.take(':');
    }
    return all;
}

}  // namespace plumb
