#pragma once

#include <string_view>
#include <vector>

namespace plumb {

/// Cuts a line of a table of numbers into `cells`, which are views into it without blanks and quotes.
///
/// Cells are parted by semicolons, commas, tabs or spaces, and a # starts a comment. A comma is part of a
/// number if the line has semicolons, or if blanks alone part it into `least_cells` or more. An empty cell
/// is kept, unless only empty ones follow it.
void split_table_row(std::string_view line, std::size_t least_cells, std::vector<std::string_view>& cells);

/// The same for a table that is known to have a cell between any two tabs, and before the first.
void split_at_every_tab(std::string_view line, std::vector<std::string_view>& cells);

}  // namespace plumb
