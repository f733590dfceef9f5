#include "values.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>
#include <plumb/runtime.hpp>

namespace plumb::app {
namespace {

[[noreturn]] void refuse_value(std::string_view text, std::string_view wanted) {
    throw Error("expected " + std::string(wanted) + ", not \"" + std::string(text) + "\"");
}

/// The parts of `text` between separators, without spaces around them.
std::vector<std::string_view> parts_of(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    for (std::size_t start = 0; start <= text.size();) {
        const std::size_t end = std::min(text.find(separator, start), text.size());
        std::string_view part = text.substr(start, end - start);
        while (part.starts_with(' ')) part.remove_prefix(1);
        while (part.ends_with(' ')) part.remove_suffix(1);
        parts.push_back(part);
        start = end + 1;
    }
    return parts;
}

template <class Number>
bool read_all_of(std::string_view text, Number& number) {
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc() && end == text.data() + text.size();
}

}  // namespace

double read_number(std::string_view text) {
    double number = 0;
    if (!read_all_of(text, number) || !std::isfinite(number)) refuse_value(text, "a number such as 0.25");
    return number;
}

double read_length(std::string_view text) {
    constexpr double longest = 1e9;
    const double metres = read_number(text);
    if (metres < 0 || metres > longest) refuse_value(text, "a length from 0 to 1e9 metres");
    return metres;
}

double read_reach(std::string_view text) {
    double metres = 0;
    if (!read_all_of(text, metres) || !(metres >= 0)) refuse_value(text, "a distance of 0 or more");
    return metres;
}

Vec3 read_vector(std::string_view text) {
    const std::vector<std::string_view> parts = parts_of(text, ',');
    if (parts.size() != 3) refuse_value(text, "three numbers, as X,Y,Z");
    return {read_number(parts[0]), read_number(parts[1]), read_number(parts[2])};
}

std::uint32_t read_whole_number(std::string_view text, std::uint32_t least) {
    std::uint32_t number = 0;
    if (!read_all_of(text, number) || number < least) {
        refuse_value(text, "a whole number of " + std::to_string(least) + " or more");
    }
    return number;
}

std::vector<std::string> read_list(std::string_view text) {
    std::vector<std::string> names;
    for (const std::string_view part : parts_of(text, ',')) {
        if (part.empty()) refuse_value(text, "names between commas");
        names.emplace_back(part);
    }
    return names;
}

std::string read_text(std::string_view text) {
    if (text.empty()) throw Error("the value is empty");
    return std::string(text);
}

std::size_t read_choice_index(std::string_view text, std::string_view choices) {
    std::string word(text);
    for (char& letter : word) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    const std::vector<std::string_view> names = parts_of(choices, '|');
    const auto found = std::find(names.begin(), names.end(), word);
    if (found == names.end()) refuse_value(text, choices);
    return static_cast<std::size_t>(found - names.begin());
}

Argument switch_option(const char* name, const char* help, bool& value) {
    return {name, "", help, [&value](const std::string&) { value = true; }};
}

Argument list_option(const char* name, const char* help, std::vector<std::string>& names) {
    const auto add = [&names](const std::string& text) {
        for (std::string& part : read_list(text)) names.push_back(std::move(part));
    };
    return {name, "A,B", help, add, Times::any};
}

}  // namespace plumb::app
