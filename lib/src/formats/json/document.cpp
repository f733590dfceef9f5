#include "formats/json/document.hpp"

#include <fmt/core.h>

#include <cstring>
#include <iterator>
#include <limits>
#include <nlohmann/json.hpp>

#include "base/limits.hpp"
#include "formats/json/syntax_errors.hpp"
#include "formats/text/tokens.hpp"
#include "scene/names.hpp"

namespace plumb {
namespace {

/// Whether `word`, if it is a number at all, is spelt as JSON requires: not +1, .5, 01 or 1.
bool has_json_spelling(std::string_view word) {
    if (word.starts_with('-')) word.remove_prefix(1);
    if (word.empty() || !is_digit(word[0])) return false;
    if (word.size() > 1 && word[0] == '0' && is_digit(word[1])) return false;
    std::size_t point = 1;
    while (point < word.size() && is_digit(word[point])) ++point;
    return point == word.size() || word[point] != '.' ||
           (point + 1 < word.size() && is_digit(word[point + 1]));
}

/// The input iterator that nlohmann reads. It hands over one token at a time, so at each SAX event the
/// scanner stands on the token that caused it, and knows its place.
///
/// nlohmann copies each character twice and reads numbers through the C locale. So a value that the scanner
/// has read in full is handed over as "", and `TapeBuilder` takes the real one from the scanner.
class TokenFeed {
public:
    // NOLINTBEGIN(readability-identifier-naming)
    using iterator_category = std::input_iterator_tag;
    using value_type = char;
    using difference_type = std::ptrdiff_t;
    using pointer = const char*;
    using reference = char;
    // NOLINTEND(readability-identifier-naming)

    explicit TokenFeed(JsonScanner* scanner = nullptr) : scanner_(scanner) {}

    char operator*() const { return *at_; }
    TokenFeed& operator++() {
        ++at_;
        return *this;
    }
    /// Only ever compared with the end. That is when the parser wants more, so the scanner moves on here.
    bool operator!=(const TokenFeed& /*end*/) const { return at_ != end_ || next_token(); }
    bool operator==(const TokenFeed& end) const { return !(*this != end); }

private:
    bool next_token() const {
        scanner_->advance();
        const JsonToken& token = scanner_->token();
        const bool lifted = token.kind >= JsonToken::Kind::plain_string;
        const std::string_view text = lifted ? std::string_view("\"\"") : token.text;
        at_ = text.data();
        end_ = at_ + text.size();
        return at_ != end_;
    }

    JsonScanner* scanner_;
    mutable const char* at_ = nullptr;
    mutable const char* end_ = nullptr;
};

/// The SAX handler.
class TapeBuilder {
public:
    TapeBuilder(const JsonScanner& scanner, JsonTape& tape, const JsonConsumer& consumer)
        : scanner_(scanner), token_(scanner.token()), tape_(tape), consumer_(consumer) {}

    bool start_object(std::size_t /*size*/) { return open(JsonType::object); }
    bool start_array(std::size_t /*size*/) { return open(JsonType::array); }
    bool end_object() { return close(); }
    bool end_array() { return close(); }

    bool key(const std::string& unescaped) {
        if (token_.kind > JsonToken::Kind::plain_string) fail_at_token();
        key_size_ = append_text(string_text(unescaped));
        awaits_value_ = true;
        return true;
    }

    bool string(const std::string& unescaped) {
        if (token_.kind == JsonToken::Kind::number_list) return add_number_list();
        if (token_.kind != JsonToken::Kind::word)
            return add_scalar(JsonType::string, string_text(unescaped), 0);
        if (double number = 0; parse_plain_number(token_.text, number))
            return add_scalar(JsonType::number, token_.text, number);
        return add_word(token_.text);
    }

    bool parse_error(std::size_t /*offset*/, const std::string& /*token*/, const std::exception& error) {
        if (std::strstr(error.what(), "- invalid string: ") == nullptr) fail_at_token();
        scanner_.fail(token_.start, why_not_a_json_string(error.what()));
    }

    // The feed hands over none of these.
    bool null() { fail_at_token(); }
    bool boolean(bool /*value*/) { fail_at_token(); }
    bool number_integer(std::int64_t /*value*/) { fail_at_token(); }
    bool number_unsigned(std::uint64_t /*value*/) { fail_at_token(); }
    bool number_float(double /*value*/, const std::string& /*text*/) { fail_at_token(); }
    bool binary(const nlohmann::json::binary_t& /*value*/) { fail_at_token(); }

private:
    [[noreturn]] void fail_at_token() const {
        const std::string_view text = token_.text;
        const bool stray = token_.kind == JsonToken::Kind::word && !tape_.open.empty() &&
                           !parse_number(text) && text != "true" && text != "false" && text != "null";
        scanner_.fail(token_.start,
                      stray ? why_not_a_json_word(text) : why_unexpected(scanner_, tape_, awaits_value_));
    }

