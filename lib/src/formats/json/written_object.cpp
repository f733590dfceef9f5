#include "formats/json/written_object.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "formats/json/typed.hpp"

namespace plumb {
namespace {

constexpr std::string_view json_blanks = " \t\n";

/// The next character from `at` on that is no blank and in no comment.
std::size_t next_json_mark(std::string_view text, std::size_t at) {
    while ((at = std::min(text.find_first_not_of(json_blanks, at), text.size())) < text.size()) {
        const std::string_view opener = text.substr(at, 2);
        if (opener != "//" && opener != "/*") break;
        const std::string_view closer = opener == "//" ? "\n" : "*/";
        at = std::min(text.find(closer, at + 2), text.size() - closer.size()) + closer.size();
    }
    return at;
}

/// The start of the key before a value, or the value's own if it is in a list.
std::size_t start_of_json_entry(std::string_view text, std::size_t value) {
    const std::size_t colon = text.find_last_not_of(json_blanks, value - 1);
    if (text[colon] != ':') return value;
    std::size_t quote = text.find_last_not_of(json_blanks, colon - 1);
    if (text[quote] != '"') return value;
    do quote = text.rfind('"', quote - 1);
    while (quote != std::string_view::npos && quote > 0 && text[quote - 1] == '\\');
    return std::min(quote, value);
}

}  // namespace

WrittenObject::WrittenObject(SavedText& file, const Source& source, std::vector<Splice>& splices)
    : file_(file),
      splices_(splices),
      start_(file.offset_of({source.line, source.column})),
      text_(file.plain().substr(start_, file.offset_of({source.end_line, source.end_column}) - start_)),
      object_(document_.read(text_)) {}

Splice WrittenObject::span_of(JsonValue value) const {
    const std::size_t start = offset_in(text_, value.start_position());
    return {start_ + start, offset_in(text_, value.end_position()) - start};
}

void WrittenObject::add_to(JsonValue number, double by, double precision) {
    if (std::abs(by) <= precision) return;
    if (!number) throw Error("the number to change is not written");
    Splice splice = span_of(number);
    splice.text = written_number(value_as<double>(number) + by, precision);
    if (number.text().ends_with(".0") && splice.text.find('.') == std::string::npos) splice.text += ".0";
    if (number.is_string()) splice.text = '"' + splice.text + '"';
    splices_.push_back(std::move(splice));
}

void WrittenObject::add_to(JsonValue list, std::initializer_list<double> by, double precision) {
    if (!list.is_array() || list.size() != by.size()) throw Error("the place to change is not written");
    std::size_t index = 0;
    for (const double part : by) add_to(list.at(index++), part, precision);
}

void WrittenObject::move_wall(const Change& change, const Vec2& by) {
    if (change.action != Change::Action::move_end) add_to(object_["start"], {by.x, by.y}, change.precision);
    if (change.action != Change::Action::move_start) add_to(object_["end"], {by.x, by.y}, change.precision);
}

void WrittenObject::add_member(JsonValue previous, std::string_view key, const std::string& value) {
    const std::string_view text = file_.plain();
    const Splice before = span_of(previous);
    const std::size_t entry = start_of_json_entry(text, before.start);
    const std::size_t mark = text.find_last_not_of(" \t", entry - 1);
    const std::string_view blank = text[before.start - 1] == ' ' ? " " : "";
    const std::string lead =
        text[mark] == '\n' ? std::string(file_.line_end()).append(text.substr(mark + 1, entry - mark - 1))
                           : std::string(blank);
    splices_.push_back(
        {before.start + before.length, 0, fmt::format(R"(,{}"{}":{}{})", lead, key, blank, value)});
}

void remove_json_entries(std::string_view text, std::vector<Splice> entries, std::vector<Splice>& splices) {
    std::sort(entries.begin(), entries.end(),
              [](const Splice& a, const Splice& b) { return a.start < b.start; });
    std::size_t run_start = 0;  // Of the entries that go and follow one another.
    std::size_t next_entry = 0;
    for (const Splice& entry : entries) {
        const std::size_t start = start_of_json_entry(text, entry.start);
        std::size_t end = entry.start + entry.length;
        if (start != next_entry) run_start = start;
        const std::size_t after = next_json_mark(text, end);
        if (after < text.size() && text[after] == ',') {
            next_entry = next_json_mark(text, after + 1);
            end = after + 1;
            if (const std::size_t more = text.find_first_not_of(" \t", end); more == next_entry) end = more;
        } else if (const std::size_t comma = text.find_last_not_of(json_blanks, run_start - 1);
                   text[comma] == ',') {
            // The last of its list, so the one that is last now loses its comma.
            const bool is_one_line =
                text.substr(comma, run_start - comma).find('\n') == std::string_view::npos;
            splices.push_back({comma, is_one_line ? run_start - comma : 1});
        }
        splices.push_back(with_its_lines(text, {start, end - start}));
    }
}

}  // namespace plumb
