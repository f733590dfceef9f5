#include "formats/godot/document.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/output.hpp"
#include "base/utf8.hpp"

namespace plumb {
namespace {

GodotValue last_called(std::span<const GodotProperty> properties, std::string_view key) {
    for (auto at = properties.rbegin(); at != properties.rend(); ++at) {
        if (at->key == key) return at->value;
    }
    return {};
}

}  // namespace

GodotValue GodotSection::attribute(std::string_view key) const {
    return last_called(attributes, key);
}

GodotValue GodotSection::operator[](std::string_view key) const {
    return last_called(properties, key);
}

Source GodotSection::source() const {
    const std::string_view first_line = heading.substr(0, heading.find('\n'));
    return {line, 1, line, static_cast<std::uint32_t>(count_characters(first_line) + 1)};
}

void GodotSection::fail(const std::string& cause) const {
    document->text().fail(heading.data(), cause);
}

GodotDocument::GodotDocument(TextInput& input) : text_{input.name()} {
    while (input.read(text_.bytes)) {
    }
    text_.bytes.erase(text_.bytes.find_last_not_of('\0') + 1);
    GodotScanner scanner(text_, text_.bytes);
    // For each section, where its attributes start and where its properties do.
    std::vector<std::size_t> starts;
    const char* counted_to = text_.bytes.data();
    std::uint32_t line = 1;
    do {
        scanner.peek();
        line += static_cast<std::uint32_t>(std::count(counted_to, scanner.place(), '\n'));
        counted_to = scanner.place();
        starts.push_back(properties_.size());
        read_heading(scanner, sections_.emplace_back(GodotSection{.document = this, .line = line}));
        starts.push_back(properties_.size());
        while (!is_from_older_godot() && scanner.peek() != '[' && !scanner.is_at_end()) {
            const std::string_view key = scanner.key();
            properties_.push_back({key, scanner.value()});
        }
    } while (!is_from_older_godot() && !scanner.is_at_end());
    starts.push_back(properties_.size());

    const std::span<const GodotProperty> all(properties_);
    for (std::size_t index = 0; index < sections_.size(); ++index) {
        GodotSection& own = sections_[index];
        const std::size_t* const start = &starts[2 * index];
        own.attributes = all.subspan(start[0], start[1] - start[0]);
        own.properties = all.subspan(start[1], start[2] - start[1]);
        if (own.tag == "ext_resource" || own.tag == "sub_resource")
            resources_[own.tag[0] + own.attribute("id").text()] = index;
    }
}

void GodotDocument::read_heading(GodotScanner& scanner, GodotSection& section) {
    const char* const first = scanner.place();
    if (!scanner.take('[')) scanner.expected("a heading such as [gd_scene format=3]");
    section.tag = scanner.word();
    for (const char* last = scanner.place(); !scanner.take(']'); last = scanner.place()) {
        const std::string_view key = scanner.word();
        if (std::find(last, key.data(), '\n') != key.data() || scanner.is_at_end())
            text_.fail(first, R"(this heading is not closed by "]")");
        if (key.empty()) scanner.expected(R"(name=value or "]")");
        scanner.require('=');
        properties_.push_back({key, scanner.value()});
        if (key == "format" && sections_.size() == 1) format_ = properties_.back().value.whole();
    }
    section.heading = {first, scanner.place()};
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
    const std::vector<GodotValue> arguments = reference.items();
    const std::string id = arguments.empty() ? "" : arguments[0].text();
    const auto found = resources_.find((is_external ? 'e' : 's') + id);
    if (found == resources_.end())
        reference.fail(
            fmt::format("no [{}_resource] has the id {}", is_external ? "ext" : "sub", in_quotes(id)));
    return sections_[found->second];
}

}  // namespace plumb
