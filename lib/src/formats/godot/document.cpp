#include "formats/godot/document.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/output.hpp"
#include "base/utf8.hpp"
#include "formats/godot/binary/resource_file.hpp"
#include "formats/godot/text_file.hpp"

namespace plumb {
namespace {

GodotValue last_called(std::span<const GodotProperty> properties, std::string_view key) {
    for (auto at = properties.rbegin(); at != properties.rend(); ++at) {
        if (at->key == key) return at->value;
    }
    return {};
}

GodotSection& read_heading(const GodotText& text, GodotScanner& scanner, GodotDocument& document) {
    const char* const first = scanner.place();
    if (!scanner.take('[')) scanner.expected("a heading such as [gd_scene format=3]");
    GodotSection& section = document.add_section(scanner.word());
    for (const char* last = scanner.place(); !scanner.take(']'); last = scanner.place()) {
        const std::string_view key = scanner.word();
        if (std::find(last, key.data(), '\n') != key.data() || scanner.is_at_end())
            text.fail_at(first, R"(this heading is not closed by "]")");
        if (key.empty()) scanner.expected(R"(name=value or "]")");
        scanner.require('=');
        document.add_attribute(key, scanner.value());
    }
    section.heading = {first, scanner.place()};
    return section;
}

}  // namespace

GodotValue GodotSection::attribute(std::string_view key) const {
    return last_called(attributes, key);
}

GodotValue GodotSection::operator[](std::string_view key) const {
    return last_called(properties, key);
}

Source GodotSection::source() const {
    if (line == 0) return {};
    const std::string_view first_line = heading.substr(0, heading.find('\n'));
    return {line, 1, line, static_cast<std::uint32_t>(count_characters(first_line) + 1)};
}

void GodotSection::fail(const std::string& cause) const {
    const std::string node =
        tag == "node" && line == 0 ? fmt::format("node {}: ", in_quotes(attribute("name").text())) : "";
    throw Error(document->file().path, line, line == 0 ? 0 : 1, node + cause);
}

GodotDocument::GodotDocument(TextInput& input) {
    std::string contents;
    while (input.read(contents)) {
    }
    contents.erase(contents.find_last_not_of('\0') + 1);
    file_ = std::make_unique<GodotText>(input.name(), std::move(contents));
    const auto& text = static_cast<const GodotText&>(*file_);
    std::vector<GodotValue> references;
    GodotScanner scanner(text, text.contents);
    scanner.references = &references;
    const char* counted_to = text.contents.data();
    std::uint32_t line = 1;
    do {
        scanner.peek();
        line += static_cast<std::uint32_t>(std::count(counted_to, scanner.place(), '\n'));
        counted_to = scanner.place();
        read_heading(text, scanner, *this).line = line;
        while (!is_from_older_godot() && scanner.peek() != '[' && !scanner.is_at_end()) {
            const std::string_view key = scanner.key();
            add_property(key, scanner.value());
        }
    } while (!is_from_older_godot() && !scanner.is_at_end());
    link_sections();
    // Godot loads no file that names a resource which it does not declare, whatever that is for.
    for (const GodotValue& reference : references) static_cast<void>(target_of(reference));
}

GodotDocument::GodotDocument(ByteInput& binary) {
    file_ = read_binary_resource(binary, *this);
    link_sections();
}

GodotSection& GodotDocument::add_section(std::string_view tag) {
    starts_.push_back({properties_.size(), properties_.size()});
    return sections_.emplace_back(GodotSection{.document = this, .tag = tag});
}

void GodotDocument::add_attribute(std::string_view key, const GodotValue& value) {
    properties_.push_back({key, value});
    starts_.back()[1] = properties_.size();
    if (key == "format" && sections_.size() == 1) format_ = value.whole();
}

void GodotDocument::link_sections() {
    const std::span<const GodotProperty> all(properties_);
    for (std::size_t index = 0; index < sections_.size(); ++index) {
        GodotSection& own = sections_[index];
        const auto [attributes, properties] = starts_[index];
        const std::size_t end = index + 1 < starts_.size() ? starts_[index + 1][0] : all.size();
        own.attributes = all.subspan(attributes, properties - attributes);
        own.properties = all.subspan(properties, end - properties);
        if (own.tag == "ext_resource" || own.tag == "sub_resource")
            resources_[own.tag[0] + own.attribute("id").text()] = index;
    }
    starts_ = {};
}

const GodotSection& GodotDocument::section(std::string_view tag) const {
    static const GodotSection none;
    const auto found = std::find_if(sections_.begin(), sections_.end(),
                                    [&](const GodotSection& own) { return own.tag == tag; });
    return found == sections_.end() ? none : *found;
}

const GodotSection& GodotDocument::target_of(const GodotValue& reference) const {
    const bool is_external = reference.type() == "ExtResource";
    if (!is_external && reference.type() != "SubResource")
        reference.expected("an ExtResource or a SubResource");
    const std::string id = reference.text();
    const auto found = resources_.find((is_external ? 'e' : 's') + id);
    if (found == resources_.end())
        reference.fail(
            fmt::format("no [{}_resource] has the id {}", is_external ? "ext" : "sub", in_quotes(id)));
    return sections_[found->second];
}

}  // namespace plumb
