#pragma once

// Not <fmt/core.h>: with that, Clang cannot link `format_to` against a libfmt built by GCC.
#include <fmt/format.h>

#include <cstddef>
#include <iosfwd>
#include <iterator>
#include <string>
#include <string_view>
#include <utility>

#include "base/output.hpp"

namespace plumb {

/// Gathers text and passes it to a stream in large pieces, so that no report is held whole.
class Printer {
public:
    /// Without a stream it only gathers.
    Printer() = default;
    explicit Printer(std::ostream& out) : out_(&out) {}

    template <class... Values>
    void print(fmt::format_string<Values...> format, Values&&... values) {
        fmt::format_to(std::back_inserter(pending_), format, std::forward<Values>(values)...);
        pass_on();
    }
    void write(std::string_view text) {
        pending_ += text;
        pass_on();
    }

    /// What is not passed on yet. Who appends to it calls `pass_on` now and then.
    std::string& pending() { return pending_; }
    void pass_on() {
        constexpr std::size_t piece_bytes = std::size_t{1} << 16U;
        if (out_ != nullptr && pending_.size() >= piece_bytes)
            write_checked(*out_, std::exchange(pending_, {}));
    }
    /// Needs a stream. Throws `Error` if it has failed.
    void finish() {
        write_checked(*out_, std::exchange(pending_, {}));
        flush_checked(*out_);
    }

private:
    std::ostream* out_ = nullptr;
    std::string pending_;
};

}  // namespace plumb
