#pragma once

#include <plumb/scene.hpp>

#include "formats/text/text_input.hpp"

namespace plumb {

/// Adds a warning if the text that `scene` was read from may have been taken for the wrong encoding.
inline void warn_of_doubtful_encoding(const TextInput& input, Scene& scene) {
    const auto line = static_cast<std::uint32_t>(input.doubtful_line());
    if (line == 0) return;
    scene.flaws.push_back({.severity = Severity::warning,
                           .message = "The file is not UTF-8 and was read as Windows-1252, which may garble "
                                      "its names: save it as UTF-8",
                           .source = {line, 1, line, 2}});
}

}  // namespace plumb
