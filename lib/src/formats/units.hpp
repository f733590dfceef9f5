#pragma once

#include <optional>
#include <plumb/scene.hpp>
#include <string_view>

/// Noticing a file that is not in metres, where every tolerance and verdict would be off.
namespace plumb {

struct LengthUnit {
    std::string_view name;  ///< Such as "inches".
    double metres = 1;
};

/// The unit that a comment such as "File units = inches" states.
std::optional<LengthUnit> unit_stated_in(std::string_view comment);

/// Adds one warning, which names the likely unit, if the plan's doors or walls are absurd in metres.
void warn_of_other_units(Scene& scene);

}  // namespace plumb
