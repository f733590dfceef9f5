#include "commands/ray_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <plumb/runtime.hpp>

#include "base/words.hpp"
#include "formats/text/table_row.hpp"
#include "formats/text/tokens.hpp"

namespace plumb {
namespace {

constexpr std::size_t ray_numbers = 6;
constexpr std::size_t limit_column = 6;
constexpr std::size_t no_column = std::string_view::npos;
constexpr std::string_view ray_form = "a ray is ox,oy,oz,dx,dy,dz and perhaps a greatest distance";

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

bool names_another_unit(std::string_view heading) {
    static constexpr std::array<std::string_view, 5> units{"mm", "cm", "km", "in", "ft"};
    const std::size_t open = heading.find_first_of("([");
    return open != std::string_view::npos &&
           std::find(units.begin(), units.end(), heading.substr(open + 1, 2)) != units.end();
}

bool names_a_row(std::string_view heading) {
    static constexpr std::array<std::string_view, 10> names{"",   "id", "index", "idx", "n",
                                                            "no", "nr", "name",  "ray", "row"};
    return std::any_of(names.begin(), names.end(),
                       [&](std::string_view name) { return same_word(heading, name); });
}

/// Which of a ray's seven numbers a heading such as "ox", "Origin X (m)" or "max_distance" stands for.
std::size_t meaning_of_heading(std::string_view heading) {
    std::string word;
    for (const char letter : heading.substr(0, heading.find_first_of("(["))) {
        if (lower_case(letter) >= 'a' && lower_case(letter) <= 'z') word += lower_case(letter);
    }
    for (const std::string_view name :
         {"max", "maxdistance", "maxdist", "tmax", "tfar", "distance", "length", "limit", "range"}) {
        if (word == name) return limit_column;
    }
    if (word.empty() || word.back() < 'x') return no_column;
    const auto axis = static_cast<std::size_t>(word.back() - 'x');
    word.pop_back();
    if (word.empty() || word == "o" || word == "origin") return axis;
    return word == "d" || word == "dir" || word == "direction" ? 3 + axis : no_column;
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
        throw Error(name_, title_line_, 1,
                    fmt::format("this is not a ray, a header or a # comment: {}", ray_form));
    }
}

std::optional<Ray> RayFile::read_line(const Line& line) {
    if (line.too_long) throw Error(name_, line.number, 0, line_limit_message());
    columns_.is_at_every_tab ? split_at_every_tab(line.text, cells_)
                             : split_table_row(line.text, ray_numbers, cells_);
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
    if (numbers == 0 && cells_.size() >= ray_numbers) read_header(line);
    if (header_.empty() && title_line_ == 0 && !line.text.starts_with("sep=")) title_line_ = line.number;
    return true;
}

void RayFile::read_header(const Line& line) {
    const bool has_tabs =
        line.text.find('\t') != std::string_view::npos && line.text.find(';') == std::string_view::npos;
    const bool lacks_first_heading = has_tabs && line.text.starts_with('\t');
    if (lacks_first_heading && !cells_[0].empty()) cells_.insert(cells_.begin(), line.text.substr(0, 0));

    Columns named{.count = cells_.size(), .headings = cells_.size()};
    named.of.fill(no_column);
    for (std::size_t column = 0; column < cells_.size(); ++column) {
        const std::size_t meaning = meaning_of_heading(cells_[column]);
        if (meaning == no_column || named.of[meaning] != no_column) continue;
        named.of[meaning] = column;
        if (!names_another_unit(cells_[column])) continue;
        throw Error(name_, line.number, column_of(cells_[column], line.text), "rays must be in metres");
    }
    // Other headings are taken in the usual order, unless those that are known say otherwise.
    if (std::count(named.of.begin(), named.of.begin() + ray_numbers, no_column) > 0) {
        const std::size_t first = named.count > ray_numbers && names_a_row(cells_[0]) ? 1 : 0;
        if (named.count > first + named.of.size()) return;
        for (std::size_t meaning = 0; meaning < named.of.size(); ++meaning) {
            if (named.of[meaning] != no_column && named.of[meaning] != first + meaning) return;
            named.of[meaning] = first + meaning;
        }
        named.count = first + named.of.size();
    } else if (named.count == ray_numbers) {
        // A row may give a limit that the header does not name.
        named.of[limit_column] = named.count++;
    }
    const auto used = static_cast<std::size_t>(std::count_if(
        named.of.begin(), named.of.end(), [&](std::size_t column) { return column < named.headings; }));
    if (has_tabs && used < named.headings) {
        split_at_every_tab(line.text, cells_);
        named.is_at_every_tab = cells_.size() == named.headings;
    }
    // Tabs that only indent the table make no column.
    if (lacks_first_heading && !named.is_at_every_tab) {
        const Line unindented{without_blanks(line.text), line.number};
        split_table_row(unindented.text, ray_numbers, cells_);
        return read_header(unindented);
    }
    columns_ = named;
    header_ = without_blanks(line.text);
    title_line_ = 0;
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
    const std::size_t needed = *std::max_element(columns_.of.begin(), columns_.of.begin() + ray_numbers) + 1;
    if (cells_.size() < needed || cells_.size() > columns_.count) {
        throw Error(
            name_, line.number, 1,
            fmt::format(
                "this line has {}, but {}{}", counted(cells_.size(), "value"), ray_form,
                cells_.size() < needed ? "" : "; with decimal commas, part the numbers by semicolons"));
    }
    std::array<double, ray_numbers> numbers{};
    for (std::size_t i = 0; i < ray_numbers; ++i) numbers[i] = number_in(columns_.of[i], line);
    const std::size_t last = columns_.of[limit_column];
    const bool has_limit = last < cells_.size() && !cells_[last].empty() && !means_endless(cells_[last]);
    const double limit = has_limit ? number_in(last, line) : infinity;
    try {
        return checked_ray({numbers[0], numbers[1], numbers[2]}, {numbers[3], numbers[4], numbers[5]}, range_,
                           limit);
    } catch (const Error& error) {
        throw Error(name_, line.number, 1, error.cause());
    }
}

}  // namespace plumb
