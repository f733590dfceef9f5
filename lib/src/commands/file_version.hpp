#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <plumb/runtime.hpp>
#include <string>

#include "formats/json/fields.hpp"

namespace plumb {

/// Takes the `version` of a settings file or a baseline, and throws `Error` if it is from a later release.
inline void take_file_version(Fields& fields, const std::string& path) {
    const auto written = fields.get<std::uint32_t>("version", 1);
    if (written <= 1) return;
    const TextPosition at = fields.object()["version"].start_position();
    throw Error(path, at.line, at.column,
                fmt::format("the file is version {}, and this plumb reads version 1", written));
}

}  // namespace plumb
