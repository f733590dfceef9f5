#pragma once

#include <cstdint>
#include <plumb/runtime.hpp>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "geometry/frame.hpp"

namespace plumb {

/// The whole of one of Godot's text files.
struct GodotText {
    std::string path;
    std::string bytes;

    /// Throws "path:line:column: cause". `at` points into `bytes`.
    [[noreturn]] void fail(const char* at, const std::string& cause) const;
};

/// A value as Godot writes it, such as `Vector3(0, 1, 0)`. It is a view of text whose syntax has been
/// checked, and is decoded only when asked, since most of a scene is of no interest. Asking for the wrong
/// type throws `Error` with its place. The default one is absent.
class GodotValue {
public:
    GodotValue() = default;
    GodotValue(const GodotText& source, std::string_view text) : source_(&source), text_(text) {}

    /// Whether it is present and not `null`.
    explicit operator bool() const { return !text_.empty() && text_ != "null"; }
    [[nodiscard]] bool is_present() const { return !text_.empty(); }
    /// "Vector3" for a `Vector3(...)`; empty for what has no constructor.
    [[nodiscard]] std::string_view type() const;

    [[nodiscard]] bool flag(bool absent) const;
    /// Finite, as are all the numbers below.
    [[nodiscard]] double number(double absent = 0) const;
    [[nodiscard]] std::int64_t whole(std::int64_t absent = 0) const;
    /// A string without its quotes and escapes, or a number as it is written, as an id may be either.
    [[nodiscard]] std::string text() const;
    /// The arguments of a constructor.
    [[nodiscard]] std::vector<double> numbers() const;
    [[nodiscard]] std::vector<double> numbers(std::size_t count) const;
    [[nodiscard]] Vec2 vector(const Vec2& absent) const;
    [[nodiscard]] Vec3 vector(const Vec3& absent) const;
    /// A `Transform3D`, or a `Basis`.
    [[nodiscard]] Frame frame() const;
    /// A `PackedByteArray`, in numbers or in base64.
    [[nodiscard]] std::string bytes() const;
    /// The entries of a list, typed or not, or the arguments of a constructor. A dictionary gives its keys
    /// and values in turn.
    [[nodiscard]] std::vector<GodotValue> items() const;
    /// From a dictionary. Absent if it lacks the key.
    [[nodiscard]] GodotValue operator[](std::string_view key) const;
    /// The same from its `items`, which spares a long one from being scanned for each key.
    static GodotValue entry_in(std::span<const GodotValue> pairs, std::string_view key);

    [[noreturn]] void fail(const std::string& cause) const { source_->fail(text_.data(), cause); }
    [[noreturn]] void expected(std::string_view what) const;

private:
    const GodotText* source_ = nullptr;
    std::string_view text_;
};

/// Steps through the text, and throws `Error` where its syntax is wrong.
class GodotScanner {
public:
    GodotScanner(const GodotText& source, std::string_view text)
        : source_(source), at_(text.data()), end_(text.data() + text.size()) {}

    /// The next character after blanks and comments, which is not taken; 0 at the end.
    char peek();
    bool take(char mark);
    void require(char mark);
    [[nodiscard]] const char* place() const { return at_; }
    [[nodiscard]] bool is_at_end() { return peek() == 0 && at_ == end_; }

    /// Letters, digits and the signs of a number. May be empty.
    std::string_view word();
    /// A property's name, and the "=" after it.
    std::string_view key();
    GodotValue value(unsigned depth = 0);
    /// Passes the square brackets of `Array[Node]([])` or `Dictionary[int, ExtResource("1")]({})`, if they
    /// come next.
    bool skip_classes(unsigned depth = 0);

    [[noreturn]] void expected(std::string_view what);

private:
    void skip_string();
    void skip_named(unsigned depth);
    /// From just inside a bracket to past its `close`. Returns how many values that was.
    std::size_t skip_entries(char close, unsigned depth);

    const GodotText& source_;
    const char* at_;
    const char* end_;
};

}  // namespace plumb
