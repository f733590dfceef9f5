#pragma once

#include <cstring>
#include <deque>

#include "formats/decoded_size.hpp"
#include "formats/godot/value.hpp"

namespace plumb {

/// The values of a binary resource: each is a tag of 32 bits and then its data.
class GodotBinary final : public GodotEncoding {
public:
    /// Steps through bytes, and throws `Error` at their end, before anything is made for a count that they
    /// cannot hold.
    class Cursor {
    public:
        Cursor(const GodotBinary& file, std::string_view bytes) : file_(file), rest_(bytes) {}

        std::string_view take(std::uint64_t count, std::size_t each = 1);
        template <class Number>
        Number number() {
            Number read{};
            std::memcpy(&read, take(sizeof read).data(), sizeof read);
            return read;
        }
        std::uint32_t word() { return number<std::uint32_t>(); }
        /// Of things that each take `least` bytes or more.
        std::uint32_t count(std::size_t least);
        std::string_view string();
        /// One of the file's `names`, or a string in place of it.
        std::string_view name();
        GodotValue value(unsigned depth = 0);

    private:
        std::string_view string_of(std::uint32_t length);

        const GodotBinary& file_;
        std::string_view rest_;
    };

    using GodotEncoding::GodotEncoding;

    std::string contents;
    std::vector<std::string_view> names;
    std::size_t real_bytes = 4;  ///< 8 in a file from a build with double precision.

    /// Values for what the text form writes in its headings. They last as long as the file.
    GodotValue made_text(std::string_view text);
    GodotValue made_number(std::int64_t number);
    GodotValue made_list(std::span<const GodotValue> entries);
    /// The entries of a `PackedStringArray`.
    [[nodiscard]] std::vector<std::string_view> strings(const GodotValue& value) const;

    [[nodiscard]] bool is_null(std::string_view value) const override;
    [[nodiscard]] std::string_view type(std::string_view value) const override;
    [[nodiscard]] std::optional<double> number(std::string_view value) const override;
    [[nodiscard]] std::optional<std::string> text(std::string_view value) const override;
    [[nodiscard]] std::optional<std::vector<double>> numbers(std::string_view value) const override;
    [[nodiscard]] std::optional<std::string> bytes(std::string_view value) const override;
    [[nodiscard]] std::optional<std::vector<GodotValue>> items(std::string_view value) const override;
    [[noreturn]] void fail(std::string_view value, const std::string& cause) const override;
    [[noreturn]] void expected(std::string_view value, std::string_view what) const override;

private:
    GodotValue keep(std::string value);

    std::deque<std::string> made_;
    DecodedSize made_size_;
};

}  // namespace plumb
