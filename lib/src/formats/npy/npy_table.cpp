#include "formats/npy/npy_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>
#include <plumb/runtime.hpp>

#include "base/output.hpp"

namespace plumb {
namespace {

struct HalfFloat {
    std::uint16_t bits;

    explicit operator double() const {
        const int exponent = bits >> 10U & 31;
        const int fraction = bits & 1023;
        double size = exponent == 0 ? std::ldexp(fraction, -24) : std::ldexp(fraction + 1024, exponent - 25);
        if (exponent == 31) size = fraction == 0 ? HUGE_VAL : std::numeric_limits<double>::quiet_NaN();
        return bits >> 15U == 0 ? size : -size;
    }
};

template <class Value>
void decode_npy_values(const char* bytes, std::size_t count, double* numbers, std::size_t stride) {
    for (std::size_t n = 0; n < count; ++n) {
        Value value;
        std::memcpy(&value, bytes + n * sizeof value, sizeof value);
        numbers[n * stride] = static_cast<double>(value);
    }
}

}  // namespace

bool holds_npy(ByteInput& input) {
    return input.look_ahead([&] {
        std::string head;
        for (std::string_view piece;
             head.size() < npy_mark.size() && npy_mark.starts_with(head) && !(piece = input.read()).empty();)
            head += piece.substr(0, npy_mark.size());
        return head.starts_with(npy_mark);
    });
}

NpyTable::NpyTable(ByteInput& input, std::size_t least, std::size_t most, std::string_view wanted)
    : input_(input) {
    constexpr std::uint64_t most_rows = std::uint64_t{1} << 56U;
    read_header();
    choose_decoder();
    if (header_.shape.size() != 2 || columns() < least || columns() > most || rows() > most_rows)
        input_.fail(fmt::format("the array has shape {}, but {}", header_.shape_text(), wanted));
    if (!header_.is_by_column) return;
    constexpr std::uint64_t values_at_once = 1U << 16U;
    by_column_.emplace();
    while (values_taken_ < rows() * columns()) {
        take_values(std::min(values_at_once, rows() * columns() - values_taken_));
        by_column_->append(bytes_);
    }
}

void NpyTable::read_header() {
    constexpr std::size_t longest_header = 1U << 20U;
    const auto need = [&](std::size_t count) {
        if (!take(count)) input_.fail("the array is cut short in its header");
    };
    need(npy_mark.size() + 2);
    const int version = static_cast<unsigned char>(bytes_[npy_mark.size()]);
    if (version < 1 || version > 3)
        input_.fail(fmt::format("the array is in version {} of .npy; 1 to 3 can be read", version));
    need(version == 1 ? 2 : 4);
    std::size_t length = 0;
    for (auto byte = bytes_.rbegin(); byte != bytes_.rend(); ++byte)
        length = length * 256 + static_cast<unsigned char>(*byte);
    if (length > longest_header) input_.fail("the array's header is longer than the limit of 1 MiB");
    need(length);
    try {
        header_ = parse_npy_header(bytes_);
    } catch (const Error& error) {
        input_.fail(error.cause());
    }
}

void NpyTable::choose_decoder() {
    static constexpr std::array<std::pair<std::string_view, Decode>, 11> decoders{
        {{"f8", decode_npy_values<double>},
         {"f4", decode_npy_values<float>},
         {"f2", decode_npy_values<HalfFloat>},
         {"i8", decode_npy_values<std::int64_t>},
         {"i4", decode_npy_values<std::int32_t>},
         {"i2", decode_npy_values<std::int16_t>},
         {"i1", decode_npy_values<std::int8_t>},
         {"u8", decode_npy_values<std::uint64_t>},
         {"u4", decode_npy_values<std::uint32_t>},
         {"u2", decode_npy_values<std::uint16_t>},
         {"u1", decode_npy_values<std::uint8_t>}}};
    std::string_view code = header_.type;
    if (code.empty())
        input_.fail("the array has a structured type, with named fields; save plain floats or integers");
    is_swapped_ = code[0] == (std::endian::native == std::endian::little ? '>' : '<');
    if (code.find_first_of("<>|=") == 0) code.remove_prefix(1);
    // NumPy's other spellings, with the sizes that they have on 64-bit Unix.
    static constexpr std::array<std::array<std::string_view, 3>, 13> spellings{{{"f8", "d", "float64"},
                                                                                {"f4", "f", "float32"},
                                                                                {"f2", "e", "float16"},
                                                                                {"i8", "q", "int64"},
                                                                                {"i8", "l", "int"},
                                                                                {"i4", "i", "int32"},
                                                                                {"i2", "h", "int16"},
                                                                                {"i1", "b", "int8"},
                                                                                {"u8", "Q", "uint64"},
                                                                                {"u8", "L", "uint"},
                                                                                {"u4", "I", "uint32"},
                                                                                {"u2", "H", "uint16"},
                                                                                {"u1", "B", "uint8"}}};
    if (code == "float" || code == "double") code = "f8";
    for (const auto& [sized, letter, word] : spellings) {
        if (code == letter || code == word) code = sized;
    }
    for (const auto& [name, decode] : decoders) {
        if (code != name) continue;
        decode_ = decode;
        value_size_ = static_cast<std::size_t>(name[1] - '0');
        return;
    }
    input_.fail(fmt::format("the array has type {}{}; save floats or integers of up to 64 bits",
                            in_quotes(header_.type),
                            code.starts_with('O') ? ", pickled Python objects, which are never read" : ""));
}

bool NpyTable::take(std::size_t count) {
    bytes_.clear();
    while (bytes_.size() < count) {
        if (unread_.empty() && (unread_ = input_.read()).empty()) return false;
        const std::string_view part = unread_.substr(0, count - bytes_.size());
        bytes_ += part;
        unread_.remove_prefix(part.size());
    }
    return true;
}

void NpyTable::take_values(std::size_t count) {
    const bool is_whole = take(count * value_size_);
    values_taken_ += bytes_.size() / value_size_;
    if (!is_whole) {
        input_.fail(fmt::format("the array of shape {} is cut short in row {}", header_.shape_text(),
                                header_.is_by_column ? values_taken_ % rows() : values_taken_ / columns()));
    }
    for (std::size_t at = 0; is_swapped_ && at < bytes_.size(); at += value_size_)
        std::reverse(bytes_.data() + at, bytes_.data() + at + value_size_);
}

void NpyTable::read(std::size_t most, std::vector<double>& numbers) {
    const std::size_t count = std::min<std::uint64_t>(most, rows() - next_row_);
    numbers.resize(count * columns());
    if (count == 0) {
        // Saving twice to one open file does this, and the second array's rows would go unanswered.
        if (take(1))
            input_.fail(fmt::format("the file goes on after its array of shape {}", header_.shape_text()));
    } else if (by_column_) {
        bytes_.resize(count * value_size_);
        for (std::size_t column = 0; column < columns(); ++column) {
            by_column_->read((column * rows() + next_row_) * value_size_, bytes_);
            decode_(bytes_.data(), count, &numbers[column], columns());
        }
    } else {
        take_values(numbers.size());
        decode_(bytes_.data(), numbers.size(), numbers.data(), 1);
    }
    next_row_ += count;
}

}  // namespace plumb
