#pragma once

#include <cstdint>
#include <plumb/scene.hpp>

#include "formats/json/value.hpp"

namespace plumb {

/// Where `value` was written. `container` and `index` are as in `Source`.
inline Source source_of(JsonValue value, std::uint32_t container = 0,
                        std::uint32_t index = Source::no_index) {
    const TextPosition start = value.start_position();
    const TextPosition end = value.end_position();
    return {start.line, start.column, end.line, end.column, container, index};
}

}  // namespace plumb
