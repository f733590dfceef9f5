#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "formats/json/typed.hpp"
#include "formats/json/value.hpp"

namespace plumb {

/// Reads the fields of one JSON object by name, in any letter case, with null as absent.
///
/// Reading never throws. A field that is missing, mistyped or given twice leaves its target as it was, and
/// the first such `problem` is kept. The names asked for are the known keys, and must outlive the reader.
class Fields {
public:
    struct Problem {
        std::string message;  ///< Such as `"width" must be a number, not "wide"`.
        TextPosition position;
    };

    /// Anything but an object is a problem.
    explicit Fields(JsonValue object);

    /// The field as it stands, which may be absent or null.
    JsonValue take(std::string_view key) {
        if (known_count_ < known_.size()) known_[known_count_++] = {key.data(), key.size()};
        return (key_marks_ & mark_of(key)) == 0 ? JsonValue() : find(key);
    }
    /// The same, with a problem if it is there and not a list. It is then taken as absent.
    JsonValue take_list(std::string_view key);

    /// Sets `out` if the field is there, for any type that has a `read_value`. Returns whether it did.
    template <class Value>
    bool read(std::string_view key, Value& out) {
        const JsonValue value = take(key);
        return value && convert(value, out);
    }
    template <class Value>
    bool read(std::string_view key, std::optional<Value>& out) {
        Value value{};
        if (!read(key, value)) return false;
        out = std::move(value);
        return true;
    }
    /// The same, with a problem if it is not there.
    template <class Value>
    bool require(std::string_view key, Value& out) {
        const JsonValue value = take(key);
        if (!value) report_missing(key);
        return value && convert(value, out);
    }

    template <class Value>
    Value get(std::string_view key, Value fallback) {
        read(key, fallback);
        return fallback;
    }
    template <class Value>
    std::optional<Value> optional(std::string_view key) {
        return get(key, std::optional<Value>());
    }
    template <class Value>
    Value required(std::string_view key) {
        Value out{};
        require(key, out);
        return out;
    }
    /// The index in `names` of the field's text, if it is there.
    std::optional<std::size_t> choice(std::string_view key, std::span<const std::string_view> names);

    /// `read_value` on a field that was taken, with a problem in place of an exception.
    template <class Value>
    bool convert(JsonValue field, Value& out) {
        try {
            read_value(field, out);
            return true;
        } catch (const BadValue& error) {
            report(field, error);
            return false;
        }
    }

    /// Problems that the caller finds.
    void report(std::string message, JsonValue where = {});
    void report(JsonValue field, const BadValue& error);
    void report_missing(std::string_view key);

    [[nodiscard]] JsonValue object() const { return object_; }
    [[nodiscard]] const std::optional<Problem>& problem() const { return problem_; }
    /// No problem and no unknown key.
    [[nodiscard]] bool is_clean() const { return !problem_ && (found_all() || unknown_keys().empty()); }
    /// One for each key that was never asked for: `unknown key "rotaton" (did you mean "rotation"?)`.
    [[nodiscard]] std::vector<Problem> unknown_keys() const;
    /// For input that must be exactly right: throws `Error` for an unknown key or a problem. Without a `path`
    /// the error has no place.
    void finish(const std::string& path = {}) const;

private:
    /// Not a `string_view`, whose constructor would have to clear the whole list for each object read.
    struct KnownKey {
        const char* text;
        std::size_t size;
    };
    static constexpr std::size_t most_known = 48;

    /// One bit that equal keys share, to pass over absent fields at once.
    static constexpr std::uint64_t mark_of(std::string_view key) {
        const std::size_t first = key.empty() ? 0 : static_cast<unsigned char>(key[0]) & 0x1fU;
        return std::uint64_t{1} << ((key.size() * 11 + first) % 64);
    }
    JsonValue find(std::string_view key);
    [[nodiscard]] bool found_all() const {
        return static_cast<std::size_t>(std::popcount(found_)) == object_.size();
    }

    JsonValue object_;
    std::uint64_t key_marks_ = 0;
    std::uint64_t found_ = 0;  ///< A bit for each of the first 64 members.
    std::array<KnownKey, most_known> known_;
    std::size_t known_count_ = 0;
    std::optional<Problem> problem_;
};

}  // namespace plumb
