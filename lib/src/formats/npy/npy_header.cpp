#include "formats/npy/npy_header.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <charconv>
#include <plumb/runtime.hpp>

namespace plumb {
namespace {

[[noreturn]] void refuse_npy_key(std::string_view key) {
    throw Error(fmt::format("the array's header has no '{}' that can be read", key));
}

/// Blanks are passed too.
std::string_view after_any_of(std::string_view text, const char* letters) {
    return text.substr(std::min(text.find_first_not_of(std::string(" \t\n\r\f") + letters), text.size()));
}

/// The header from the value of `key` on, which is not empty.
std::string_view npy_value_of(std::string_view header, std::string_view key) {
    const std::size_t at = header.find(key);
    const std::string_view rest =
        at == std::string_view::npos ? "" : after_any_of(header.substr(at + key.size()), "'\"");
    if (!rest.starts_with(':') || after_any_of(rest, ":").empty()) refuse_npy_key(key);
    return after_any_of(rest, ":");
}

}  // namespace

std::string NpyHeader::shape_text() const {
    return fmt::format("({}{})", fmt::join(shape, ", "), shape.size() == 1 ? "," : "");
}

NpyHeader parse_npy_header(std::string_view text) {
    NpyHeader header;
    const std::string_view type = npy_value_of(text, "descr");
    if (type.starts_with('[')) return header;
    const std::size_t quote = type.find(type[0], 1);
    if ((type[0] != '\'' && type[0] != '"') || quote == std::string_view::npos || quote == 1)
        refuse_npy_key("descr");
    header.type = type.substr(1, quote - 1);

    const std::string_view order = npy_value_of(text, "fortran_order");
    header.is_by_column = order.starts_with("True");
    if (!header.is_by_column && !order.starts_with("False")) refuse_npy_key("fortran_order");

    std::string_view shape = npy_value_of(text, "shape");
    if (!shape.starts_with('(')) refuse_npy_key("shape");
    // Python 2 wrote an L after a long number.
    for (shape = after_any_of(shape, "("); !shape.starts_with(')'); shape = after_any_of(shape, "L,")) {
        const auto [next, error] =
            std::from_chars(shape.data(), shape.data() + shape.size(), header.shape.emplace_back());
        if (error != std::errc()) refuse_npy_key("shape");
        shape.remove_prefix(static_cast<std::size_t>(next - shape.data()));
    }
    return header;
}

std::string npy_start(std::string_view fields, std::uint64_t count) {
    constexpr std::size_t alignment = 64;
    constexpr std::size_t bytes_before_it = 10;
    std::string header =
        fmt::format("{{'descr': [{}], 'fortran_order': False, 'shape': ({},), }}", fields, count);
    header.append(alignment - 1 - (bytes_before_it + header.size()) % alignment, ' ') += '\n';
    return std::string(npy_mark) + '\1' + '\0' + static_cast<char>(header.size() % 256) +
           static_cast<char>(header.size() / 256) + header;
}

}  // namespace plumb
