#include "formats/json/value.hpp"

#include <algorithm>
#include <bit>

#include "base/hash.hpp"
#include "base/json_writer.hpp"
#include "base/output.hpp"
#include "base/words.hpp"

namespace plumb {

JsonValue JsonValue::operator[](std::string_view name) const {
    for (const JsonValue member : *this) {
        if (!is_object()) break;
        if (same_word(member.key(), name)) return member;
    }
    return {};
}

JsonValue JsonValue::at(std::size_t index) const {
    for (const JsonValue member : *this) {
        if (index-- == 0) return member;
    }
    return {};
}

void JsonValue::write(JsonWriter& json) const {
    if (is_object()) {
        json.begin_object();
        for (const JsonValue member : *this) member.write(json.key(member.key()));
        json.end_object();
    } else if (is_array()) {
        json.begin_array();
        for (const JsonValue member : *this) member.write(json);
        json.end_array();
    } else if (is_string()) {
        json.string(text());
    } else if (is_number()) {
        json.raw(text());
    } else {
        *this ? json.boolean(is_true()) : json.null();
    }
}

std::string JsonValue::to_json() const {
    std::string out;
    JsonWriter json(out);
    write(json);
    return out;
}

std::string JsonValue::describe() const {
    constexpr std::size_t longest_number = 32;
    if (is_object()) return "an object";
    if (is_array()) return size() == 0 ? "an empty list" : "a list of " + std::to_string(size());
    return is_string() || text().size() > longest_number ? in_quotes(text()) : to_json();
}

std::uint64_t JsonValue::content_hash() const {
    if (is_string()) return stable_hash(text());
    std::uint64_t hash = std::bit_cast<std::uint64_t>(number() + 0.0) + static_cast<std::uint64_t>(type());
    for (const JsonValue member : *this) {
        std::string name(member.key());
        std::transform(name.begin(), name.end(), name.begin(), lower_case);
        hash = (is_array() ? mix_bits(hash) : hash) + mix_bits(stable_hash(name, member.content_hash()));
    }
    return mix_bits(hash);
}

}  // namespace plumb
