#include "formats/byte_input.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <plumb/runtime.hpp>

#include "base/limits.hpp"
#include "base/output.hpp"

namespace plumb {
namespace {

constexpr std::size_t bytes_per_read = std::size_t{1} << 16U;

/// `milliseconds` is -1 to wait for good.
bool wait_for_input(int descriptor, int milliseconds) {
    pollfd request{descriptor, POLLIN, 0};
    return ::poll(&request, 1, milliseconds) > 0;
}

}  // namespace

void ByteInput::Closer::operator()(const int* descriptor) const {
    ::close(*descriptor);
    delete descriptor;
}

ByteInput ByteInput::open(const std::string& path, InputKind kind) {
    ByteInput input(path, kind);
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

ByteInput ByteInput::from_memory(std::string_view bytes, std::string name, InputKind kind) {
    ByteInput input(std::move(name), kind);
    input.memory_ = bytes;
    return input;
}

void ByteInput::check_file() {
    struct stat status {};
    if (::fstat(*descriptor_, &status) != 0) fail("cannot be read: " + system_reason(errno));
    if (S_ISDIR(status.st_mode)) fail("this is a folder, not a file");
    if (S_ISREG(status.st_mode)) return check_size(file_size_.emplace(status.st_size));
    if (kind_ == InputKind::regular_file) fail("this is not a regular file");
}

void ByteInput::check_size(std::uint64_t bytes) const {
    if (bytes <= limits::file_bytes || kind_ == InputKind::stream || kind_ == InputKind::dialogue) return;
    fail(fmt::format("the file is larger than the limit of {} GiB", limits::file_bytes >> 30U));
}

std::string_view ByteInput::read_file() {
    if (is_drained_) return {};
    piece_.resize(bytes_per_read);
    ssize_t size = 0;
    while ((size = ::read(*descriptor_, piece_.data(), piece_.size())) < 0) {
        if (errno != EINTR && errno != EAGAIN) fail("cannot be read: " + system_reason(errno));
        wait_for_input(*descriptor_, -1);
    }
    const std::string_view piece(piece_.data(), static_cast<std::size_t>(size));
    if (file_size_) return piece;
    is_drained_ = piece.empty();
    if (is_looking_) kept_ += piece;
    return piece;
}

std::string_view ByteInput::read() {
    const std::string_view held = descriptor_ ? kept_ : memory_;
    std::string_view piece;
    if (position_ < held.size()) {
        piece = held.substr(position_, bytes_per_read);
    } else if (descriptor_) {
        piece = read_file();
    }
    check_size(position_ += piece.size());
    return piece;
}

std::string ByteInput::read_whole(std::size_t least) {
    std::string bytes;
    bytes.reserve(std::min<std::uint64_t>(least, file_size_.value_or(memory_.size())));
    for (std::string_view piece; bytes.size() < least && !(piece = read()).empty();) bytes += piece;
    return bytes;
}

bool ByteInput::ready() const {
    return !descriptor_ || is_drained_ || position_ < kept_.size() || wait_for_input(*descriptor_, 0);
}

void ByteInput::rewind() {
    if (file_size_ && ::lseek(*descriptor_, -static_cast<off_t>(position_), SEEK_CUR) < 0)
        fail("cannot be read: " + system_reason(errno));
    position_ = 0;
}

void ByteInput::fail(const std::string& cause) const {
    throw Error(name_, 0, 0, cause);
}

void refuse_lfs_pointer(ByteInput& input) {
    constexpr std::string_view start = "version https://git-lfs";
    if (input.look_ahead([&] { return input.read_whole(start.size()).starts_with(start); }))
        throw Error(input.name(), 0, 0, std::string(lfs_pointer_cause));
}

}  // namespace plumb
