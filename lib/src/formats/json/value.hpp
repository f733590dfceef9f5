#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "formats/text/text_input.hpp"

namespace plumb {

class JsonWriter;

enum class JsonType : std::uint8_t { absent, null, boolean, number, string, array, object };

/// One value on a tape, where each container is followed by all that it holds.
struct JsonNode {
    double number = 0;            ///< 1 or 0 for a boolean.
    std::uint32_t key_start = 0;  ///< In the tape's text, where the value's own text follows its key.
    std::uint32_t key_size = 0;
    std::uint32_t size = 0;  ///< Bytes of a string or number, or members of a container.
    std::uint32_t span = 1;  ///< Nodes from this one to its next sibling.
    TextPosition start;
    TextPosition end;
    JsonType type = JsonType::absent;
};

/// A view of a value in a `JsonDocument`, cheap to copy. The default one is absent. Asking a value for what
/// its type lacks gives nothing (0, empty or absent), so look-ups can be chained.
class JsonValue {
public:
    JsonValue() = default;
    JsonValue(const JsonNode* node, const char* text) : node_(node), text_(text) {}

    [[nodiscard]] JsonType type() const { return node_->type; }
    /// Neither absent nor null.
    explicit operator bool() const { return type() > JsonType::null; }
    [[nodiscard]] bool is_number() const { return type() == JsonType::number; }
    [[nodiscard]] bool is_string() const { return type() == JsonType::string; }
    [[nodiscard]] bool is_array() const { return type() == JsonType::array; }
    [[nodiscard]] bool is_object() const { return type() == JsonType::object; }
    [[nodiscard]] bool is_container() const { return type() >= JsonType::array; }

    [[nodiscard]] double number() const { return node_->number; }
    [[nodiscard]] bool is_true() const { return type() == JsonType::boolean && node_->number != 0; }
    /// A string, or a number as it was written.
    [[nodiscard]] std::string_view text() const {
        return {text_ + node_->key_start + node_->key_size, is_container() ? 0 : node_->size};
    }
    /// Its key in the object that holds it.
    [[nodiscard]] std::string_view key() const { return {text_ + node_->key_start, node_->key_size}; }
    [[nodiscard]] TextPosition start_position() const { return node_->start; }
    /// Just past its last character.
    [[nodiscard]] TextPosition end_position() const { return node_->end; }

    class Iterator {
    public:
        Iterator(const JsonNode* node, const char* text) : node_(node), text_(text) {}
        JsonValue operator*() const { return {node_, text_}; }
        Iterator& operator++() {
            node_ += node_->span;
            return *this;
        }
        bool operator==(const Iterator& other) const { return node_ == other.node_; }

    private:
        const JsonNode* node_;
        const char* text_;
    };

    /// The members of an array or object, in the file's order, without those that were consumed.
    [[nodiscard]] Iterator begin() const { return {node_ + 1, text_}; }
    [[nodiscard]] Iterator end() const { return {node_ + node_->span, text_}; }
    [[nodiscard]] std::size_t size() const { return is_container() ? node_->size : 0; }
    /// The first member with this key, in any letter case.
    [[nodiscard]] JsonValue operator[](std::string_view name) const;
    /// Takes time in proportion to `index`.
    [[nodiscard]] JsonValue at(std::size_t index) const;

    /// Numbers keep the digits they were written with.
    void write(JsonWriter& json) const;
    /// As compact JSON.
    [[nodiscard]] std::string to_json() const;
    /// For messages: `a list of 2`, `an object`, `"tall"`, `null`.
    [[nodiscard]] std::string describe() const;
    /// A `stable_hash` of the content that does not depend on layout or on the order and case of keys.
    [[nodiscard]] std::uint64_t content_hash() const;

private:
    static constexpr JsonNode absent_node{};

    const JsonNode* node_ = &absent_node;
    const char* text_ = "";
};

}  // namespace plumb
