#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "formats/text/decoder.hpp"

namespace plumb {

/// Lines and columns count from 1, columns in characters; 0 is nowhere.
struct TextPosition {
    std::uint32_t line = 0;
    std::uint32_t column = 0;
};

enum class InputKind : std::uint8_t {
    document,      ///< Held to `limits::file_bytes`.
    regular_file,  ///< A document that is no pipe or device, so that reading it never waits.
    stream,        ///< Of any length.
    dialogue       ///< A stream that is taken for text whatever it starts with.
};

/// The one way that text enters the library: a piece at a time, as UTF-8 whose lines end in LF, however it
/// was saved. Input that cannot be read, is too large or is not text throws `Error`.
class TextInput {
public:
    /// "-" is standard input.
    static TextInput open(const std::string& path, InputKind kind = InputKind::document);
    /// `bytes` must outlive the input. `name` stands for the path in errors.
    static TextInput from_memory(std::string_view bytes, std::string name,
                                 InputKind kind = InputKind::document);

    [[nodiscard]] const std::string& name() const { return name_; }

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
    struct Closer {
        void operator()(const int* descriptor) const;
    };

    TextInput(std::string name, InputKind kind) : name_(std::move(name)), kind_(kind) {}
    void check_file() const;
    void check_size(std::uint64_t bytes) const;
    std::string_view read_bytes();
    void decode_more(std::string& out);
    [[noreturn]] void fail(const std::string& cause) const;

    std::string name_;
    InputKind kind_;
    std::unique_ptr<const int, Closer> descriptor_;  ///< Null for input from memory.
    std::string_view memory_;
    std::string bytes_;
    std::uint64_t total_bytes_ = 0;
    std::optional<TextDecoder> decoder_;
    std::string peeked_;
    bool ended_ = false;
};

}  // namespace plumb
