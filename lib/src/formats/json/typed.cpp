#include "formats/json/typed.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>
#include <limits>

#include "formats/text/tokens.hpp"

namespace plumb {
namespace {

/// `form` says what the list looks like.
template <class Number, std::size_t count>
std::array<Number, count> read_numbers(JsonValue value, std::string_view form) {
    if (!value.is_array() || value.size() != count) throw_expected(form, value);
    std::array<Number, count> numbers{};
    std::size_t index = 0;
    for (const JsonValue entry : value) {
        try {
            read_value(entry, numbers[index]);
        } catch (const BadValue& error) {
            throw_in_entry(entry, index, error);
        }
        ++index;
    }
    return numbers;
}

template <class Whole>
Whole read_whole(JsonValue value) {
    using Range = std::numeric_limits<Whole>;
    const auto number = value_as<double>(value);
    if (number < Range::min() || number > Range::max()) {
        throw_expected(fmt::format("within the limits of {} and {}", Range::min(), Range::max()), value);
    }
    const auto whole = static_cast<Whole>(number);
    if (whole != number) throw_expected("a whole number", value);
    return whole;
}

}  // namespace

void throw_expected(std::string_view expected, JsonValue value) {
    throw BadValue(value, fmt::format("must be {}, not {}", expected, value.describe()));
}

void throw_in_entry(JsonValue entry, std::size_t index, const BadValue& error) {
    const std::string& cause = error.cause();
    throw BadValue(entry, fmt::format("[{}]{}{}", index, cause.starts_with('[') ? "" : " ", cause));
}

void read_value(JsonValue value, double& out) {
    if (value.is_number()) {
        out = value.number();
        return;
    }
    const std::string_view text = without_blanks(value.text());
    if (parse_number_with_comma(text)) throw_expected("a number with a decimal point and no comma", value);
    const std::optional<double> number = parse_number(text);
    if (!number) throw_expected("a number", value);
    out = *number;
}

void read_value(JsonValue value, bool& out) {
    const std::string_view text = without_blanks(value.text());
    const bool yes = value.is_true() || same_word(text, "true") || text == "1";
    const bool no = value.type() == JsonType::boolean || same_word(text, "false") || text == "0";
    if (!yes && !no) throw_expected("true or false", value);
    out = yes;
}

void read_value(JsonValue value, std::int32_t& out) {
    out = read_whole<std::int32_t>(value);
}

void read_value(JsonValue value, std::uint32_t& out) {
    out = read_whole<std::uint32_t>(value);
}

void read_value(JsonValue value, std::string_view& out) {
    if (!value.is_string() && !value.is_number()) throw_expected("text", value);
    out = value.text();
}

void read_value(JsonValue value, std::string& out) {
    out = value_as<std::string_view>(value);
}

void read_value(JsonValue value, Vec2& out) {
    const auto [x, z] = read_numbers<double, 2>(value, "two numbers, [x, z]");
    out = {x, z};
}

void read_value(JsonValue value, Vec3& out) {
    const auto [x, y, z] = read_numbers<double, 3>(value, "a list of three numbers");
    out = {x, y, z};
}

void read_value(JsonValue value, Cell& out) {
    out = read_numbers<std::int32_t, 3>(value, "three whole numbers, [i, j, k]");
}

void read_value(JsonValue value, Rotation& out) {
    if (value.size() == 3) {
        out = value_as<Vec3>(value);
        return;
    }
    const auto [x, y, z, w] = read_numbers<double, 4>(value, "three angles or a quaternion, [x, y, z, w]");
    out = Quaternion{x, y, z, w};
}

void read_value(JsonValue value, Selector& out) {
    try {
        out = parse_selector(without_blanks(value.text()));
    } catch (const Error&) {
        throw_expected("a selector that starts with id:, name:, tag:, layer: or kind:", value);
    }
}

void read_value(JsonValue value, std::vector<std::string>& out) {
    if (!value.is_string()) return read_value<std::string>(value, out);
    out = {std::string(value.text())};
}

std::size_t read_choice(JsonValue value, std::span<const std::string_view> names) {
    const std::string_view text = without_blanks(value.text());
    for (std::size_t index = 0; index < names.size(); ++index) {
        if (same_word(text, names[index])) return index;
    }
    constexpr std::size_t most_listed = 7;
    if (names.size() > most_listed && value.is_string()) {
        throw BadValue(value, fmt::format("cannot be {} (did you mean \"{}\"?)", value.describe(),
                                          nearest_word(text, names)));
    }
    std::string choices;
    for (std::size_t index = 0; index < names.size(); ++index) {
        choices += fmt::format("{}\"{}\"",
                               index == 0                 ? ""
                               : index + 1 < names.size() ? ", "
                                                          : " or ",
                               names[index]);
    }
    throw_expected(choices, value);
}

}  // namespace plumb
