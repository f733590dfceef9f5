#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <string>

#include "base/limits.hpp"

namespace plumb {

/// Counts the memory that one file asks for, before it is taken. A small file can ask for any amount, through
/// compression or by naming the same data many times.
class DecodedSize {
public:
    /// Adds `count` things of `size` bytes. False once the total is past the limit.
    [[nodiscard]] bool admits(std::uint64_t count, std::uint64_t size = 1) {
        bytes_ += static_cast<double>(count) * static_cast<double>(size);
        return bytes_ <= static_cast<double>(limits::decoded_bytes);
    }
    static std::string refusal() {
        return fmt::format("takes the file's decoded size past the limit of {} GiB",
                           limits::decoded_bytes >> 30U);
    }

private:
    double bytes_ = 0;  ///< A double, which no product overflows.
};

}  // namespace plumb
