#pragma once

#include <optional>
#include <string_view>

namespace plumb {

/// Reads the numbers of one file, which may all have decimal commas. A comma is taken for a decimal mark only
/// where it cannot be a thousands separator: 1,234 is refused unless another number, such as 0,5, has shown
/// that, and any comma is refused once a decimal point has been seen.
class DecimalMarks {
public:
    /// `line` holds `word`, and is searched for such another number.
    std::optional<double> read(std::string_view word, std::string_view line);

private:
    bool seen_point_ = false;
    bool seen_comma_ = false;
};

}  // namespace plumb
