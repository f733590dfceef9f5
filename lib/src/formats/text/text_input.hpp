#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "formats/byte_input.hpp"
#include "formats/text/decoder.hpp"

namespace plumb {

/// Lines and columns count from 1, columns in characters; 0 is nowhere.
struct TextPosition {
    std::uint32_t line = 0;
    std::uint32_t column = 0;
};

/// The one way that text enters the library: a piece at a time, as UTF-8 whose lines end in LF, however it
/// was saved. Input that cannot be read, is too large or is not text throws `Error`.
class TextInput {
public:
    /// `bytes` must outlive the input.
    explicit TextInput(ByteInput& bytes) : bytes_(&bytes) {}
    /// "-" is standard input.
    static TextInput open(const std::string& path, InputKind kind = InputKind::document);
    /// `bytes` must outlive the input. `name` stands for the path in errors.
    static TextInput from_memory(std::string_view bytes, std::string name,
                                 InputKind kind = InputKind::document);

    [[nodiscard]] const std::string& name() const { return bytes_->name(); }

    /// Appends some more text to `out`, waiting for it if need be. False at the end.
    bool read(std::string& out);
    /// The text from its first character that is not blank, or as much of that as has arrived. It is still to
    /// be `read`.
    std::string_view peek();
    /// Whether `read` would return without waiting.
    [[nodiscard]] bool ready();
    /// As `TextDecoder::doubtful_line`, for what has been read.
    [[nodiscard]] std::uint64_t doubtful_line() const { return decoder_ ? decoder_->doubtful_line() : 0; }

private:
    explicit TextInput(std::unique_ptr<ByteInput> own) : own_(std::move(own)), bytes_(own_.get()) {}
    std::string_view read_bytes();
    void decode_more(std::string& out);

    std::unique_ptr<ByteInput> own_;
    ByteInput* bytes_;
    std::optional<TextDecoder> decoder_;
    std::string peeked_;
    bool ended_ = false;
};

}  // namespace plumb
