#include <fmt/format.h>

#include <plumb/runtime.hpp>

namespace plumb {
namespace {

std::string with_place(const std::string& path, std::uint64_t line, std::uint64_t column,
                       const std::string& cause) {
    if (line == 0) return path.empty() ? cause : fmt::format("{}: {}", path, cause);
    if (column == 0) return fmt::format("{}:{}: {}", path, line, cause);
    return fmt::format("{}:{}:{}: {}", path, line, column, cause);
}

}  // namespace

std::string_view version() {
    return PLUMB_VERSION;
}

Error::Error(const std::string& cause) : std::runtime_error(cause), cause_(cause) {}

Error::Error(const std::string& path, std::uint64_t line, std::uint64_t column, const std::string& cause)
    : std::runtime_error(with_place(path, line, column, cause)),
      path_(path),
      line_(line),
      column_(column),
      cause_(cause) {}

}  // namespace plumb
