#include "formats/godot/value.hpp"

#include <fmt/format.h>

#include <charconv>
#include <glm/matrix.hpp>

#include "formats/gltf/tinygltf.hpp"
#include "formats/text/tokens.hpp"

namespace plumb {

void GodotValue::expected(std::string_view what) const {
    GodotScanner(*source_, text_).expected(what);
}

std::string_view GodotValue::type() const {
    if (!text_.ends_with(')')) return {};
    return GodotScanner(*source_, text_).word();
}

bool GodotValue::flag(bool absent) const {
    if (!*this) return absent;
    if (text_ == "true" || text_ == "false") return text_ == "true";
    const std::optional<double> read = parse_number(text_);
    if (!read) expected("true or false");
    return *read != 0;
}

double GodotValue::number(double absent) const {
    if (!*this) return absent;
    const std::optional<double> read = parse_number(text_);
    if (!read) expected("a finite number");
    return *read;
}

std::int64_t GodotValue::whole(std::int64_t absent) const {
    if (!*this) return absent;
    if (std::abs(number()) > 0x1p53) expected("a smaller number");
    return static_cast<std::int64_t>(number());
}

std::string GodotValue::text() const {
    if (!*this) return {};
    if (!text_.ends_with('"')) {
        if (!parse_number(text_)) expected("a string");
        return std::string(text_);
    }
    std::string_view rest = text_.substr(text_.find('"') + 1);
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
        if (std::from_chars(digits.data(), end, code, 16).ptr != end) fail("this string has a bad escape");
        append_utf8(plain, code > 0x10ffff || (code >> 11U) == 0x1b ? replacement_character : code);
        rest.remove_prefix(digits.size());
    }
    return plain += rest;
}

std::vector<double> GodotValue::numbers() const {
    std::vector<double> all;
    if (!*this) return all;
    GodotScanner scanner(*source_, text_);
    scanner.word();
    if (!scanner.take('(') && !scanner.take('[')) expected("a list of numbers");
    for (; scanner.peek() != ')' && scanner.peek() != ']'; scanner.take(',')) {
        const std::string_view word = scanner.word();
        const std::optional<double> read = parse_number(word);
        if (!read)
            GodotScanner(*source_, {word.data(), text_.data() + text_.size()}).expected("a finite number");
        all.push_back(*read);
    }
    return all;
}

std::vector<double> GodotValue::numbers(std::size_t count) const {
    std::vector<double> all = numbers();
    if (all.size() != count) expected(fmt::format("{} numbers", count));
    return all;
}

Vec2 GodotValue::vector(const Vec2& absent) const {
    if (!*this) return absent;
    if (!type().starts_with("Vector2")) expected("a Vector2");
    const std::vector<double> n = numbers(2);
    return {n[0], n[1]};
}

Vec3 GodotValue::vector(const Vec3& absent) const {
    if (!*this) return absent;
    if (!type().starts_with("Vector3")) expected("a Vector3");
    const std::vector<double> n = numbers(3);
    return {n[0], n[1], n[2]};
}

Frame GodotValue::frame() const {
    if (!*this) return {};
    if (type() != "Transform3D" && type() != "Transform" && type() != "Basis") expected("a Transform3D");
    std::vector<double> n = numbers(type() == "Basis" ? 9 : 12);
    n.resize(12);
    return {{n[9], n[10], n[11]}, glm::transpose(Mat3(n[0], n[1], n[2], n[3], n[4], n[5], n[6], n[7], n[8]))};
}

std::string GodotValue::bytes() const {
    if (const std::size_t quote = text_.find('"'); quote != std::string_view::npos)
        return decoded_base64(text_.substr(quote + 1));
    std::string all;
    for (const double byte : numbers()) {
        if (byte < 0 || byte > 255) expected("bytes from 0 to 255");
        all += static_cast<char>(static_cast<unsigned char>(byte));
    }
    return all;
}

std::vector<GodotValue> GodotValue::items() const {
    std::vector<GodotValue> all;
    if (!*this) return all;
    GodotScanner scanner(*source_, text_);
    const std::string_view name = scanner.word();
    if (!name.empty() && scanner.skip_classes()) scanner.require('(');
    if (!scanner.take('(') && !scanner.take('[') && !scanner.take('{')) expected("a list");
    while (!scanner.take(')') && !scanner.take(']') && !scanner.take('}')) {
        all.push_back(scanner.value());
        if (!scanner.take(',')) scanner.take(':');
    }
    return all;
}

GodotValue GodotValue::operator[](std::string_view key) const {
    return entry_in(items(), key);
}

GodotValue GodotValue::entry_in(std::span<const GodotValue> pairs, std::string_view key) {
    for (std::size_t at = 0; at + 1 < pairs.size(); at += 2) {
        if (pairs[at].text_.ends_with('"') && pairs[at].text() == key) return pairs[at + 1];
    }
    return {};
}

}  // namespace plumb
