#include "formats/text/text_input.hpp"

#include "formats/text/tokens.hpp"

namespace plumb {

TextInput TextInput::open(const std::string& path, InputKind kind) {
    return TextInput(std::make_unique<ByteInput>(ByteInput::open(path, kind)));
}

TextInput TextInput::from_memory(std::string_view bytes, std::string name, InputKind kind) {
    return TextInput(std::make_unique<ByteInput>(ByteInput::from_memory(bytes, std::move(name), kind)));
}

std::string_view TextInput::read_bytes() {
    const std::string_view piece = bytes_->read();
    ended_ = piece.empty();
    return piece;
}

void TextInput::decode_more(std::string& out) {
    if (decoder_) {
        const std::string_view piece = read_bytes();
        return decoder_->decode(piece, ended_, out);
    }
    constexpr std::size_t bytes_that_tell_the_encoding = 4;
    std::string head;
    while (!ended_ && head.size() < bytes_that_tell_the_encoding && !head.ends_with('\n'))
        head += read_bytes();
    if (bytes_->kind() != InputKind::dialogue) {
        if (const std::optional<std::string> cause = foreign_content(head)) bytes_->fail(*cause);
    }
    decoder_.emplace(head).decode(head, ended_, out);
}

bool TextInput::read(std::string& out) {
    const std::size_t before = out.size();
    out += peeked_;
    peeked_.clear();
    while (out.size() == before && !ended_) decode_more(out);
    return out.size() > before;
}

std::string_view TextInput::peek() {
    for (std::size_t at = 0;;) {
        while (at < peeked_.size()) {
            const std::string_view rest = std::string_view(peeked_).substr(at);
            const std::size_t blank = rest[0] == '\n' ? 1 : blank_length(rest);
            if (blank == 0) return rest;
            at += blank;
        }
        if (ended_) return {};
        decode_more(peeked_);
    }
}

bool TextInput::ready() {
    // Bytes that make no text, such as the LF of a CRLF, must not pass for input.
    while (peeked_.empty() && !ended_) {
        if (!bytes_->ready()) return false;
        decode_more(peeked_);
    }
    return true;
}

}  // namespace plumb
