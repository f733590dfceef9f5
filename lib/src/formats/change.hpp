#pragma once

#include <plumb/scene.hpp>

#include "geometry/frame.hpp"

namespace plumb {

/// What `fix` does to one object, in no format's terms. The editor beside each reader turns it into text.
struct Change {
    enum class Target : std::uint8_t { item, opening, wall, node };
    enum class Action : std::uint8_t {
        move,
        move_start,  ///< Of a wall, as is the next.
        move_end,
        remove,
        resize  ///< The box of a node that is a collider.
    };

    Action action = Action::move;
    Target target = Target::item;
    Source source;
    Source holder;  ///< Where its parent or its level is written.
    /// As the scene has it, in the frame that its place is given in. A wall's X runs toward its end.
    Frame pose;
    Vec3 by{0};            ///< In that frame. For an opening, along its wall and up it.
    Vec3 size{0};          ///< After a `resize`.
    double precision = 0;  ///< How far a number may be rounded, in that frame.
};

}  // namespace plumb
