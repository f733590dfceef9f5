#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

/// NumPy's .npy files: a mark, a version, a length, a header that is a Python dictionary, and the values.
namespace plumb {

inline constexpr std::string_view npy_mark = "\x93NUMPY";

struct NpyHeader {
    std::string type;  ///< Such as "<f8"; empty for an array of records.
    bool is_by_column = false;
    std::vector<std::uint64_t> shape;

    /// As Python prints it.
    [[nodiscard]] std::string shape_text() const;
};

/// Reads the dictionary, and runs none of it. Throws `Error`, without a place.
NpyHeader parse_npy_header(std::string_view text);

/// All that comes before `count` records. `fields` is their list in Python, without its brackets.
std::string npy_start(std::string_view fields, std::uint64_t count);

}  // namespace plumb
