#pragma once

#include <cstdint>
#include <optional>
#include <plumb/runtime.hpp>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "geometry/frame.hpp"

namespace plumb {

class GodotValue;

/// One of Godot's files, text or binary, which knows how its values are written. Each `value` below is a view
/// of one whose syntax has been checked. What a value of another type is asked for gives nothing.
class GodotEncoding {
public:
    explicit GodotEncoding(std::string file_path) : path(std::move(file_path)) {}
    GodotEncoding(const GodotEncoding&) = delete;
    GodotEncoding& operator=(const GodotEncoding&) = delete;
    virtual ~GodotEncoding() = default;

    const std::string path;

    [[nodiscard]] virtual bool is_null(std::string_view value) const = 0;
    [[nodiscard]] virtual std::string_view type(std::string_view value) const = 0;
    /// A boolean is 0 or 1.
    [[nodiscard]] virtual std::optional<double> number(std::string_view value) const = 0;
    [[nodiscard]] virtual std::optional<std::string> text(std::string_view value) const = 0;
    [[nodiscard]] virtual std::optional<std::vector<double>> numbers(std::string_view value) const = 0;
    [[nodiscard]] virtual std::optional<std::string> bytes(std::string_view value) const = 0;
    [[nodiscard]] virtual std::optional<std::vector<GodotValue>> items(std::string_view value) const = 0;

    /// These throw `Error`, with the place of `value` as far as the file has places.
    [[noreturn]] virtual void fail(std::string_view value, const std::string& cause) const = 0;
    [[noreturn]] virtual void expected(std::string_view value, std::string_view what) const = 0;
};

/// A value such as `Vector3(0, 1, 0)`. It is decoded only when asked, since most of a scene is of no
/// interest. Asking for the wrong type throws `Error` with its place. The default one is absent.
class GodotValue {
public:
    GodotValue() = default;
    GodotValue(const GodotEncoding& source, std::string_view written) : source_(&source), written_(written) {}

    /// Whether it is present and not `null`.
    explicit operator bool() const { return is_present() && !source_->is_null(written_); }
    [[nodiscard]] bool is_present() const { return !written_.empty(); }
    /// "Vector3" for a `Vector3(...)`; empty for what has no constructor in a text file.
    [[nodiscard]] std::string_view type() const { return is_present() ? source_->type(written_) : ""; }
    [[nodiscard]] bool is_a_resource() const { return type() == "SubResource" || type() == "ExtResource"; }
    /// Its bytes in the file. Values that have the same are the same.
    [[nodiscard]] std::string_view written() const { return written_; }

    [[nodiscard]] bool flag(bool absent) const;
    /// Finite, as are all the numbers below unless it says otherwise.
    [[nodiscard]] double number(double absent = 0) const;
    [[nodiscard]] std::int64_t whole(std::int64_t absent = 0) const;
    /// A string, a node's path, a resource's id, or a number as it is written.
    [[nodiscard]] std::string text() const;
    /// The parts of a vector, a transform or a packed array. These need not be finite.
    [[nodiscard]] std::vector<double> any_numbers() const;
    [[nodiscard]] std::vector<double> numbers() const;
    [[nodiscard]] std::vector<double> numbers(std::size_t count) const;
    [[nodiscard]] Vec2 vector(const Vec2& absent) const;
    [[nodiscard]] Vec3 vector(const Vec3& absent) const;
    /// A `Transform3D`, or a `Basis`. It need not be finite, as the editor saves those too.
    [[nodiscard]] Frame frame() const;
    /// A `PackedByteArray`.
    [[nodiscard]] std::string bytes() const;
    /// The entries of a list, typed or not. A dictionary gives its keys and values in turn.
    [[nodiscard]] std::vector<GodotValue> items() const;
    /// From a dictionary. Absent if it lacks the key.
    [[nodiscard]] GodotValue operator[](std::string_view key) const { return entry_in(items(), key); }
    /// The same from its `items`, which spares a long one from being scanned for each key.
    static GodotValue entry_in(std::span<const GodotValue> pairs, std::string_view key);

    [[noreturn]] void fail(const std::string& cause) const;
    [[noreturn]] void expected(std::string_view what) const;

private:
    template <class Value>
    Value required(std::optional<Value> read, std::string_view what) const {
        if (!read) expected(what);
        return std::move(*read);
    }

    const GodotEncoding* source_ = nullptr;
    std::string_view written_;
};

}  // namespace plumb
