#pragma once

#include <string_view>

/// The text of page.css and page.js, which the build compiles in.
namespace plumb {

extern const std::string_view page_css;
extern const std::string_view page_js;

}  // namespace plumb
