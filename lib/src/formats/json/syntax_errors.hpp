#pragma once

#include <string>
#include <string_view>

#include "formats/json/document.hpp"
#include "formats/json/scanner.hpp"

/// Why JSON is broken, in words that say how to mend it.
namespace plumb {

/// For a word that is neither a JSON number nor a literal.
std::string why_not_a_json_word(std::string_view word);

/// For the scanner's token, which may not stand where it does. `awaits_value` is whether a key has been read
/// and its value has not.
std::string why_unexpected(const JsonScanner& scanner, const JsonTape& tape, bool awaits_value);

/// For a string with a bad escape or a control character, from the parser's own message.
std::string why_not_a_json_string(std::string_view parser_message);

}  // namespace plumb
