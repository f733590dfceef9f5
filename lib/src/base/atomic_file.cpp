#include "base/atomic_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <charconv>
#include <filesystem>
#include <optional>
#include <plumb/runtime.hpp>
#include <utility>

#include "base/output.hpp"

namespace plumb {
namespace {

/// The open descriptor that a path such as /dev/fd/1 stands for.
std::optional<int> descriptor_named(std::string_view path) {
    for (const std::string_view folder : {"/dev/fd/", "/proc/self/fd/"}) {
        if (!path.starts_with(folder)) continue;
        int number = 0;
        const char* const end = path.data() + path.size();
        const auto [next, error] = std::from_chars(path.data() + folder.size(), end, number);
        if (error == std::errc() && next == end) return number;
    }
    return std::nullopt;
}

/// Follows links one at a time, since the last may lead to a file that is yet to be made.
std::string end_of_links(std::filesystem::path path) {
    constexpr int most_links = 40;
    for (int hop = 0; hop < most_links && !descriptor_named(path.native()); ++hop) {
        std::error_code not_a_link;
        const std::filesystem::path next = std::filesystem::read_symlink(path, not_a_link);
        if (not_a_link) break;
        path = path.parent_path() / next;
    }
    return path;
}

/// A place for one temporary file's name. A signal handler walks the list, so it only grows, and places are
/// reused.
struct Unfinished {
    std::atomic<const char*> path;
    Unfinished* next;
};
std::atomic<Unfinished*> unfinished_files{nullptr};

void list_unfinished(const char* path) {
    for (Unfinished* place = unfinished_files; place != nullptr; place = place->next) {
        if (const char* vacant = nullptr; place->path.compare_exchange_strong(vacant, path)) return;
    }
    auto* const place = new Unfinished{path, unfinished_files};
    while (!unfinished_files.compare_exchange_weak(place->next, place)) {
    }
}

void unlist_unfinished(const char* path) {
    for (Unfinished* place = unfinished_files; place != nullptr; place = place->next) {
        if (place->path == path) place->path = nullptr;
    }
}

}  // namespace

void remove_unfinished_files() noexcept {
    for (const Unfinished* place = unfinished_files; place != nullptr; place = place->next) {
        if (const char* const path = place->path) ::unlink(path);
    }
}

AtomicFile::AtomicFile(std::string path) : path_(std::move(path)), target_(end_of_links(path_)) {
    if (path_.empty() || path_.find('\0') != std::string::npos) {
        throw Error(fmt::format("cannot write {}: it is not a file name", in_quotes(path_)));
    }
    stream_.exceptions(std::ios::badbit);
    struct stat existing {};
    if (const std::optional<int> number = descriptor_named(target_)) {
        descriptor_ = ::fcntl(*number, F_DUPFD_CLOEXEC, 0);
    } else if (::stat(target_.c_str(), &existing) != 0) {
        if (errno == ENOENT) open_temporary();
    } else if (!S_ISREG(existing.st_mode)) {
        descriptor_ = ::open(target_.c_str(), O_WRONLY | O_CLOEXEC);
    } else if (::access(target_.c_str(), W_OK) == 0) {
        open_temporary();
        if (descriptor_ >= 0) ::fchmod(descriptor_, existing.st_mode & 0777U);
    }
    if (descriptor_ < 0) fail();
}

AtomicFile::~AtomicFile() {
    if (descriptor_ >= 0) ::close(descriptor_);
    if (!temporary_.empty()) ::unlink(temporary_.c_str());
    unlist_unfinished(temporary_.c_str());
}

void AtomicFile::open_temporary() {
    const std::filesystem::path folder = std::filesystem::path(target_).parent_path();
    for (unsigned attempt = 0; descriptor_ < 0; ++attempt) {
        temporary_ = folder / fmt::format(".plumb-{}-{}.tmp", ::getpid(), attempt);
        list_unfinished(temporary_.c_str());
        descriptor_ = ::open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (descriptor_ < 0) unlist_unfinished(temporary_.c_str());
        if (descriptor_ < 0 && errno != EEXIST) return;
    }
}

void AtomicFile::write(std::string_view text) {
    constexpr std::size_t bytes_per_write = std::size_t{1} << 16U;
    pending_ += text;
    if (pending_.size() >= bytes_per_write) drain();
}

void AtomicFile::drain() {
    for (std::string_view rest = pending_; !rest.empty();) {
        const ssize_t written = ::write(descriptor_, rest.data(), rest.size());
        if (written < 0 && errno != EINTR) fail();
        if (written > 0) rest.remove_prefix(static_cast<std::size_t>(written));
    }
    pending_.clear();
}

void AtomicFile::finish() {
    drain();
    if (!temporary_.empty() && ::fsync(descriptor_) != 0 && errno != EINVAL) fail();
    if (::close(std::exchange(descriptor_, -1)) != 0) fail();
}

void AtomicFile::commit() {
    if (descriptor_ >= 0) finish();
    if (!temporary_.empty() && ::rename(temporary_.c_str(), target_.c_str()) != 0) fail();
    unlist_unfinished(temporary_.c_str());
    temporary_.clear();
}

std::streamsize AtomicFile::xsputn(const char* text, std::streamsize size) {
    write({text, static_cast<std::size_t>(size)});
    return size;
}

AtomicFile::int_type AtomicFile::overflow(int_type byte) {
    if (byte != traits_type::eof()) write(std::string(1, traits_type::to_char_type(byte)));
    return traits_type::not_eof(byte);
}

void AtomicFile::fail() const {
    throw Error(path_, 0, 0, "cannot be written: " + system_reason(errno));
}

}  // namespace plumb
