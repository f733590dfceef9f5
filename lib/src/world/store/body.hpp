#pragma once

#include <cstdint>
#include <plumb/scene.hpp>

namespace plumb {

using BodyId = std::uint32_t;
inline constexpr BodyId no_body = 0xffffffff;

/// Which of the scene's lists a body is in.
enum class Role : std::uint8_t { free, item, wall, slab, ceiling, opening, grid, collider };
inline constexpr std::size_t role_count = 8;

/// What a shape is for. Each query means one of these.
enum class Purpose : std::uint8_t {
    drawn,
    collider,  ///< That of a static body, unless it is disabled. It is a body of its own.
    support    ///< What stands and carries: the drawn shape, or the declared box of a real model.
};

/// One object of the scene, with its place among the others.
struct Body {
    Role role = Role::free;
    Kind kind = Kind::item;
    std::uint32_t slot = 0;  ///< In its role's list; for an opening, in its wall's.
    std::uint32_t level = 0;

    BodyId parent = no_body;
    BodyId first_child = no_body;
    BodyId next_sibling = no_body;
    BodyId previous_sibling = no_body;
    BodyId far_ancestor = no_body;  ///< A jump pointer: Myers, "An applicative random-access stack".
    std::uint32_t depth = 0;

    BodyId slab = no_body;  ///< The one that lifts a floor item or carries a wall.
    double elevation =
        0;  ///< Above the level's plane: that item's lift, that wall's base, a ceiling's height.
};

/// One solid thing: a body, or a cell of a body that is a grid.
struct Ref {
    BodyId body = no_body;
    Cell cell{};

    bool operator==(const Ref&) const = default;
    bool operator<(const Ref& other) const {
        return body != other.body ? body < other.body : cell < other.cell;
    }
};

}  // namespace plumb
