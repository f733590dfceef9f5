#include "geometry/frame.hpp"

#include <glm/gtc/quaternion.hpp>
#include <glm/matrix.hpp>

namespace plumb {

Frame inverse_of(const Frame& frame) {
    const Mat3 back = glm::inverse(frame.axes);
    return {-(back * frame.origin), back};
}

Mat3 euler_rotation(const Vec3& angles) {
    if (angles.x == 0 && angles.z == 0) return rotation_about_y(angles.y);
    const Vec2 x(std::cos(angles.x), std::sin(angles.x));
    const Vec2 z(std::cos(angles.z), std::sin(angles.z));
    return Mat3(1, 0, 0, 0, x.x, x.y, 0, -x.y, x.x) * rotation_about_y(angles.y) *
           Mat3(z.x, z.y, 0, -z.y, z.x, 0, 0, 0, 1);
}

Vec3 euler_angles(const Mat3& rotation) {
    constexpr double nearly_one = 1 - 1e-13;
    if (rotation[1].y > nearly_one) return {0, std::atan2(rotation[2].x, rotation[0].x), 0};
    const double yaw = std::atan2(rotation[2].x, std::hypot(rotation[0].x, rotation[1].x));
    if (std::abs(rotation[2].x) > nearly_one) return {std::atan2(rotation[1].z, rotation[1].y), yaw, 0};
    return {std::atan2(-rotation[2].y, rotation[2].z), yaw, std::atan2(-rotation[1].x, rotation[0].x)};
}

Mat3 quaternion_rotation(const Vec3& vector, double scalar) {
    const double size = std::max(largest(glm::abs(vector)), std::abs(scalar));
    return glm::mat3_cast(glm::normalize(glm::dquat(scalar / size, vector / size)));
}

}  // namespace plumb
