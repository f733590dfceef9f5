#pragma once

#include <array>
#include <plumb/scene.hpp>
#include <string_view>

namespace plumb {

/// As files have them, in the order of `DoorType`.
inline constexpr std::array<std::string_view, 6> door_type_names{"unknown", "hinged", "double",
                                                                 "sliding", "pocket", "folding"};

/// What a door that swings is taken for, if only its width is known. No leaves span a very wide one.
inline DoorType swinging_door_of(double width) {
    // Metres.
    constexpr double widest_leaf = 1.3;
    if (width <= widest_leaf) return DoorType::hinged;
    return width <= 2 * widest_leaf ? DoorType::double_leaf : DoorType::unknown;
}

/// A door that is known only by a padded box. Where its hole ends is not known, but the space that it needs
/// is.
inline bool is_only_a_box(const Opening& opening) {
    return opening.kind == Kind::door && opening.margin > 0;
}

}  // namespace plumb
