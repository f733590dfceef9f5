#pragma once

#include <iosfwd>
#include <string>
#include <string_view>

namespace plumb {

/// Both throw `Error`, with the system's reason, if the stream has failed.
void write_checked(std::ostream& out, std::string_view text);
void flush_checked(std::ostream& out);

/// Users' text as it is safe to show on one line of a terminal: control characters, marks that reorder
/// text and bytes that are not UTF-8 become escapes such as \n, \x1b and \u202e.
std::string terminal_safe(std::string_view text);

/// Users' text in double quotes for a message, cut short if it is long.
std::string in_quotes(std::string_view text);

/// What the system says of an `errno` value, starting in lower case.
std::string system_reason(int error_number);

}  // namespace plumb
