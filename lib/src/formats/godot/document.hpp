#pragma once

#include <plumb/scene.hpp>
#include <unordered_map>

#include "formats/godot/value.hpp"
#include "formats/text/text_input.hpp"

namespace plumb {

class GodotDocument;

struct GodotProperty {
    std::string_view key;
    GodotValue value;
};

/// A heading such as `[node name="Crate"]`, and the properties under it.
struct GodotSection {
    const GodotDocument* document = nullptr;
    std::string_view heading;  ///< With its brackets.
    std::string_view tag;
    std::uint32_t line = 0;
    std::span<const GodotProperty> attributes;
    std::span<const GodotProperty> properties;

    [[nodiscard]] GodotValue attribute(std::string_view key) const;
    /// The last property of that name.
    [[nodiscard]] GodotValue operator[](std::string_view key) const;
    /// Of its heading.
    [[nodiscard]] Source source() const;
    [[noreturn]] void fail(const std::string& cause) const;
};

/// A .tscn, .tres or .import file.
class GodotDocument {
public:
    /// Throws `Error`, with the line, if its syntax is wrong.
    explicit GodotDocument(TextInput& input);
    GodotDocument(const GodotDocument&) = delete;
    GodotDocument& operator=(const GodotDocument&) = delete;

    [[nodiscard]] const GodotText& text() const { return text_; }
    /// There is at least one. Of a file from an older Godot, only the first is read.
    [[nodiscard]] const std::vector<GodotSection>& sections() const { return sections_; }
    /// The first with that tag, or an empty one.
    [[nodiscard]] const GodotSection& section(std::string_view tag) const;
    /// 1 for Godot 2, 2 for Godot 3, and 3 or 4 for Godot 4.
    [[nodiscard]] std::int64_t format() const { return format_; }
    [[nodiscard]] bool is_from_older_godot() const { return format_ < 3; }
    /// The heading that an `ExtResource("id")` or a `SubResource("id")` names. Throws if there is none.
    [[nodiscard]] const GodotSection& target_of(const GodotValue& reference) const;

private:
    void read_heading(GodotScanner& scanner, GodotSection& section);

    GodotText text_;
    std::int64_t format_ = 3;
    std::vector<GodotSection> sections_;
    std::vector<GodotProperty> properties_;
    std::unordered_map<std::string, std::size_t> resources_;  ///< By the first letter of the tag, and the id.
};

}  // namespace plumb
