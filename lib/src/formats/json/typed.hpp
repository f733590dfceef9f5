#pragma once

#include <cstdint>
#include <plumb/runtime.hpp>
#include <plumb/scene.hpp>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "formats/json/value.hpp"
#include "scene/names.hpp"

/// JSON values as the library's types. Each `read_value` sets `out`, or throws `BadValue`.
namespace plumb {

/// Its cause follows the name of the value: `must be a number, not "tall"`.
class BadValue : public Error {
public:
    BadValue(JsonValue value, const std::string& cause) : Error(cause), position(value.start_position()) {}
    TextPosition position;
};

/// Throws `must be EXPECTED, not VALUE`.
[[noreturn]] void throw_expected(std::string_view expected, JsonValue value);

/// Numbers and booleans may be in quotes, and booleans may be 0 or 1.
void read_value(JsonValue value, double& out);
void read_value(JsonValue value, bool& out);
void read_value(JsonValue value, std::int32_t& out);
void read_value(JsonValue value, std::uint32_t& out);
/// A number stands for its digits. The view lasts as long as `value`.
void read_value(JsonValue value, std::string_view& out);
void read_value(JsonValue value, std::string& out);
void read_value(JsonValue value, Vec2& out);
void read_value(JsonValue value, Vec3& out);
void read_value(JsonValue value, Cell& out);
/// Three Euler angles or the four numbers of a quaternion.
void read_value(JsonValue value, Rotation& out);
void read_value(JsonValue value, Selector& out);
/// One string stands for a list of one.
void read_value(JsonValue value, std::vector<std::string>& out);

/// The index in `names` of the string `value`, in any letter case.
std::size_t read_choice(JsonValue value, std::span<const std::string_view> names);

inline void read_value(JsonValue value, Rule& out) {
    out = static_cast<Rule>(read_choice(value, rule_names()));
}

/// An enumeration that has `enum_names`.
template <class Enum, std::enable_if_t<std::is_enum_v<Enum>, int> = 0>
void read_value(JsonValue value, Enum& out) {
    static_assert(!enum_names<Enum>.empty());
    out = static_cast<Enum>(read_choice(value, enum_names<Enum>));
}

/// Throws `error` again as the fault of an entry in a list.
[[noreturn]] void throw_in_entry(JsonValue entry, std::size_t index, const BadValue& error);

/// A list of any of these, such as a `Polygon` or a list of polygons.
template <class Entry>
void read_value(JsonValue value, std::vector<Entry>& out) {
    if (!value.is_array()) throw_expected("a list", value);
    std::vector<Entry> entries(value.size());
    std::size_t index = 0;
    for (const JsonValue entry : value) {
        try {
            read_value(entry, entries[index]);
        } catch (const BadValue& error) {
            throw_in_entry(entry, index, error);
        }
        ++index;
    }
    out = std::move(entries);
}

template <class Value>
Value value_as(JsonValue value) {
    Value out{};
    read_value(value, out);
    return out;
}

}  // namespace plumb
