#pragma once

#include <glm/matrix.hpp>

#include "solids/solid.hpp"

/// Sizes that stay the same when a level is turned.
namespace plumb {

/// The axes of the box around a solid, in the order that makes the most upright one Y, and turned up.
inline Mat3 upright_axes(const Mat3& axes) {
    int up = 1;
    for (const int axis : {0, 2}) up = std::abs(axes[axis].y) > std::abs(axes[up].y) + 1e-9 ? axis : up;
    return {axes[(up + 2) % 3], axes[up] * (axes[up].y < 0 ? -1.0 : 1.0), axes[(up + 1) % 3]};
}

/// Along those axes.
inline Vec3 upright_size(const Solid& solid) {
    const Solid box = box_around(solid);
    return absolute(glm::transpose(upright_axes(box.frame.axes)) * box.frame.axes) * box.half * 2.0;
}

inline double middling(const Vec3& size) {
    return size.x + size.y + size.z - largest(size) - smallest(size);
}

}  // namespace plumb
