#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "commands/rays/ray_header.hpp"
#include "commands/rays/ray_source.hpp"
#include "formats/text/decimal_marks.hpp"
#include "formats/text/line_reader.hpp"

namespace plumb {

/// Reads a table with a ray or a point on each line. A header may name its columns, in any order and among
/// others.
class RayFile final : public RaySource {
public:
    RayFile(ByteInput& input, const RayMaker& maker)
        : name_(input.name()),
          text_(input),
          lines_(text_),
          maker_(maker),
          columns_{.count = maker.most_numbers()} {}

    void read(std::size_t most, std::vector<Ray>& rays) override;

private:
    std::optional<Ray> read_line(const Line& line);
    bool take_heading(const Line& line);
    [[nodiscard]] bool starts_with_a_row_name(const Line& line) const;
    Ray read_ray(const Line& line);
    double number_in(std::size_t column, const Line& line);

    std::string name_;
    TextInput text_;
    LineReader lines_;
    RayMaker maker_;
    RayColumns columns_;
    DecimalMarks marks_;
    std::vector<std::string_view> cells_;
    std::string header_;
    std::uint64_t title_line_ = 0;  ///< The first line of text that no header has followed yet.
    bool has_rays_ = false;
};

}  // namespace plumb
