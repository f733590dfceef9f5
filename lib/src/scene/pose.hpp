#pragma once

#include <plumb/scene.hpp>

#include "geometry/centre_line.hpp"
#include "geometry/frame.hpp"

/// The geometry that an object's own fields give, before it is placed among others.
namespace plumb {

inline Mat3 rotation_matrix(const Rotation& rotation) {
    if (const auto* angles = std::get_if<Vec3>(&rotation)) return euler_rotation(*angles);
    const auto& [x, y, z, w] = std::get<Quaternion>(rotation);
    return quaternion_rotation({x, y, z}, w);
}

/// The heading of a rotation's turn about Y. For one that also tips, it is the Euler angle about Y as
/// written.
inline Vec2 plan_heading(const Rotation& rotation, const Mat3& axes) {
    constexpr double nearly_one = 1 - 1e-9;
    if (std::abs(axes[1].y) > nearly_one) return in_plan(axes[0]);
    const auto* angles = std::get_if<Vec3>(&rotation);
    return heading_of(angles != nullptr ? angles->y : euler_angles(axes).y);
}

/// Turns `up` upward, and then scales.
inline Mat3 scaled_axes(const Vec3& s, UpAxis up) {
    return up == UpAxis::y ? Mat3(s.x, 0, 0, 0, s.y, 0, 0, 0, s.z) : Mat3(s.x, 0, 0, 0, 0, -s.z, 0, s.y, 0);
}

/// Takes an item's mesh into the item's own frame: the up axis, the scale, and then the shear.
inline Mat3 mesh_axes(const Item& item) {
    const Mat3 axes = scaled_axes(item.scale, item.mesh_up);
    const Vec3& shear = item.shear;
    return shear == Vec3(0) ? axes : Mat3(1, 0, 0, shear[0], 1, 0, shear[1], shear[2], 1) * axes;
}

/// The box of the item's `dimensions`, in its own frame.
inline Bounds box_bounds(const Item& item) {
    const Vec3 size = item.dimensions.value_or(Vec3(0)) * item.scale;
    const Vec2 half = glm::abs(in_plan(size)) / 2.0;
    return {at_height(-half, std::min(size.y, 0.0)), at_height(half, std::max(size.y, 0.0))};
}

/// The item's box, or its mesh's bounds, in its own frame.
inline Bounds own_bounds(const Item& item, const Bounds& mesh_bounds) {
    return item.mesh ? bounds_in({Vec3(0), mesh_axes(item)}, mesh_bounds) : box_bounds(item);
}

/// What elects the item's slab and sets it against its wall.
inline Bounds standing_bounds(const Item& item, const Bounds& mesh_bounds) {
    return item.box_margin ? box_bounds(item) : own_bounds(item, mesh_bounds);
}

/// The rectangle that the plan of `own` takes when turned to `heading` and moved to `position`, drawn in by
/// `inset` on each side but never past its middle.
inline Quad footprint_of(const Bounds& own, const Vec2& position, const Vec2& heading, double inset) {
    const Vec2 middle = position + in_plan(rotation_toward(heading) * middle_of(own));
    return rotated_rectangle(middle, heading, glm::max(in_plan(size_of(own)) / 2.0 - inset, 0.0));
}

inline Vec2 middle_of(const Quad& rectangle) {
    return (rectangle[0] + rectangle[2]) / 2.0;
}

/// Through the middle of the wall's thickness.
inline CentreLine centre_line_of(const Wall& wall) {
    const CentreLine drawn(wall.start, wall.end, wall.curve_offset);
    if (wall.shift == 0 || drawn.length() == 0) return drawn;
    const Vec2 start = drawn.point(0, wall.shift);
    const Vec2 end = drawn.point(drawn.length(), wall.shift);
    return {start, end, wall.curve_offset * glm::distance(start, end) / glm::distance(wall.start, wall.end)};
}

inline bool is_on_a_wall(const Item& item) {
    return item.attach_to == Attachment::wall || item.attach_to == Attachment::wall_side;
}

}  // namespace plumb
