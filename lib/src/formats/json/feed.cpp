#include "formats/json/feed.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "formats/text/tokens.hpp"

namespace plumb {
namespace {

constexpr std::string_view json_punctuation = "{}[],:";

enum class ByteClass : std::uint8_t { other, punctuation, word };

constexpr std::array<ByteClass, 256> byte_classes = [] {
    std::array<ByteClass, 256> classes{};
    std::fill(&classes['!'], &classes[0x80], ByteClass::word);
    classes['"'] = classes['/'] = ByteClass::other;
    for (const unsigned char mark : json_punctuation) classes[mark] = ByteClass::punctuation;
    return classes;
}();

ByteClass class_of(char byte) {
    return byte_classes[static_cast<unsigned char>(byte)];
}

}  // namespace

void JsonFeed::reset(std::string_view text, TextInput* input) {
    std::string buffer = std::move(buffer_);
    *this = {};
    input_ = input;
    buffer_ = std::move(buffer.assign(text));
    first_ = at_ = run_end_ = buffer_.data();
    end_ = at_ + buffer_.size();
}

bool JsonFeed::read_past(std::size_t ahead) {
    if (input_ == nullptr) return false;
    const std::ptrdiff_t dropped = first_ - buffer_.data();
    const auto kept = static_cast<std::size_t>(at_ - first_);
    buffer_.erase(0, static_cast<std::size_t>(dropped));
    line_start_ -= dropped;
    while (input_ != nullptr && kept + ahead >= buffer_.size()) {
        if (!input_->read(buffer_)) input_ = nullptr;
    }
    first_ = buffer_.data();
    at_ = run_end_ = first_ + kept;
    end_ = first_ + buffer_.size();
    return kept + ahead < buffer_.size();
}

void JsonFeed::count(const char* from, const char* to) {
    for (; from != to; ++from) {
        if (is_utf8_continuation(*from)) ++line_start_;
        if (*from != '\n') continue;
        ++line_;
        line_start_ = from + 1 - buffer_.data();
    }
}

inline void JsonFeed::skip_blanks() {
    while (true) {
        while (*at_ == ' ') ++at_;
        first_ = at_;
        if (class_of(*at_) != ByteClass::other || *at_ == '"' || !has(0)) return;
        const bool is_final_zero = *at_ == '\0' && !has(1);
        const std::size_t length = *at_ == '\n' || is_final_zero ? 1 : blank_length({at_, end_});
        if (length == 0) return;
        count(at_, at_ + length);
        at_ += length;
    }
}

/// The parser reads a comment without saying where it ends, which the next token's place depends on.
void JsonFeed::take_comment() {
    const std::string_view closer = at_[1] == '/' ? "\n" : "*/";
    const auto is_closed = [&](std::size_t length) {
        return std::string_view(at_ + 2, length - 2).ends_with(closer);
    };
    std::size_t length = 2;
    while (!is_closed(length) && has(length)) ++length;
    if (closer == "\n") {
        needs_break_ = true;  // In case the text ends here, and a comma is yet to come.
    } else if (!is_closed(length)) {
        begin(Token::open_comment, 0, position_of(at_));
        held_comma_ = {};
    }
    run_end_ = at_ + length;
    count(at_, run_end_);
    // The parser would end the comment at either.
    const auto comment = buffer_.begin() + (at_ - buffer_.data());
    std::replace_if(
        comment, comment + (run_end_ - at_), [](char byte) { return byte == '\0' || byte == '\r'; }, ' ');
}

inline void JsonFeed::begin(Token token, char mark, TextPosition start) {
    token_ = token;
    previous_ = std::exchange(mark_, mark);
    start_ = start;
}

inline bool JsonFeed::start_token(char& byte) {
    const ByteClass kind = class_of(*at_);
    std::size_t length = 1;
    if (kind == ByteClass::punctuation) {
        begin(Token::punctuation, *at_, position_of(at_));
    } else if (*at_ == '"') {
        begin(Token::string, '"', position_of(at_));
        in_string_ = true;
        length = static_cast<std::size_t>(end_ - at_);
    } else if (at_ == end_) {
        if (token_ != Token::open_comment) begin(Token::end, 0, position_of(at_));
        run_end_ = at_;
        return false;
    } else {
        begin(Token::word, '"', position_of(at_));
        needs_break_ = true;  // The parser looks one byte past a number.
        if (kind == ByteClass::other) length = first_character({at_, end_}).bytes;
        while (kind == ByteClass::word && has(length) && class_of(at_[length]) == ByteClass::word) ++length;
    }
    run_end_ = at_ + length;
    // The parser would take a zero byte for the end of the text.
    byte = *at_ == '\0' ? '\x01' : *at_;
    ++at_;
    return true;
}

bool JsonFeed::start_run(char& byte) {
    if (in_string_) {
        is_cut_short_ = !has(0);
        run_end_ = end_;
        return !is_cut_short_ && next(byte);
    }
    if (std::exchange(needs_break_, false)) {
        byte = '\n';
        return true;
    }
    skip_blanks();
    if (*at_ == ',' && held_comma_.line == 0 && (mark_ == '"' || mark_ == ']' || mark_ == '}')) {
        held_comma_ = position_of(at_++);
        skip_blanks();
    }
    if (*at_ == '/' && has(1) && (at_[1] == '/' || at_[1] == '*')) {
        take_comment();
        return next(byte);
    }
    const TextPosition comma = std::exchange(held_comma_, {});
    if (comma.line == 0 || *at_ == ']' || *at_ == '}') return start_token(byte);
    begin(Token::punctuation, byte = ',', comma);
    run_end_ = at_;
    return true;
}

}  // namespace plumb
