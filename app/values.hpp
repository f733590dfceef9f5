#pragma once

#include <cstdint>
#include <plumb/geometry.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "command.hpp"

/// Reading the values of options. Each function throws `Error` for text that makes no sense.
namespace plumb::app {

/// Finite, in any locale.
double read_number(std::string_view text);
/// Metres: not negative.
double read_length(std::string_view text);
/// As `read_length`, or "inf" for no limit.
double read_reach(std::string_view text);
/// "X,Y,Z".
Vec3 read_vector(std::string_view text);
std::uint32_t read_whole_number(std::string_view text, std::uint32_t least);
/// "A,B": none is empty.
std::vector<std::string> read_list(std::string_view text);
/// Anything but nothing, which is what an unset shell variable gives.
std::string read_text(std::string_view text);
/// The place of `text`, in any letter case, among `choices`, which read "a|b|c".
std::size_t read_choice_index(std::string_view text, std::string_view choices);

/// `choices` names the first values of `Enum`, in order.
template <class Enum>
Enum read_choice(std::string_view text, std::string_view choices) {
    return static_cast<Enum>(read_choice_index(text, choices));
}

/// Stores what `read` makes of the value.
template <class Value, class Read>
Take into(Value& value, Read read) {
    return [&value, read](const std::string& text) { value = read(text); };
}

template <class Enum>
Argument choice_option(const char* name, const char* choices, const char* help, Enum& value) {
    return {name, choices, help,
            [&value, choices](const std::string& text) { value = read_choice<Enum>(text, choices); }};
}

Argument switch_option(const char* name, const char* help, bool& value);
/// An option that may be repeated, and takes names between commas.
Argument list_option(const char* name, const char* help, std::vector<std::string>& names);

}  // namespace plumb::app
