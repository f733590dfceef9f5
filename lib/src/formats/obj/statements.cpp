#include "formats/obj/statements.hpp"

#include <algorithm>
#include <array>
#include <plumb/runtime.hpp>
#include <utility>

#include "base/words.hpp"
#include "formats/text/tokens.hpp"

namespace plumb {
namespace {

/// A name may hold a # ("Box #2"), so there a comment needs a blank on both sides of it.
std::string_view without_obj_comment(std::string_view text, ObjKeyword keyword) {
    const bool is_name =
        keyword == ObjKeyword::object || keyword == ObjKeyword::group || keyword == ObjKeyword::material;
    const auto blank_at = [&](std::size_t at) {
        return at >= text.size() || blank_length(text.substr(at)) > 0;
    };
    std::size_t mark = text.find('#');
    const auto starts_a_comment = [&] {
        return is_name ? blank_at(mark - 1) && blank_at(mark + 1) : !is_within_a_number(text, mark);
    };
    while (mark != std::string_view::npos && !starts_a_comment()) mark = text.find('#', mark + 1);
    return without_blanks(text.substr(0, mark));
}

}  // namespace

ObjKeyword obj_keyword(std::string_view word) {
    static constexpr std::array<std::pair<std::string_view, ObjKeyword>, 7> meaningful{{
        {"v", ObjKeyword::vertex},
        {"f", ObjKeyword::face},
        {"o", ObjKeyword::object},
        {"g", ObjKeyword::group},
        {"fo", ObjKeyword::face},
        {"surf", ObjKeyword::surface},
        {"usemtl", ObjKeyword::material},
    }};
    static constexpr std::array<std::string_view, 7> ignored{"vt", "vn", "vp", "s", "l", "p", "mtllib"};
    for (const auto& [name, keyword] : meaningful) {
        if (same_word(word, name)) return keyword;
    }
    const auto is_it = [&](std::string_view name) { return same_word(word, name); };
    return std::any_of(ignored.begin(), ignored.end(), is_it) ? ObjKeyword::ignored : ObjKeyword::unknown;
}

std::optional<Line> ObjStatements::next_line() {
    std::optional<Line> line = held_ ? std::exchange(held_, std::nullopt) : lines_.next();
    if (line && line->too_long) throw Error(name_, line->number, 0, line_limit_message());
    // Some programs end their text with a zero byte. Anywhere else it is damage.
    if (line && line->text.size() == 1 && line->text[0] == '\0') line->text = {};
    if (line && line->text.find('\0') != std::string_view::npos) {
        throw Error(name_, line->number, 0, "this line holds a zero byte: the file is binary or damaged");
    }
    return line;
}

void ObjStatements::split(std::string_view text) {
    text_ = text;
    first_word_ = take_word(text);
    keyword_ = obj_keyword(first_word_);
    arguments_ = without_obj_comment(text, keyword_);
}

bool ObjStatements::advance() {
    while (const std::optional<Line> line = next_line()) {
        line_ = static_cast<std::uint32_t>(line->number);
        joints_.clear();
        split(line->text);
        is_in_header_ = is_in_header_ && keyword_ != ObjKeyword::vertex;
        if (is_in_header_ && !unit_ && first_word_.starts_with('#')) {
            constexpr std::size_t longest_remark = 200;
            if (const auto unit = unit_stated_in(line->text.substr(0, longest_remark)))
                unit_ = {*unit, line_};
        }
        if (first_word_.empty() || first_word_.starts_with('#') || first_word_.starts_with("//")) continue;
        if (arguments_.ends_with('\\')) join_continued_lines();
        return true;
    }
    return false;
}

void ObjStatements::join_continued_lines() {
    joined_.assign(text_.data(), arguments_.data() + arguments_.size());
    while (joined_.ends_with('\\')) {
        joined_.back() = ' ';
        const std::optional<Line> line = next_line();
        if (!line) break;
        // A backslash may just end a Windows path, and must not swallow the statement under it.
        if (std::string_view rest = line->text; obj_keyword(take_word(rest)) != ObjKeyword::unknown) {
            held_ = line;
            break;
        }
        joints_.push_back(joined_.size());
        const std::string_view more = without_obj_comment(line->text, keyword_);
        joined_.append(line->text.data(), more.data() + more.size());
    }
    split(joined_);
}

TextPosition ObjStatements::position_of(std::string_view part) const {
    const auto offset = static_cast<std::size_t>(part.data() - text_.data());
    const auto later = std::upper_bound(joints_.begin(), joints_.end(), offset);
    const std::string_view own_line = text_.substr(later == joints_.begin() ? 0 : *(later - 1));
    return {line_ + static_cast<std::uint32_t>(later - joints_.begin()),
            static_cast<std::uint32_t>(column_of(part, own_line))};
}

void ObjStatements::fail(std::string_view part, const std::string& cause) const {
    const TextPosition position = position_of(part);
    throw Error(name_, position.line, position.column, cause);
}

}  // namespace plumb