    [[nodiscard]] std::string_view string_text(const std::string& unescaped) const {
        return token_.kind == JsonToken::Kind::plain_string ? token_.text : unescaped;
    }

    std::uint32_t append_text(std::string_view text) {
        const std::size_t size = tape_.text_size + text.size();
        if (size > tape_.text.size()) {
            if (size > std::numeric_limits<std::uint32_t>::max()) {
                scanner_.fail(token_.start, "the text of one value is past the limit of 4 GiB");
            }
            tape_.text.resize(size + size / 2);
        }
        text.copy(tape_.text.data() + tape_.text_size, text.size());
        tape_.text_size = size;
        return static_cast<std::uint32_t>(text.size());
    }

    std::uint32_t add_node(JsonType type, TextPosition start) {
        JsonNode& node = tape_.nodes.emplace_back();
        node.type = type;
        node.key_start = static_cast<std::uint32_t>(tape_.text_size) - key_size_;
        node.key_size = std::exchange(key_size_, 0);
        node.start = start;
        awaits_value_ = false;
        return static_cast<std::uint32_t>(tape_.nodes.size() - 1);
    }

    bool add_scalar(JsonType type, std::string_view text, double number) {
        return add_scalar(type, text, number, token_.start, token_.end);
    }

    bool add_scalar(JsonType type, std::string_view text, double number, TextPosition start,
                    TextPosition end) {
        const std::uint32_t index = add_node(type, start);
        tape_.nodes[index].number = number;
        tape_.nodes[index].size = append_text(text);
        return finish(index, end);
    }

    bool add_number_list() {
        const auto position_of = [&](const char* byte) {
            return TextPosition{token_.start.line,
                                token_.start.column + static_cast<std::uint32_t>(byte - token_.text.data())};
        };
        open(JsonType::array);
        for (const auto& [text, value] : scanner_.numbers()) {
            add_scalar(JsonType::number, text, value, position_of(text.data()),
                       position_of(text.data() + text.size()));
        }
        return close();
    }

    bool add_word(std::string_view word) {
        if (has_json_spelling(word)) {
            if (const std::optional<double> number = parse_any_number(word)) {
                return add_scalar(JsonType::number, word, *number);
            }
        }
        if (word == "true" || word == "false")
            return add_scalar(JsonType::boolean, {}, word == "true" ? 1 : 0);
        if (word == "null") return add_scalar(JsonType::null, {}, 0);
        scanner_.fail(token_.start, why_not_a_json_word(word));
    }

    bool open(JsonType type) {
        if (tape_.open.size() == limits::json_nesting) {
            scanner_.fail(token_.start, fmt::format("the JSON is nested deeper than the limit of {} levels",
                                                    limits::json_nesting));
        }
        tape_.open.push_back({add_node(type, token_.start), 0});
        return true;
    }

    bool close() {
        const std::uint32_t index = tape_.open.back().node;
        tape_.open.pop_back();
        tape_.nodes[index].span = static_cast<std::uint32_t>(tape_.nodes.size()) - index;
        return finish(index, token_.end);
    }

    bool finish(std::uint32_t index, TextPosition end) {
        JsonNode& node = tape_.nodes[index];
        node.end = end;
        if (tape_.open.empty()) return true;
        if (consumer_ && consumer_(JsonPath(tape_, index), JsonValue(&node, tape_.text.data()))) {
            tape_.text_size = node.key_start;
            tape_.nodes.resize(index);
        } else {
            ++tape_.nodes[tape_.open.back().node].size;
        }
        ++tape_.open.back().members;
        return true;
    }

    const JsonScanner& scanner_;
    const JsonToken& token_;
    JsonTape& tape_;
    const JsonConsumer& consumer_;
    std::uint32_t key_size_ = 0;
    bool awaits_value_ = false;
};

}  // namespace

std::string JsonPath::pointer(std::size_t steps) const {
    std::string text;
    for (std::size_t step = 0; step < steps; ++step) {
        text += pointer_step(in_array(step) ? std::to_string(index(step)) : key(step));
    }
    return text;
}

JsonValue JsonDocument::read(TextInput& input, const JsonConsumer& consumer) {
    scanner_.reset({}, &input, input.name());
    return parse(consumer);
}

JsonValue JsonDocument::read(std::string_view text, const std::string& name, const JsonConsumer& consumer) {
    scanner_.reset(text, nullptr, name);
    return parse(consumer);
}

JsonValue JsonDocument::parse(const JsonConsumer& consumer) {
    tape_.nodes.clear();
    tape_.open.clear();
    tape_.text_size = 0;
    TapeBuilder builder(scanner_, tape_, consumer);
    nlohmann::json::sax_parse(TokenFeed(&scanner_), TokenFeed(), &builder);
    return {tape_.nodes.data(), tape_.text.data()};
}

}  // namespace plumb
