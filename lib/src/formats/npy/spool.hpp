#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace plumb {

/// A temporary file without a name, for bytes that come in another order than they are needed in. Every
/// failure throws `Error`.
class Spool {
public:
    Spool();
    Spool(const Spool&) = delete;
    Spool& operator=(const Spool&) = delete;
    ~Spool();

    void append(std::string_view bytes);
    [[nodiscard]] std::uint64_t size() const { return size_; }
    /// Fills `bytes`, for which there must be enough from `offset` on.
    void read(std::uint64_t offset, std::span<char> bytes) const;

private:
    int descriptor_ = -1;
    std::uint64_t size_ = 0;
};

}  // namespace plumb
