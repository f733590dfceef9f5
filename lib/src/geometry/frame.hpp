#pragma once

#include <glm/ext/matrix_double3x3.hpp>

#include "geometry/bounds.hpp"

namespace plumb {

using Mat3 = glm::dmat3;

/// An origin and three axes, the columns of `axes`.
struct Frame {
    Vec3 origin{0};
    Mat3 axes{1};

    [[nodiscard]] Vec3 point(const Vec3& local) const { return origin + axes * local; }
};

inline Mat3 absolute(const Mat3& m) {
    return {glm::abs(m[0]), glm::abs(m[1]), glm::abs(m[2])};
}

/// The rotation whose Y is that of `axes`, and whose X is as near to theirs as can be.
inline Mat3 squared_up(const Mat3& axes) {
    const Vec3 y = glm::normalize(axes[1]);
    const Vec3 x = glm::normalize(axes[0] - y * glm::dot(axes[0], y));
    return {x, y, glm::cross(x, y)};
}

/// The bounds of a box given in `frame`.
inline Bounds bounds_in(const Frame& frame, const Bounds& local) {
    const Vec3 middle = frame.point(middle_of(local));
    const Vec3 half = absolute(frame.axes) * (size_of(local) * 0.5);
    return {middle - half, middle + half};
}

/// `inner`, which is given in `outer`, in the frame that `outer` is given in.
inline Frame nested_in(const Frame& outer, const Frame& inner) {
    return {outer.point(inner.origin), outer.axes * inner.axes};
}

inline Frame frame_of(const Transform& transform) {
    return {transform.origin, {transform.axes[0], transform.axes[1], transform.axes[2]}};
}
inline Transform transform_of(const Frame& frame) {
    return {frame.origin, {frame.axes[0], frame.axes[1], frame.axes[2]}};
}

Frame inverse_of(const Frame& frame);

/// The turn about Y that takes +X to `heading`, a unit vector of the plan.
inline Mat3 rotation_toward(const Vec2& heading) {
    return {at_height(heading, 0), Vec3(0, 1, 0), Vec3(-heading.y, 0, heading.x)};
}
inline Vec2 heading_of(double yaw) {
    return {std::cos(yaw), -std::sin(yaw)};
}
inline Mat3 rotation_about_y(double yaw) {
    return rotation_toward(heading_of(yaw));
}

/// Rx * Ry * Rz.
Mat3 euler_rotation(const Vec3& angles);
/// The angles for which `euler_rotation` gives `turn`; a turn about Y alone comes back as (0, yaw, 0).
Vec3 euler_angles(const Mat3& rotation);
/// The quaternion may have any length but 0.
Mat3 quaternion_rotation(const Vec3& vector, double scalar);

}  // namespace plumb
