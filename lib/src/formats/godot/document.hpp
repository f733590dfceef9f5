#pragma once

#include <plumb/scene.hpp>
#include <unordered_map>

#include "base/large_vector.hpp"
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
    std::string_view heading;  ///< With its brackets. A binary file has none, and no lines.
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

/// A scene, a resource or an .import file, as the headings of its text form, whichever form it is in.
class GodotDocument {
public:
    /// These throw `Error` if the file is broken: the first with the line.
    explicit GodotDocument(TextInput& input);
    explicit GodotDocument(ByteInput& binary);
    GodotDocument(const GodotDocument&) = delete;
    GodotDocument& operator=(const GodotDocument&) = delete;

    [[nodiscard]] const GodotEncoding& file() const { return *file_; }
    /// There is at least one. Of a file from an older Godot, only the first is read.
    [[nodiscard]] std::span<const GodotSection> sections() const { return sections_; }
    /// The first with that tag, or an empty one.
    [[nodiscard]] const GodotSection& section(std::string_view tag) const;
    /// 1 for Godot 2, 2 for Godot 3, and 3 or 4 for Godot 4.
    [[nodiscard]] std::int64_t format() const { return format_; }
    [[nodiscard]] bool is_from_older_godot() const { return format_ < 3; }
    /// The heading that an `ExtResource("id")` or a `SubResource("id")` names. Throws if there is none.
    [[nodiscard]] const GodotSection& target_of(const GodotValue& reference) const;

    /// For its readers: starts a section, to which its attributes and then its properties are added.
    GodotSection& add_section(std::string_view tag);
    void add_attribute(std::string_view key, const GodotValue& value);
    void add_property(std::string_view key, const GodotValue& value) { properties_.push_back({key, value}); }

private:
    void link_sections();

    std::unique_ptr<GodotEncoding> file_;
    std::int64_t format_ = 3;
    LargeVector<GodotSection> sections_;
    LargeVector<GodotProperty> properties_;
    std::vector<std::array<std::size_t, 2>>
        starts_;  ///< Of each section's attributes, and of its properties.
    std::unordered_map<std::string, std::size_t> resources_;  ///< By the first letter of the tag, and the id.
};

}  // namespace plumb
