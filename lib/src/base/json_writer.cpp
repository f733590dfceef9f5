#include "base/json_writer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "base/utf8.hpp"

namespace plumb {
namespace {

template <class Number>
void append_digits(std::string& out, Number value) {
    std::array<char, 32> digits{};
    out.append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr);
}

/// In full where that is not absurdly long: 100000 and 0.0001 rather than 1e+05 and 1e-04.
void append_shortest(std::string& out, double value) {
    if (std::abs(value) < 1e-6 || std::abs(value) > 1e15) return append_digits(out, value);
    std::array<char, 32> digits{};
    char* const first = digits.data();
    out.append(first, std::to_chars(first, first + digits.size(), value, std::chars_format::fixed).ptr);
}

void append_json_character(std::string& out, char32_t code) {
    if (code == '"' || code == '\\') {
        out += {'\\', static_cast<char>(code)};
    } else if (code == '\n' || code == '\t') {
        out += code == '\n' ? "\\n" : "\\t";
    } else if (is_control(code)) {
        out += fmt::format("\\u{:04x}", static_cast<std::uint32_t>(code));
    } else {
        append_utf8(out, code);
    }
}

}  // namespace

void append_figure(std::string& out, double value) {
    constexpr std::int64_t steps = 1'000'000'000;
    constexpr double coarser_than_a_step = 4e6;
    if (!std::isfinite(value)) {
        out += "nan";
        return;
    }
    if (std::abs(value) > coarser_than_a_step) return append_shortest(out, value);
    const std::int64_t rounded = std::llround(std::abs(value) * steps);
    if (rounded != 0 && value < 0) out += '-';
    append_digits(out, rounded / steps);
    if (rounded % steps == 0) return;
    // The leading 1 keeps the fraction's zeros, and then makes way for the point.
    const std::size_t point = out.size();
    append_digits(out, steps + rounded % steps);
    out[point] = '.';
    while (out.back() == '0') out.pop_back();
}

void JsonWriter::new_line() {
    out_ += '\n';
    out_.append(2 * outer_layouts_.size(), ' ');
}

void JsonWriter::begin_value() {
    if (!after_key_ && !outer_layouts_.empty()) {
        if (has_members_) out_ += ',';
        if (has_members_ && layout_ == Layout::one_line) out_ += ' ';
        if (layout_ == Layout::indented) new_line();
    }
    after_key_ = false;
    has_members_ = true;
}

JsonWriter& JsonWriter::open(char bracket, Layout layout) {
    begin_value();
    out_ += bracket;
    outer_layouts_.push_back(layout_);
    layout_ = std::min(layout_, layout);
    has_members_ = false;
    return *this;
}

JsonWriter& JsonWriter::close(char bracket) {
    const bool on_its_own_line = has_members_ && layout_ == Layout::indented;
    layout_ = outer_layouts_.back();
    outer_layouts_.pop_back();
    if (on_its_own_line) new_line();
    out_ += bracket;
    has_members_ = true;
    return *this;
}

JsonWriter& JsonWriter::key(std::string_view name) {
    string(name);
    out_ += ':';
    if (layout_ != Layout::compact) out_ += ' ';
    after_key_ = true;
    return *this;
}

JsonWriter& JsonWriter::string(std::string_view text) {
    const auto is_plain = [](char byte) { return byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\'; };
    begin_value();
    out_ += '"';
    while (true) {
        std::size_t plain = 0;
        while (plain < text.size() && is_plain(text[plain])) ++plain;
        out_.append(text.data(), plain);
        if (plain == text.size()) break;
        const Utf8Character character = first_character(text.substr(plain));
        append_json_character(out_, character.code);
        text.remove_prefix(plain + character.bytes);
    }
    out_ += '"';
    return *this;
}

JsonWriter& JsonWriter::exact(double value) {
    if (!std::isfinite(value)) return null();
    begin_value();
    append_shortest(out_, value == 0 ? 0.0 : value);
    return *this;
}

JsonWriter& JsonWriter::figure(double value) {
    if (!std::isfinite(value)) return null();
    begin_value();
    append_figure(out_, value);
    return *this;
}

JsonWriter& JsonWriter::integer(std::int64_t value) {
    begin_value();
    append_digits(out_, value);
    return *this;
}

JsonWriter& JsonWriter::raw(std::string_view json) {
    begin_value();
    out_ += json;
    return *this;
}

JsonWriter& JsonWriter::exact(const Vec2& point) {
    return begin_array(Layout::one_line).exact(point.x).exact(point.y).end_array();
}

JsonWriter& JsonWriter::exact(const Vec3& point) {
    return begin_array(Layout::one_line).exact(point.x).exact(point.y).exact(point.z).end_array();
}

JsonWriter& JsonWriter::figure(const Vec3& point) {
    return begin_array(Layout::one_line).figure(point.x).figure(point.y).figure(point.z).end_array();
}

JsonWriter& JsonWriter::strings(const std::vector<std::string>& texts) {
    begin_array(Layout::one_line);
    for (const std::string& text : texts) string(text);
    return end_array();
}

}  // namespace plumb
