#include "formats/json/syntax_errors.hpp"

#include <fmt/core.h>

#include "base/output.hpp"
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

}  // namespace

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

std::string why_unexpected(const JsonScanner& scanner, const JsonTape& tape, bool awaits_value) {
    const JsonToken& token = scanner.token();
    const bool ended = token.kind == JsonToken::Kind::end;
    if (tape.open.empty() && !tape.nodes.empty()) return "there is more text after the end of the JSON";
    if (tape.open.empty())
        return ended ? "there is no JSON here" : "JSON cannot start with " + in_quotes(token.text);

    const JsonNode& open = tape.nodes[tape.open.back().node];
    const bool in_array = open.type == JsonType::array;
    if (ended) {
        return fmt::format("the text ends inside the {} opened at {}:{}: is it cut short?",
                           in_array ? "list" : "object", open.start.line, open.start.column);
    }
    const bool splits_a_number = token.kind == JsonToken::Kind::word && is_digit(token.text[0]) &&
                                 scanner.previous() == ',' && tape.nodes.back().type == JsonType::number;
    return fmt::format("expected {}, but found {}{}",
                       what_json_expects(scanner.previous(), in_array, awaits_value),
                       token.kind == JsonToken::Kind::escaped_string ? "a string" : in_quotes(token.text),
                       splits_a_number ? ": write numbers with a decimal point, not a comma" : "");
}

std::string why_not_a_json_string(std::string_view parser_message) {
    const auto says = [&](std::string_view words) {
        return parser_message.find(words) != std::string_view::npos;
    };
    if (says("invalid string: control"))
        return "this string holds a tab or another control character: escape it";
    if (says("invalid string: surrogate")) return "this string holds half of a \\u surrogate pair";
    return R"(this string holds a backslash that starts no escape: write \\, or / in a path)";
}

}  // namespace plumb
