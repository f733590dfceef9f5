#include "formats/json/syntax_errors.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "base/output.hpp"
#include "base/words.hpp"
#include "formats/text/tokens.hpp"

namespace plumb {
namespace {

std::string what_json_expects(char previous, bool in_array, bool awaits_value) {
    if (awaits_value) return previous == ':' ? "a value" : "a colon after the key";
    if (previous == ',' || previous == '[' || previous == '{') {
        return in_array ? "a value" : "a key in double quotes";
    }
    return in_array ? "a comma or ]" : "a comma or }";
}

std::string why_not_a_json_word(std::string_view word) {
    const char32_t first = first_character(word).code;
    if (first == '\'' || (first >= U'\u2018' && first <= U'\u201f')) {
        return fmt::format("JSON needs straight double quotes, not {}",
                           word.substr(0, first_character(word).bytes));
    }
    if (word.starts_with("<<<<<<<") || word.starts_with("=======") || word.starts_with(">>>>>>>")) {
        return "this is the mark of a merge conflict: resolve it first";
    }
    if (is_control(first)) {
        return fmt::format("the control character U+{:04X} has no place in JSON",
                           static_cast<unsigned>(first));
    }
    if (parse_number(word))
        return in_quotes(word) + " is not how JSON writes a number, such as 0.5, -2 or 1e3";
    if (is_digit(word[0]) || word[0] == '-' || word == "NaN" || word == "Infinity")
        return why_not_a_number(word);
    return in_quotes(word) +
           " is not JSON: keys and text need double quotes, and true, false and null lower case";
}

/// `written` runs from the opening quote to the byte at which the parser gave up.
std::string why_not_a_json_string(std::string written, bool is_cut_short) {
    if (is_cut_short) return "the text ends inside this string: is it cut short?";
    if (written.back() == '\n') return "this string is not closed on its line";
    if (static_cast<unsigned char>(written.back()) < ' ')
        return "this string holds a tab or another control character: escape it";
    // Surrogates are to blame if the string is sound without them.
    for (std::size_t at = 0; (at = written.find("\\u", at)) != std::string::npos; at += 2) {
        if (lower_case(written[at + 2]) == 'd') written[at + 2] = '0';
    }
    while (!is_ascii(written.back())) written.pop_back();
    if (nlohmann::json::accept(written) || nlohmann::json::accept(written + '"'))
        return "this string holds half of a \\u surrogate pair";
    return R"(this string holds a backslash that starts no escape: write \\, or / in a path)";
}

std::string why_unexpected(const JsonFeed& feed, const JsonTape& tape, bool awaits_value) {
    using Token = JsonFeed::Token;
    const bool ended = feed.token() == Token::end;
    std::string_view text = feed.text();
    if (feed.token() == Token::string) text = text.substr(1, text.size() - 2);
    const std::string found =
        in_quotes(feed.token() == Token::punctuation ? std::string(1, feed.mark()) : text);
    if (tape.open.empty()) return ended ? "there is no JSON here" : "JSON cannot start with " + found;

    const JsonNode& open = tape.nodes[tape.open.back().node];
    const bool in_array = open.type == JsonType::array;
    if (ended) {
        return fmt::format("the text ends inside the {} opened at {}:{}: is it cut short?",
                           in_array ? "list" : "object", open.start.line, open.start.column);
    }
    const bool splits_a_number = feed.token() == Token::word && is_digit(text[0]) && feed.previous() == ',' &&
                                 tape.nodes.back().type == JsonType::number;
    const bool has_escapes = feed.token() == Token::string && text.find('\\') != std::string_view::npos;
    return fmt::format("expected {}, but found {}{}",
                       what_json_expects(feed.previous(), in_array, awaits_value),
                       has_escapes ? "a string" : found,
                       splits_a_number ? ": write numbers with a decimal point, not a comma" : "");
}

}  // namespace

std::string why_json_is_broken(const JsonFeed& feed, const JsonTape& tape, bool awaits_value) {
    using Token = JsonFeed::Token;
    if (feed.token() == Token::open_comment) return "this comment is never closed";
    const std::string_view text = feed.text();
    const bool is_word = feed.token() == Token::word;
    const bool is_sound = (!is_word && feed.token() != Token::string) || nlohmann::json::accept(text);
    // The parser takes the 0 of 05 for a whole value.
    const bool is_first = feed.previous() == 0;
    if (tape.open.empty() && !is_first) return "there is more text after the end of the JSON";
    if (is_sound) return why_unexpected(feed, tape, awaits_value);
    if (!is_word) return why_not_a_json_string(std::string(text), feed.is_cut_short());
    // Such as the 05 of "width": 1,05.
    const bool is_for_a_key = !tape.open.empty() &&
                              tape.nodes[tape.open.back().node].type == JsonType::object &&
                              feed.previous() != ':';
    return is_for_a_key && parse_number(text) ? why_unexpected(feed, tape, awaits_value)
                                              : why_not_a_json_word(text);
}

}  // namespace plumb
