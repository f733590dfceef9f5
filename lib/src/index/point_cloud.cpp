#include "index/point_cloud.hpp"

#include "geometry/bounds.hpp"

namespace plumb {

PointCloud::PointCloud(std::span<const Vec3> points) : fours_((points.size() + 3) / 4) {
    Bounds box;
    for (const Vec3& point : points) extend(box, point);
    middle_ = middle_of(box);
    radius_ = std::max(largest(size_of(box)) / 2, std::numeric_limits<double>::min());
    for (std::size_t i = 0; i < fours_.size() * 4; ++i) {
        const Vec3 offset = (points[std::min(i, points.size() - 1)] - middle_) / radius_;
        for (int axis = 0; axis < 3; ++axis) fours_[i / 4][axis][i % 4] = static_cast<float>(offset[axis]);
    }
}

Interval PointCloud::projection(const Vec3& axis) const {
    const double length = std::max(largest(glm::abs(axis)), std::numeric_limits<double>::min());
    const Float4 along = to_floats(axis / length);
    Float4 least = all_four(std::numeric_limits<float>::infinity());
    Float4 most = -least;
    for (const auto& [x, y, z] : fours_) {
        const Float4 at = x * along[0] + y * along[1] + z * along[2];
        least = lower(least, at);
        most = higher(most, at);
    }
    // Three products of floats within 1, and the doubles of the middle.
    const double slack = (radius_ * 0x1p-19 + largest(glm::abs(middle_)) * 0x1p-48) * length;
    const double at = glm::dot(middle_, axis);
    return {at - largest_of(-least)[0] * radius_ * length - slack,
            at + largest_of(most)[0] * radius_ * length + slack};
}

}  // namespace plumb
