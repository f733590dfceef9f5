#pragma once

#include <cstdint>
#include <plumb/geometry.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace plumb {

/// Appends a measured figure, rounded to 1e-9 and never "-0". One that is not finite is "nan".
void append_figure(std::string& out, double value);

/// Appends JSON to a string, which the caller may drain at any point. The calls can be chained:
/// `json.key("depth").figure(0.12)`. A number that is not finite is written as null.
class JsonWriter {
public:
    enum class Layout : std::uint8_t {
        compact,   ///< No spaces.
        one_line,  ///< A space after each comma and colon.
        indented   ///< A line for each member.
    };

    explicit JsonWriter(std::string& out, Layout layout = Layout::compact) : out_(out), layout_(layout) {}

    /// A container is laid out as `layout` or as what holds it, whichever is tighter.
    JsonWriter& begin_object(Layout layout = Layout::indented) { return open('{', layout); }
    JsonWriter& begin_array(Layout layout = Layout::indented) { return open('[', layout); }
    JsonWriter& end_object() { return close('}'); }
    JsonWriter& end_array() { return close(']'); }
    JsonWriter& key(std::string_view name);

    /// Escapes control characters, and writes U+FFFD for bytes that are not UTF-8.
    JsonWriter& string(std::string_view text);
    /// The shortest digits that read back as `value`.
    JsonWriter& exact(double value);
    /// As `append_figure`.
    JsonWriter& figure(double value);
    JsonWriter& integer(std::int64_t value);
    JsonWriter& count(std::uint64_t value) { return integer(static_cast<std::int64_t>(value)); }
    JsonWriter& boolean(bool value) { return raw(value ? "true" : "false"); }
    JsonWriter& null() { return raw("null"); }
    /// A value that is JSON already.
    JsonWriter& raw(std::string_view json);

    /// Arrays on one line.
    JsonWriter& exact(const Vec2& point);
    JsonWriter& exact(const Vec3& point);
    JsonWriter& figure(const Vec3& point);
    JsonWriter& strings(const std::vector<std::string>& texts);

private:
    JsonWriter& open(char bracket, Layout layout);
    JsonWriter& close(char bracket);
    void begin_value();
    void new_line();

    std::string& out_;
    Layout layout_;
    std::vector<Layout> outer_layouts_;
    bool has_members_ = false;
    bool after_key_ = false;
};

}  // namespace plumb
