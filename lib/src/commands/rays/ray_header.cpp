#include "commands/rays/ray_header.hpp"

#include <algorithm>
#include <plumb/runtime.hpp>
#include <vector>

#include "base/words.hpp"
#include "formats/text/table_row.hpp"

namespace plumb {
namespace {

constexpr std::size_t no_column = std::string_view::npos;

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
std::size_t meaning_of_heading(std::string_view heading, ProbeKind probe) {
    std::string word;
    for (const char letter : heading.substr(0, heading.find_first_of("(["))) {
        if (lower_case(letter) >= 'a' && lower_case(letter) <= 'z') word += lower_case(letter);
    }
    for (const std::string_view name :
         {"max", "maxdistance", "maxdist", "tmax", "tfar", "distance", "length", "limit", "range"}) {
        if (word == name && probe != ProbeKind::point) return limit_column;
    }
    if (word.empty() || word.back() < 'x') return no_column;
    const auto axis = static_cast<std::size_t>(word.back() - 'x');
    word.pop_back();
    if (word.empty() || word == "o" || word == "origin") return axis;
    if (probe == ProbeKind::point)
        return word == "p" || word == "point" || word == "position" ? axis : no_column;
    if (probe == ProbeKind::segment && (word == "start" || word == "from")) return axis;
    if (probe == ProbeKind::segment && (word == "e" || word == "end" || word == "to" || word == "target"))
        return 3 + axis;
    return word == "d" || word == "dir" || word == "direction" ? 3 + axis : no_column;
}

std::optional<RayColumns> columns_under(const std::vector<std::string_view>& headings,
                                        const RayMaker& maker) {
    const std::size_t ray_numbers = maker.least_numbers();
    if (headings.size() < ray_numbers) return std::nullopt;
    RayColumns named{.count = headings.size(), .headings = headings.size()};
    named.of.fill(no_column);
    for (std::size_t column = 0; column < headings.size(); ++column) {
        const std::size_t meaning = meaning_of_heading(headings[column], maker.probe());
        if (meaning != no_column && named.of[meaning] == no_column) named.of[meaning] = column;
    }
    if (std::count(named.of.begin(), named.of.begin() + ray_numbers, no_column) == 0) {
        // A row may give a limit that the header does not name.
        if (named.count < maker.most_numbers()) named.of[limit_column] = named.count++;
        return named;
    }
    // Other headings are taken in the usual order, unless those that are known say otherwise.
    const std::size_t first = headings.size() > ray_numbers && names_a_row(headings[0]) ? 1 : 0;
    named.count = first + maker.most_numbers();
    for (std::size_t meaning = 0; meaning < maker.most_numbers(); ++meaning) {
        if (named.of[meaning] != no_column && named.of[meaning] != first + meaning) return std::nullopt;
        named.of[meaning] = first + meaning;
    }
    return headings.size() <= named.count ? std::optional(named) : std::nullopt;
}

/// A column that is no part of the ray may have empty cells, and as the first it may have no heading.
std::optional<RayColumns> columns_at_every_tab(const std::vector<std::string_view>& headings,
                                               const RayMaker& maker) {
    std::optional<RayColumns> named = columns_under(headings, maker);
    const auto is_only_spaced = [](std::string_view heading) {
        return heading.empty() || heading.ends_with(',') || heading.ends_with(';');
    };
    if (!named || std::any_of(headings.begin() + 1, headings.end(), is_only_spaced)) return std::nullopt;
    named->is_at_every_tab =
        headings.size() > maker.least_numbers() + (named->of[limit_column] < headings.size() ? 1 : 0);
    return named->is_at_every_tab ? named : std::nullopt;
}

}  // namespace

std::optional<RayColumns> read_ray_header(const Line& line, const std::string& file, const RayMaker& maker) {
    std::vector<std::string_view> headings;
    split_at_every_tab(line.text, headings);
    std::optional<RayColumns> named = columns_at_every_tab(headings, maker);
    if (!named) {
        split_table_row(line.text, maker.least_numbers(), headings);
        named = columns_under(headings, maker);
    }
    if (!named) return std::nullopt;
    for (const std::size_t column : named->of) {
        if (maker.axes().scale == 1 && column < headings.size() && names_another_unit(headings[column]))
            throw Error(file, line.number, column_of(headings[column], line.text),
                        std::string(maker.noun()) + "s must be in metres");
    }
    return named;
}

}  // namespace plumb
