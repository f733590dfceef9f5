#pragma once

#include <ostream>
#include <streambuf>
#include <string>
#include <string_view>

namespace plumb {

/// A file that is written whole or not at all: the text goes to a new file beside it, which `commit` renames.
///
/// A symbolic link is followed and kept, as are the permissions of a file that is replaced. What cannot be
/// replaced (a device, a pipe, /dev/stdout) is written in place. Every failure throws `Error` with its cause.
class AtomicFile : private std::streambuf {
public:
    explicit AtomicFile(std::string path);
    AtomicFile(const AtomicFile&) = delete;
    AtomicFile& operator=(const AtomicFile&) = delete;
    /// Without a `commit`, leaves things as they were.
    ~AtomicFile() override;

    void write(std::string_view text);
    /// Another way to `write`.
    std::ostream& stream() { return stream_; }
    /// Gets all of it onto the disk, after which `commit` needs no more room. Nothing more may be written.
    void finish();
    void commit();

private:
    std::streamsize xsputn(const char* text, std::streamsize size) override;
    int_type overflow(int_type byte) override;

    void open_temporary();
    void drain();
    [[noreturn]] void fail() const;

    std::string path_;
    std::string target_;     ///< `path_` with its links followed.
    std::string temporary_;  ///< Empty when writing in place.
    std::string pending_;
    int descriptor_ = -1;
    std::ostream stream_{this};
};

}  // namespace plumb
