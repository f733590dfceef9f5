#pragma once

#include <string>
#include <string_view>
#include <vector>

/// Fitting text to a space, without knowing which sans-serif font the viewer has.
namespace plumb {

inline constexpr std::string_view font_family = "Helvetica, Arial, sans-serif";

/// In font sizes; rather too much than too little.
double text_width(std::string_view text);

/// Breaks `text` into lines of at most `width` font sizes, at spaces where it can.
std::vector<std::string> wrapped(std::string_view text, double width);

}  // namespace plumb
