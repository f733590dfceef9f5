#include "formats/json/fields.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/output.hpp"

namespace plumb {

Fields::Fields(JsonValue object) : object_(object) {
    if (!object.is_object()) {
        report("expected an object, {...}, but found " + object.describe());
        return;
    }
    for (const JsonValue member : object) key_marks_ |= mark_of(member.key());
}

JsonValue Fields::find(std::string_view key) {
    JsonValue first;
    std::uint64_t bit = 1;
    for (const JsonValue member : object_) {
        if (member.key().size() == key.size() && (member.key() == key || same_word(member.key(), key))) {
            found_ |= bit;
            if (first.type() == JsonType::absent) {
                first = member;
            } else if (member.is_container() || member.to_json() != first.to_json()) {
                report(fmt::format("\"{}\" is given twice", key), member);
                break;
            }
        }
        bit <<= 1U;
    }
    return first;
}

JsonValue Fields::take_list(std::string_view key) {
    const JsonValue value = take(key);
    if (!value || value.is_array()) return value;
    report(fmt::format("\"{}\" must be a list, not {}", key, value.describe()), value);
    return {};
}

std::optional<std::size_t> Fields::choice(std::string_view key, std::span<const std::string_view> names) {
    const JsonValue value = take(key);
    try {
        if (value) return read_choice(value, names);
    } catch (const BadValue& error) {
        report(value, error);
    }
    return std::nullopt;
}

void Fields::report(std::string message, JsonValue where) {
    if (problem_) return;
    problem_ = {std::move(message), (where.type() == JsonType::absent ? object_ : where).start_position()};
}

void Fields::report(JsonValue field, const BadValue& error) {
    if (problem_) return;
    const std::string& cause = error.cause();
    problem_ = {in_quotes(field.key()) + (cause.starts_with('[') ? "" : " ") + cause, error.position};
}

void Fields::report_missing(std::string_view key) {
    report(fmt::format("\"{}\" is missing", key));
}

std::vector<Fields::Problem> Fields::unknown_keys() const {
    std::vector<Problem> unknown;
    if (!object_.is_object() || found_all()) return unknown;
    std::vector<std::string_view> known;
    for (std::size_t i = 0; i < known_count_; ++i) known.emplace_back(known_[i].text, known_[i].size);
    for (const JsonValue member : object_) {
        const auto is_it = [&](std::string_view key) { return same_word(key, member.key()); };
        if (std::any_of(known.begin(), known.end(), is_it)) continue;
        std::string message = "unknown key " + in_quotes(member.key());
        if (!known.empty())
            message += fmt::format(" (did you mean \"{}\"?)", nearest_word(member.key(), known));
        unknown.push_back({std::move(message), member.start_position()});
    }
    return unknown;
}

void Fields::finish(const std::string& path) const {
    const std::vector<Problem> unknown = unknown_keys();
    if (unknown.empty() && !problem_) return;
    const Problem& first = unknown.empty() ? *problem_ : unknown.front();
    if (path.empty()) throw Error(first.message);
    throw Error(path, first.position.line, first.position.column, first.message);
}

}  // namespace plumb
