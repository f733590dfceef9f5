#include "formats/json/scanner.hpp"

#include <array>
#include <plumb/runtime.hpp>

#include "formats/text/tokens.hpp"

namespace plumb {
namespace {

/// A set of bytes that a loop runs over. None holds the 0 that ends the buffer.
template <class Test>
constexpr std::array<bool, 256> byte_set(const Test& test) {
    std::array<bool, 256> set{};
    for (std::size_t byte = 1; byte < set.size(); ++byte) set[byte] = test(static_cast<char>(byte));
    return set;
}

constexpr auto plain_string_bytes =
    byte_set([](char byte) { return is_ascii(byte) && byte >= ' ' && byte != '"' && byte != '\\'; });
constexpr auto word_bytes = byte_set([](char byte) {
    return is_ascii(byte) && byte > ' ' && std::string_view("{}[],:\"/").find(byte) == std::string_view::npos;
});

std::size_t run_length(const char* from, const std::array<bool, 256>& set) {
    std::size_t length = 0;
    while (set[static_cast<unsigned char>(from[length])]) ++length;
    return length;
}

}  // namespace

void JsonScanner::reset(std::string_view text, TextInput* input, const std::string& name) {
    input_ = input;
    name_ = name;
    buffer_ = text;
    at_ = 0;
    line_ = 1;
    line_start_ = 0;
    token_ = {};
}

void JsonScanner::fail(TextPosition where, const std::string& cause) const {
    throw Error(name_, where.line, where.column, cause);
}

bool JsonScanner::read_more() {
    if (input_ == nullptr) return false;
    buffer_.erase(0, at_);
    line_start_ -= static_cast<std::int64_t>(at_);
    at_ = 0;
    return input_->read(buffer_);
}

char JsonScanner::peek(std::size_t ahead) {
    while (at_ + ahead >= buffer_.size()) {
        if (!read_more()) return 0;
    }
    return buffer_[at_ + ahead];
}

inline TextPosition JsonScanner::position() const {
    return {line_, static_cast<std::uint32_t>(static_cast<std::int64_t>(at_) - line_start_ + 1)};
}

void JsonScanner::step() {
    const char byte = buffer_[at_++];
    if (is_utf8_continuation(byte)) ++line_start_;
    if (byte != '\n') return;
    ++line_;
    line_start_ = static_cast<std::int64_t>(at_);
}

inline void JsonScanner::skip_space() {
    while (true) {
        const char* byte = buffer_.c_str() + at_;
        while (*byte == ' ') ++byte;
        at_ = static_cast<std::size_t>(byte - buffer_.c_str());
        const bool starts_token = *byte > ' ' && is_ascii(*byte) && *byte != '/';
        if (starts_token || !skip_unusual_space()) return;
    }
}

bool JsonScanner::skip_unusual_space() {
    if (at_ == buffer_.size()) return read_more();
    const char byte = buffer_[at_];
    if (byte == '/' && (peek(1) == '/' || peek(1) == '*')) {
        skip_comment();
        return true;
    }
    const bool final_zero = byte == '\0' && peek(1) == '\0' && at_ + 1 == buffer_.size();
    const std::size_t length =
        byte == '\n' || final_zero ? 1 : blank_length(std::string_view(buffer_).substr(at_));
    for (std::size_t i = 0; i < length; ++i) step();
    return length > 0;
}

void JsonScanner::skip_comment() {
    const TextPosition start = position();
    const bool to_line_end = peek(1) == '/';
    at_ += 2;
    for (; at_ < buffer_.size() || read_more(); step()) {
        if (to_line_end && buffer_[at_] == '\n') return;
        if (!to_line_end && buffer_[at_] == '*' && peek(1) == '/') {
            at_ += 2;
            return;
        }
    }
    if (!to_line_end) fail(start, "this comment is never closed");
}

inline void JsonScanner::take(JsonToken::Kind kind, std::size_t length) {
    token_.kind = kind;
    token_.text = {buffer_.c_str() + at_, length};
    at_ += length;
    token_.end = position();
}

inline void JsonScanner::scan_punctuation() {
    take(JsonToken::Kind::punctuation, 1);
    if (token_.text[0] != ',' || (previous_ != '"' && previous_ != ']' && previous_ != '}')) return;
    skip_space();
    token_.text = ",";
    if (buffer_[at_] != ']' && buffer_[at_] != '}') return;
    token_.start = position();
    take(JsonToken::Kind::punctuation, 1);
}

inline bool JsonScanner::scan_number_list() {
    const char* const first = buffer_.c_str() + at_;
    const char* byte = first;
    number_count_ = 0;
    for (ListedNumber& number : numbers_) {
        byte += byte[1] == ' ' ? 2 : 1;
        const char* const end = read_plain_number(byte, buffer_.c_str() + buffer_.size(), number.value);
        if (end == nullptr) return false;
        number.text = {byte, end};
        ++number_count_;
        byte = end;
        if (*byte != ',') break;
    }
    if (*byte != ']') return false;
    take(JsonToken::Kind::number_list, static_cast<std::size_t>(byte + 1 - first));
    return true;
}

inline void JsonScanner::scan_string() {
    bool plain = true;
    std::size_t length = 1;
    while (true) {
        length += run_length(buffer_.c_str() + at_ + length, plain_string_bytes);
        if (buffer_[at_ + length] == '"') break;
        if (at_ + length == buffer_.size()) {
            if (read_more()) continue;
            fail(token_.start, "the text ends inside this string: is it cut short?");
        }
        const char byte = buffer_[at_ + length++];
        if (byte == '\n') fail(token_.start, "this string is not closed on its line");
        if (is_utf8_continuation(byte)) ++line_start_;
        if (is_ascii(byte)) plain = false;
        if (byte == '\\' && (peek(length) == '"' || peek(length) == '\\')) ++length;
    }
    take(plain ? JsonToken::Kind::plain_string : JsonToken::Kind::escaped_string, length + 1);
    if (plain) token_.text = {token_.text.data() + 1, length - 1};
}

inline void JsonScanner::scan_word() {
    std::size_t length = 0;
    do {
        length += run_length(buffer_.c_str() + at_ + length, word_bytes);
    } while (at_ + length == buffer_.size() && read_more());
    if (length == 0 && at_ < buffer_.size())
        length = first_character(std::string_view(buffer_).substr(at_)).bytes;
    take(length == 0 ? JsonToken::Kind::end : JsonToken::Kind::word, length);
}

void JsonScanner::advance() {
    using Kind = JsonToken::Kind;
    previous_ = token_.kind == Kind::punctuation ? token_.text[0] : token_.kind == Kind::end ? '\0' : '"';
    skip_space();
    token_.start = position();
    switch (buffer_[at_]) {
        case '"':
            return scan_string();
        case '[':
            if (scan_number_list()) return;
            [[fallthrough]];
        case '{':
        case '}':
        case ']':
        case ',':
        case ':':
            return scan_punctuation();
        default:
            return scan_word();
    }
}

}  // namespace plumb
