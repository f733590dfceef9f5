#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

namespace plumb {

/// The library's version, as "major.minor.patch".
std::string_view version();

/// Sets how many threads all later calls in the process may use; 0, the default, is one for each core.
/// Results never depend on it. Call it while no other call into plumb is running.
void set_thread_count(unsigned count);

/// Removes the temporary files of the writes that are under way. For a handler of a signal that ends the
/// process.
void remove_unfinished_files() noexcept;

/// Input that cannot be used, a request that is refused, or output that cannot be written.
/// `what()` reads "path:line:column: cause", without the parts that are not known.
class Error : public std::runtime_error {
public:
    explicit Error(const std::string& cause);
    Error(const std::string& path, std::uint64_t line, std::uint64_t column, const std::string& cause);

    [[nodiscard]] const std::string& cause() const { return cause_; }
    [[nodiscard]] const std::string& path() const { return path_; }
    [[nodiscard]] std::uint64_t line() const { return line_; }      ///< From 1; 0 if not known.
    [[nodiscard]] std::uint64_t column() const { return column_; }  ///< From 1; 0 if not known.

private:
    std::string path_;
    std::uint64_t line_ = 0;
    std::uint64_t column_ = 0;
    std::string cause_;
};

}  // namespace plumb
