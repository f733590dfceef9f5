#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/limits.hpp"
#include "base/output.hpp"
#include "formats/godot/text_file.hpp"
#include "formats/text/tokens.hpp"

namespace plumb {
namespace {

constexpr bool starts_a_godot_name(char letter) {
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') || letter == '_';
}

bool is_godot_constant(std::string_view word) {
    constexpr std::array<std::string_view, 8> constants{"true", "false", "null",    "nil",
                                                        "inf",  "-inf",  "inf_neg", "nan"};
    return std::find(constants.begin(), constants.end(), word) != constants.end();
}

/// How many numbers a constructor takes, for those that place or size a thing; else 0.
std::size_t godot_arity(std::string_view type) {
    constexpr std::array<std::pair<std::string_view, std::size_t>, 6> arities{
        {{"Vector2", 2}, {"Vector3", 3}, {"Quaternion", 4}, {"AABB", 6}, {"Basis", 9}, {"Transform3D", 12}}};
    for (const auto& [name, count] : arities) {
        if (name == type) return count;
    }
    return 0;
}

}  // namespace

void GodotText::fail_at(const char* at, const std::string& cause) const {
    const std::string_view before(contents.data(), static_cast<std::size_t>(at - contents.data()));
    const std::string_view line = before.substr(before.rfind('\n') + 1);
    throw Error(path, std::count(before.begin(), before.end(), '\n') + 1, count_characters(line) + 1, cause);
}

char GodotScanner::peek() {
    while (at_ != end_) {
        if (*at_ > ' ' && is_ascii(*at_) && *at_ != ';') return *at_;
        if (*at_ == ';') {
            at_ = std::find(at_, end_, '\n');
            continue;
        }
        const std::size_t blank = *at_ == '\n' ? 1 : blank_length({at_, end_});
        if (blank == 0) return *at_;
        at_ += blank;
    }
    return 0;
}

bool GodotScanner::take(char mark) {
    if (peek() != mark) return false;
    ++at_;
    return true;
}

void GodotScanner::require(char mark) {
    if (!take(mark)) expected(in_quotes({&mark, 1}));
}

void GodotScanner::expected(std::string_view what) {
    if (is_at_end()) source_.fail_at(at_, fmt::format("the file ends where {} should be", what));
    std::string_view rest(at_, std::find(at_, end_, '\n'));
    for (const std::string_view marker : {"<<<<<<<", "=======", ">>>>>>>"}) {
        if (rest.starts_with(marker)) source_.fail_at(at_, "this marks a merge conflict: resolve it first");
    }
    constexpr std::size_t most_shown = 24;
    std::size_t shown = 0;
    while (shown < std::min(rest.size(), most_shown)) shown += first_character(rest.substr(shown)).bytes;
    source_.fail_at(at_, fmt::format("expected {}, not {}", what, in_quotes(rest.substr(0, shown))));
}

std::string_view GodotScanner::word() {
    peek();
    const char* const first = at_;
    while (at_ != end_ &&
           (is_digit(*at_) || *at_ == '.' || *at_ == '-' || *at_ == '+' || starts_a_godot_name(*at_)))
        ++at_;
    return {first, at_};
}

std::string_view GodotScanner::key() {
    const bool is_quoted = peek() == '"';
    const char* const first = at_;
    if (is_quoted) skip_string();
    while (!is_quoted && at_ != end_ && *at_ != '=' && *at_ != '\n') ++at_;
    const std::string_view name = without_blanks({first, at_});
    if (name.empty() || (!is_quoted && at_ != end_ && *at_ == '\n') || !take('=')) {
        at_ = first;
        expected("a [heading] or a line of the form name = value");
    }
    return is_quoted ? name.substr(1, name.size() - 2) : name;
}

GodotValue GodotScanner::value(unsigned depth) {
    const char mark = peek();
    const char* const first = at_;
    if (depth > limits::json_nesting)
        source_.fail_at(at_, fmt::format("values are nested more than {} deep", limits::json_nesting));
    if (take('[') || take('{')) {
        skip_entries(mark == '[' ? ']' : '}', depth);
    } else if (mark == '"' || take('&') || take('^') || take('@')) {
        skip_string();
    } else if (take('#')) {
        word();
    } else {
        skip_named(depth);
    }
    return {source_, {first, at_}};
}

void GodotScanner::skip_string() {
    if (at_ == end_ || *at_ != '"') expected("a string");
    const char* const first = at_++;
    for (; at_ != end_ && *at_ != '"'; ++at_) {
        if (*at_ == '\\' && at_ + 1 != end_) ++at_;
    }
    if (at_ == end_) source_.fail_at(first, "this string is never closed");
    ++at_;
}

void GodotScanner::skip_named(unsigned depth) {
    const std::string_view name = word();
    if (name.empty()) expected("a value");
    if (!starts_a_godot_name(name[0])) {
        if (parse_number(name) || is_godot_constant(name)) return;
        source_.fail_at(name.data(), why_not_a_number(name));
    }
    if (is_godot_constant(name)) return;
    if (name == "Array" || name == "Dictionary") skip_classes(depth);
    if (!take('(')) {
        at_ = name.data();
        expected("a value");
    }
    // `Object(InputEventKey, "echo": false)` has a class and then pairs.
    if (name == "Object") {
        word();
        while (take(',') && peek() != ')') {
            value(depth + 1);
            require(':');
            value(depth + 1);
        }
        return require(')');
    }
    const std::size_t count = skip_entries(')', depth);
    if (references != nullptr && (name == "ExtResource" || name == "SubResource"))
        references->emplace_back(source_, std::string_view(name.data(), at_));
    if (const std::size_t wanted = godot_arity(name); wanted != 0 && count != wanted)
        source_.fail_at(name.data(), fmt::format("{} takes {} numbers, not {}", name, wanted, count));
}

bool GodotScanner::skip_classes(unsigned depth) {
    if (!take('[')) return false;
    do {
        word();
        if (take('(')) skip_entries(')', depth);
    } while (take(','));
    require(']');
    return true;
}

std::size_t GodotScanner::skip_entries(char close, unsigned depth) {
    std::size_t count = 0;
    while (!take(close)) {
        value(depth + 1);
        if (close == '}') {
            require(':');
            value(depth + 1);
        }
        ++count;
        if (!take(',') && peek() != close) expected(fmt::format(R"("," or "{}")", close));
    }
    return count;
}

}  // namespace plumb
