#include "formats/text/table_row.hpp"

#include <algorithm>

#include "formats/text/tokens.hpp"

namespace plumb {
namespace {

using RowCells = std::vector<std::string_view>;

/// Letters of other alphabets are given the benefit of the doubt.
bool is_capital(char letter) {
    return (letter >= 'A' && letter <= 'Z') || !is_ascii(letter);
}

/// A # and a word in capitals, as in "#WERT!" or "#NV", with more of a row after it.
bool is_shouted_cell(std::string_view text) {
    constexpr std::string_view separators = ",;\t";
    const std::size_t end = text.find_first_of(separators);
    if (end == std::string_view::npos || end < 3 || !is_capital(text[1])) return false;
    const auto belongs = [](char letter) {
        return is_capital(letter) || std::string_view("/0!?._").find(letter) != std::string_view::npos;
    };
    const std::string_view rest = text.substr(end + 1);
    const std::string_view next = without_blanks(rest.substr(0, rest.find_first_of(separators)));
    return std::all_of(text.begin() + 1, text.begin() + end, belongs) &&
           (next.starts_with('#') || parse_number(next));
}

/// A spreadsheet writes "#N/A" or "####" where it has no number. That is a bad cell, and no comment.
bool is_spreadsheet_error(std::string_view text) {
    for (const std::string_view error :
         {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!", "#ERROR!"}) {
        if (text.starts_with(error)) return true;
    }
    const std::size_t after = text.find_first_not_of('#');
    const bool is_too_narrow = after > 2 && after < text.size() && (text[after] == ',' || text[after] == ';');
    return is_too_narrow || is_shouted_cell(text);
}

std::string_view without_row_comment(std::string_view line) {
    for (std::size_t mark = 0; (mark = line.find('#', mark)) != std::string_view::npos;
         mark = line.find_first_not_of('#', mark)) {
        const bool starts_a_cell =
            mark > 0 && (line[mark - 1] == ',' || line[mark - 1] == ';' || line[mark - 1] == '"');
        if (!starts_a_cell && !is_within_a_number(line, mark) && !is_spreadsheet_error(line.substr(mark)))
            return line.substr(0, mark);
    }
    return line;
}

std::string_view bare_cell(std::string_view cell) {
    cell = without_blanks(cell);
    const bool quoted = cell.size() >= 2 && cell.front() == '"' && cell.back() == '"';
    return quoted ? without_blanks(cell.substr(1, cell.size() - 2)) : cell;
}

void split_row_at(char separator, std::string_view line, RowCells& cells) {
    cells.clear();
    bool in_quotes = false;
    std::size_t start = 0;
    for (std::size_t at = 0; at < line.size(); ++at) {
        if (line[at] == '"') in_quotes = !in_quotes;
        if (line[at] != separator || in_quotes) continue;
        cells.push_back(bare_cell(line.substr(start, at - start)));
        start = at + 1;
    }
    cells.push_back(bare_cell(line.substr(start)));
    while (!cells.empty() && cells.back().empty()) cells.pop_back();
}

/// Parts cells further at their blanks, as in "0,5,0 0,-1,0".
void split_cells_at_blanks(RowCells& cells) {
    const std::size_t count = cells.size();
    for (std::size_t i = 0; i < count; ++i) {
        std::string_view rest = cells[i];
        do {
            cells.push_back(bare_cell(take_word(rest)));
        } while (!rest.empty());
    }
    cells.erase(cells.begin(), cells.begin() + static_cast<std::ptrdiff_t>(count));
}

bool parted_by_blanks(std::string_view line, std::size_t least_cells, RowCells& cells) {
    cells.clear();
    for (std::string_view word; !(word = take_word(line)).empty(); cells.push_back(bare_cell(word))) {
        const std::size_t comma = word.find(',');
        if (comma == std::string_view::npos) continue;
        if (comma == 0 || comma != word.rfind(',') || comma + 1 == word.size() || !is_digit(word[comma + 1]))
            return false;
    }
    return cells.size() >= least_cells;
}

/// Tabs may part cells, some of them empty, or may only line the numbers up.
bool parted_by_tabs(std::string_view line, std::size_t least_cells, RowCells& cells) {
    split_row_at('\t', line, cells);
    const auto has_loose_comma = [](std::string_view cell) {
        return cell.starts_with(',') || cell.ends_with(',');
    };
    const bool has_gap =
        std::any_of(cells.begin(), cells.end(), [](std::string_view cell) { return cell.empty(); });
    return cells.size() >= least_cells && std::none_of(cells.begin(), cells.end(), has_loose_comma) &&
           (!has_gap || cells.size() <= least_cells + 1);
}

}  // namespace

void split_at_every_tab(std::string_view line, RowCells& cells) {
    split_row_at('\t', without_row_comment(line), cells);
}

void split_table_row(std::string_view line, std::size_t least_cells, RowCells& cells) {
    const auto has = [&](char letter) { return line.find(letter) != std::string_view::npos; };
    line = without_blanks(without_row_comment(line));
    if (has('\t') && !has(';') && parted_by_tabs(line, least_cells, cells)) return;
    if (!has(';') && (has(' ') || has('\t')) && parted_by_blanks(line, least_cells, cells)) return;
    split_row_at(has(';') ? ';' : ',', line, cells);
    if (cells.size() < least_cells) split_cells_at_blanks(cells);
}

}  // namespace plumb
