#pragma once

#include "formats/godot/value.hpp"

namespace plumb {

/// The whole of one of Godot's text files.
class GodotText final : public GodotEncoding {
public:
    GodotText(std::string file_path, std::string whole)
        : GodotEncoding(std::move(file_path)), contents(std::move(whole)) {}

    const std::string contents;

    [[nodiscard]] bool is_null(std::string_view value) const override { return value == "null"; }
    [[nodiscard]] std::string_view type(std::string_view value) const override;
    [[nodiscard]] std::optional<double> number(std::string_view value) const override;
    [[nodiscard]] std::optional<std::string> text(std::string_view value) const override;
    [[nodiscard]] std::optional<std::vector<double>> numbers(std::string_view value) const override;
    [[nodiscard]] std::optional<std::string> bytes(std::string_view value) const override;
    [[nodiscard]] std::optional<std::vector<GodotValue>> items(std::string_view value) const override;
    [[noreturn]] void fail(std::string_view value, const std::string& cause) const override {
        fail_at(value.data(), cause);
    }
    [[noreturn]] void expected(std::string_view value, std::string_view what) const override;

    /// Throws "path:line:column: cause". `at` points into `contents`.
    [[noreturn]] void fail_at(const char* at, const std::string& cause) const;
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

    /// If set, it gets each `ExtResource` and `SubResource` that is passed.
    std::vector<GodotValue>* references = nullptr;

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
