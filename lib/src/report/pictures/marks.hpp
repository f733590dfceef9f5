#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "report/pictures/pictures.hpp"
#include "report/printer.hpp"

/// Findings on their pictures.
namespace plumb {

struct Mark {
    const Finding* finding = nullptr;
    std::size_t number = 0;
};

/// For each level, the marks of the findings that have an object on it. One with no level goes to the first.
std::vector<std::vector<Mark>> marks_by_level(const ScenePictures& pictures, std::span<const Mark> marks);

/// Tints each finding's objects and points at the place. The first `badges` get their number beside it.
/// A viewer that zooms draws those itself, and is told each mark's point, frame and step to its number.
void paint_marks(Printer& out, const ScenePictures& pictures, std::size_t level, std::span<const Mark> marks,
                 std::size_t badges, Viewer viewer);

std::string_view severity_colour(Severity severity);

/// A mark's number in a disc around `middle`.
std::string badge_svg(const Mark& mark, const Vec2& middle);

}  // namespace plumb
