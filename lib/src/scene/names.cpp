#include "scene/names.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <plumb/runtime.hpp>

namespace plumb {
namespace {

template <class Enum>
std::string_view listed_name(Enum value) {
    return enum_names<Enum>.at(static_cast<std::size_t>(value));
}

}  // namespace

std::string_view name_of(Kind kind) {
    return listed_name(kind);
}
std::string_view name_of(Severity severity) {
    return listed_name(severity);
}
std::string_view name_of(Rule rule) {
    return rule_names()[static_cast<std::size_t>(rule)];
}
std::string_view name_of(Attachment attachment) {
    return listed_name(attachment);
}
std::string_view name_of(Profile profile) {
    return listed_name(profile);
}
std::string_view name_of(Side side) {
    return listed_name(side);
}
std::string_view name_of(UpAxis axis) {
    return listed_name(axis);
}
std::string_view name_of(HeightsFrom origin) {
    return listed_name(origin);
}

Selector parse_selector(std::string_view text) {
    const std::size_t colon = text.find(':');
    const auto field = enum_named<Selector::Field>(text.substr(0, colon));
    if (colon == std::string_view::npos || !field) {
        throw Error(
            fmt::format("\"{}\" is not a selector: start it with id:, name:, tag:, layer: or kind:", text));
    }
    return {*field, std::string(text.substr(colon + 1))};
}

std::string to_string(const Selector& selector) {
    return fmt::format("{}:{}", listed_name(selector.field), selector.pattern);
}

std::string label_of(const Object& object) {
    if (!object.labels || object.labels->name.empty() || object.labels->name == object.id) return object.id;
    // A path ends in the name already.
    if (object.id.ends_with('/' + object.labels->name)) return object.id;
    return fmt::format("{} ({})", object.labels->name, object.id);
}

std::string_view layer_of(const Object& object, Kind kind) {
    return object.labels && !object.labels->layer.empty() ? object.labels->layer : name_of(kind);
}

std::string_view id_before_repeats(const Object& object) {
    const std::string_view id = object.id;
    const std::size_t mark = object.labels ? object.labels->name.size() : 0;
    const bool is_a_repeat = mark > 0 && id.size() > mark + 1 && id[mark] == '~' &&
                             id.starts_with(object.labels->name) &&
                             id.find_first_not_of("0123456789", mark + 1) == std::string_view::npos;
    return is_a_repeat ? id.substr(0, mark) : id;
}

bool selects(const Selector& selector, const Object& object, Kind kind) {
    if (object.labels && object.labels->holder && selects(selector, *object.labels->holder, kind))
        return true;
    const auto fits = [&](std::string_view text) { return matches_wildcard(selector.pattern, text); };
    switch (selector.field) {
        case Selector::Field::id:
            return fits(object.id) || fits(id_before_repeats(object));
        case Selector::Field::name:
            return fits(object.labels && !object.labels->name.empty() ? object.labels->name : object.id);
        case Selector::Field::tag:
            return object.labels && std::any_of(object.labels->tags.begin(), object.labels->tags.end(), fits);
        case Selector::Field::layer:
            return fits(layer_of(object, kind));
        case Selector::Field::kind:
            return fits(name_of(kind));
    }
    return false;
}

std::string block_id(std::string_view grid, const Cell& cell) {
    return fmt::format("{}[{},{},{}]", grid, cell[0], cell[1], cell[2]);
}

std::optional<BlockName> parse_block_id(std::string_view id) {
    const std::size_t open = id.rfind('[');
    if (open == std::string_view::npos) return std::nullopt;
    BlockName name{id.substr(0, open), {}};
    const char* at = id.data() + open + 1;
    const char* const end = id.data() + id.size();
    for (std::size_t axis = 0; axis < 3; ++axis) {
        while (at != end && *at == ' ') ++at;
        const auto [next, error] = std::from_chars(at, end, name.cell[axis]);
        if (error != std::errc() || next == end || *next != (axis == 2 ? ']' : ',')) return std::nullopt;
        at = next + 1;
    }
    return at == end ? std::optional(name) : std::nullopt;
}

std::string pointer_step(std::string_view key) {
    std::string step = "/";
    for (const char letter : key) {
        if (letter == '~' || letter == '/') {
            step += letter == '~' ? "~0" : "~1";
        } else {
            step += letter;
        }
    }
    return step;
}

std::string pointer_of(const Scene& scene, const Source& source, std::string_view id) {
    if (source.container >= scene.containers.size()) return {};
    const std::string& container = scene.containers[source.container];
    if (source.index == Source::no_index) return container;
    if (source.index == Source::by_id) return container + pointer_step(id);
    return fmt::format("{}/{}", container, source.index);
}

}  // namespace plumb
