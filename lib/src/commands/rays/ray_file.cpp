#include "commands/rays/ray_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <plumb/runtime.hpp>

#include "base/words.hpp"
#include "formats/text/table_row.hpp"
#include "formats/text/tokens.hpp"

namespace plumb {
namespace {

bool means_endless(std::string_view cell) {
    return same_word(cell, "inf") || same_word(cell, "+inf") || same_word(cell, "infinity");
}

bool looks_numeric(std::string_view cell) {
    return parse_number(cell) || parse_number_with_comma(cell) || means_endless(cell) ||
           same_word(cell, "nan");
}

bool is_metres_or_no_unit(std::string_view cell) {
    static constexpr std::array<std::string_view, 7> units{"", "-", "m", "(m)", "[m]", "metres", "meters"};
    return std::find(units.begin(), units.end(), cell) != units.end();
}

}  // namespace

void RayFile::read(std::size_t most, std::vector<Ray>& rays) {
    rays.clear();
    while (rays.size() < most && (rays.empty() || lines_.ready())) {
        const std::optional<Line> line = lines_.next();
        if (!line) break;
        if (const std::optional<Ray> ray = read_line(*line)) rays.push_back(*ray);
        if (title_line_ != 0 && has_rays_) break;
    }
    if (title_line_ != 0) {
        throw Error(
            name_, title_line_, 1,
            fmt::format("this is not a {}, a header or a # comment: {}", maker_.noun(), maker_.form()));
    }
}

std::optional<Ray> RayFile::read_line(const Line& line) {
    if (line.too_long) throw Error(name_, line.number, 0, line_limit_message());
    columns_.is_at_every_tab ? split_at_every_tab(line.text, cells_)
                             : split_table_row(line.text, maker_.least_numbers(), cells_);
    if (cells_.empty() || take_heading(line)) return std::nullopt;
    has_rays_ = true;
    if (starts_with_a_row_name(line)) cells_.erase(cells_.begin());
    return title_line_ == 0 ? std::optional(read_ray(line)) : std::nullopt;
}

/// A header, a title above it, a row of units under it, or the header again where two files were joined.
bool RayFile::take_heading(const Line& line) {
    if (!has_rays_ && !header_.empty() && std::all_of(cells_.begin(), cells_.end(), is_metres_or_no_unit))
        return true;
    if (has_rays_ || !header_.empty()) return !header_.empty() && without_blanks(line.text) == header_;
    const auto numbers = static_cast<std::size_t>(std::count_if(cells_.begin(), cells_.end(), looks_numeric));
    if (2 * numbers > cells_.size()) return false;
    if (const auto named = numbers == 0 ? read_ray_header(line, name_, maker_) : std::nullopt) {
        columns_ = *named;
        header_ = without_blanks(line.text);
        title_line_ = 0;
    }
    if (header_.empty() && title_line_ == 0 && !line.text.starts_with("sep=")) title_line_ = line.number;
    return true;
}

/// R starts each row with its number in quotes, and gives that column no heading.
bool RayFile::starts_with_a_row_name(const Line& line) const {
    const auto is_quoted = [&](std::string_view cell) {
        return cell.data() > line.text.data() && *(cell.data() - 1) == '"';
    };
    return columns_.headings > 0 && cells_.size() == columns_.headings + 1 && is_quoted(cells_[0]) &&
           !is_quoted(cells_[1]) && std::all_of(cells_[0].begin(), cells_[0].end(), is_digit);
}

double RayFile::number_in(std::size_t column, const Line& line) {
    const std::string_view cell = cells_[column];
    if (const std::optional<double> number = marks_.read(cell, line.text)) return *number;
    throw Error(name_, line.number, column_of(cell, line.text),
                cell.empty() ? "a number is missing here" : why_not_a_number(cell));
}

Ray RayFile::read_ray(const Line& line) {
    const std::size_t needed =
        *std::max_element(columns_.of.begin(), columns_.of.begin() + maker_.least_numbers()) + 1;
    if (cells_.size() < needed || cells_.size() > columns_.count) {
        throw Error(
            name_, line.number, 1,
            fmt::format(
                "this line has {}, but {}{}", counted(cells_.size(), "value"), maker_.form(),
                cells_.size() < needed ? "" : "; with decimal commas, part the numbers by semicolons"));
    }
    RayMaker::Row numbers{};
    for (std::size_t i = 0; i < maker_.least_numbers(); ++i) numbers[i] = number_in(columns_.of[i], line);
    const std::size_t last = columns_.of[limit_column];
    const bool has_limit = maker_.probe() != ProbeKind::point && last < cells_.size() &&
                           !cells_[last].empty() && !means_endless(cells_[last]);
    numbers[limit_column] = has_limit ? number_in(last, line) : infinity;
    try {
        return maker_.ray_of(numbers);
    } catch (const Error& error) {
        throw Error(name_, line.number, 1, error.cause());
    }
}

}  // namespace plumb
