#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>

#include "commands/rays/ray_checks.hpp"
#include "formats/text/line_reader.hpp"

namespace plumb {

inline constexpr std::size_t limit_column = 6;

/// How the rows of a ray file are laid out. The default is for a file with no header.
struct RayColumns {
    std::array<std::size_t, 7> of{0, 1, 2, 3, 4, 5, 6};  ///< The columns of ox, oy, oz, dx, dy, dz and max.
    std::size_t count = 7;                               ///< How many a row may have.
    std::size_t headings = 0;
    bool is_at_every_tab = false;  ///< Some cells may be empty, so no tab is mere spacing.
};

/// Nothing if the line, which has no numbers, is not a header. Throws `Error` if it names another unit than
/// metres, unless the run is in one.
std::optional<RayColumns> read_ray_header(const Line& line, const std::string& file, const RayMaker& maker);

}  // namespace plumb
