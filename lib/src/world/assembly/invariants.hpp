#pragma once

#include <string_view>

#include "world/store/state.hpp"

namespace plumb {

/// Builds with a sanitizer check the whole world after each edit.
#ifdef PLUMB_VALIDATE
inline constexpr bool validates_edits = true;
#else
inline constexpr bool validates_edits = false;
#endif

/// The first invariant that does not hold, or nothing: of the links, of each tree and grid, and of how those
/// agree with the bodies. It reads the whole world.
std::string_view broken_invariant(const WorldState& world);
/// Names the broken invariant on standard error, if there is one, and aborts.
void abort_unless_sound(const WorldState& world);

}  // namespace plumb
