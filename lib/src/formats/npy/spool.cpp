#include "formats/npy/spool.hpp"

#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <plumb/runtime.hpp>

#include "base/output.hpp"

namespace plumb {
namespace {

[[noreturn]] void fail_to_spool(int reason) {
    throw Error("cannot use a temporary file, in TMPDIR or else /tmp: " + system_reason(reason));
}

}  // namespace

Spool::Spool() {
    std::error_code error;
    std::string path = std::filesystem::temp_directory_path(error) / "plumb-XXXXXX";
    if (error) fail_to_spool(error.value());
    descriptor_ = ::mkstemp(path.data());
    if (descriptor_ < 0) fail_to_spool(errno);
    ::unlink(path.c_str());
}

Spool::~Spool() {
    ::close(descriptor_);
}

void Spool::append(std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t written = ::pwrite(descriptor_, bytes.data(), bytes.size(), static_cast<off_t>(size_));
        if (written < 0 && errno == EINTR) continue;
        if (written < 0) fail_to_spool(errno);
        bytes.remove_prefix(static_cast<std::size_t>(written));
        size_ += static_cast<std::uint64_t>(written);
    }
}

void Spool::read(std::uint64_t offset, std::span<char> bytes) const {
    const ssize_t count = ::pread(descriptor_, bytes.data(), bytes.size(), static_cast<off_t>(offset));
    if (count != static_cast<ssize_t>(bytes.size())) fail_to_spool(count < 0 ? errno : EIO);
}

}  // namespace plumb
