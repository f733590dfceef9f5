#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <plumb/runtime.hpp>
#include <string>
#include <string_view>
#include <utility>

namespace plumb {

enum class InputKind : std::uint8_t {
    document,      ///< Held to `limits::file_bytes`.
    regular_file,  ///< A document that is no pipe or device, so that reading it never waits.
    stream,        ///< Of any length.
    dialogue       ///< A stream that is taken for text whatever it starts with.
};

/// The one way that bytes enter the library. Input that cannot be read or is too large throws `Error`.
class ByteInput {
public:
    /// "-" is standard input.
    static ByteInput open(const std::string& path, InputKind kind = InputKind::document);
    /// `bytes` must outlive the input. `name` stands for the path in errors.
    static ByteInput from_memory(std::string_view bytes, std::string name,
                                 InputKind kind = InputKind::document);

    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] InputKind kind() const { return kind_; }

    /// Some more bytes, waiting for them if need be; none at the end. They last until the next call.
    std::string_view read();
    /// What is left, or enough of it to make `least` bytes.
    std::string read_whole(std::size_t least = std::string::npos);
    /// Whether `read` would return without waiting.
    [[nodiscard]] bool ready() const;

    /// Returns `look()`, and then starts again from the first byte, even in a pipe. Only before other
    /// reading.
    template <class Look>
    auto look_ahead(const Look& look) {
        const bool was_looking = std::exchange(is_looking_, true);
        auto seen = look();
        rewind();
        is_looking_ = was_looking;
        return seen;
    }

    [[noreturn]] void fail(const std::string& cause) const;

private:
    struct Closer {
        void operator()(const int* descriptor) const;
    };

    ByteInput(std::string name, InputKind kind) : name_(std::move(name)), kind_(kind) {}
    void check_file();
    void check_size(std::uint64_t bytes) const;
    std::string_view read_file();
    void rewind();

    std::string name_;
    InputKind kind_;
    std::unique_ptr<const int, Closer> descriptor_;  ///< Null for input from memory.
    std::optional<std::uint64_t> file_size_;         ///< Only of a regular file.
    std::string_view memory_;
    std::string kept_;  ///< What a pipe gave while it was looked into.
    std::string piece_;
    std::uint64_t position_ = 0;
    bool is_looking_ = false;
    bool is_drained_ = false;  ///< A terminal tells of its end only once.
};

/// What is said of the stub that Git LFS leaves where it has not fetched the real file.
inline constexpr std::string_view lfs_pointer_cause =
    "this is a Git LFS pointer, not the file it stands for: run \"git lfs pull\"";

/// Throws `Error` if the input is one. Only before other reading, which it does not disturb.
void refuse_lfs_pointer(ByteInput& input);

}  // namespace plumb
