#pragma once

#include <initializer_list>
#include <string_view>

/// The page's styles and scripts, which the build compiles in.
namespace plumb {

extern const std::string_view page_css;
/// In the order in which they run.
extern const std::initializer_list<std::string_view> page_scripts;

}  // namespace plumb
