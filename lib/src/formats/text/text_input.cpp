#include "formats/text/text_input.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <plumb/runtime.hpp>

#include "base/limits.hpp"
#include "base/output.hpp"
#include "formats/text/tokens.hpp"

namespace plumb {
namespace {

constexpr std::size_t bytes_per_read = std::size_t{1} << 16U;

/// `milliseconds` is -1 to wait for good.
bool wait_for_input(int descriptor, int milliseconds) {
    pollfd request{descriptor, POLLIN, 0};
    return ::poll(&request, 1, milliseconds) > 0;
}

}  // namespace

void TextInput::Closer::operator()(const int* descriptor) const {
    ::close(*descriptor);
    delete descriptor;
}

TextInput TextInput::open(const std::string& path, InputKind kind) {
    TextInput input(path, kind);
    if (path.find('\0') != std::string::npos) input.fail("cannot be read: it is not a file name");
    // Opening a pipe waits for a writer, unless told not to.
    const int flags = O_RDONLY | O_CLOEXEC | (kind == InputKind::regular_file ? O_NONBLOCK : 0);
    const int descriptor =
        path == "-" ? ::fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0) : ::open(path.c_str(), flags);
    if (descriptor < 0) input.fail("cannot be read: " + system_reason(errno));
    input.descriptor_.reset(new int(descriptor));
    input.check_file();
    return input;
}

TextInput TextInput::from_memory(std::string_view bytes, std::string name, InputKind kind) {
    TextInput input(std::move(name), kind);
    input.memory_ = bytes;
    return input;
}

void TextInput::check_file() const {
    struct stat status {};
    if (::fstat(*descriptor_, &status) != 0) fail("cannot be read: " + system_reason(errno));
    if (S_ISDIR(status.st_mode)) fail("this is a folder, not a file");
    if (S_ISREG(status.st_mode)) return check_size(static_cast<std::uint64_t>(status.st_size));
    if (kind_ == InputKind::regular_file) fail("this is not a regular file");
}

void TextInput::check_size(std::uint64_t bytes) const {
    if (bytes <= limits::file_bytes || kind_ == InputKind::stream || kind_ == InputKind::dialogue) return;
    fail(fmt::format("the file is larger than the limit of {} GiB", limits::file_bytes >> 30U));
}

std::string_view TextInput::read_bytes() {
    std::string_view piece = memory_.substr(0, bytes_per_read);
    memory_.remove_prefix(piece.size());
    if (descriptor_) {
        bytes_.resize(bytes_per_read);
        ssize_t size = 0;
        while ((size = ::read(*descriptor_, bytes_.data(), bytes_.size())) < 0) {
            if (errno != EINTR && errno != EAGAIN) fail("cannot be read: " + system_reason(errno));
            wait_for_input(*descriptor_, -1);
        }
        piece = {bytes_.data(), static_cast<std::size_t>(size)};
    }
    ended_ = piece.empty();
    check_size(total_bytes_ += piece.size());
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
    if (kind_ != InputKind::dialogue) {
        if (const std::optional<std::string> cause = foreign_content(head)) fail(*cause);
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
        if (descriptor_ && !wait_for_input(*descriptor_, 0)) return false;
        decode_more(peeked_);
    }
    return true;
}

void TextInput::fail(const std::string& cause) const {
    throw Error(name_, 0, 0, cause);
}

}  // namespace plumb
