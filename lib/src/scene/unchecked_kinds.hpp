#pragma once

#include <string_view>

namespace plumb {

/// The `kind` of an unchecked object whose `extent` is that of its rest pose. Its file was read whole.
inline constexpr std::string_view skinned_mesh_kind = "skinned mesh";

}  // namespace plumb
