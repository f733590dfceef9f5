#pragma once

#include <cstddef>
#include <plumb/check.hpp>
#include <string>
#include <string_view>
#include <vector>

/// Users' text, made fit for each place that it is shown in.
namespace plumb {

/// The first `most` characters, with "…" as the last of them if there were more.
std::string clipped(std::string_view text, std::size_t most);

/// A message cut to what a person will read: first its very long words, and then its middle.
std::string abridged(std::string_view message, std::size_t longest_message = 480);

/// `terminal_safe`, and never taken for a command by a CI service that reads the log.
std::string log_safe(std::string_view text);

/// `terminal_safe`, and escaped for the content or an attribute of XML or HTML.
std::string markup_safe(std::string_view text);

/// "a, b, c and 7 more".
std::string first_few(const std::vector<std::string>& ids);

/// "flat.json:14:7", without the parts that are not known; "yard.glb#/nodes/3" in a file that has no lines.
/// The file is the location's own, if it has one.
std::string place_of(const std::string& scene_path, const Location& location);

std::string replace_all(std::string_view text, std::string_view from, std::string_view to);

}  // namespace plumb
