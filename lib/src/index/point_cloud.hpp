#pragma once

#include <array>
#include <span>
#include <vector>

#include "geometry/interval.hpp"
#include "index/float4.hpp"

namespace plumb {

/// Points packed for a quick pass over them all.
class PointCloud {
public:
    explicit PointCloud(std::span<const Vec3> points);

    /// The range of `dot(point, axis)`, wider by about a millionth of the cloud's size.
    [[nodiscard]] Interval projection(const Vec3& axis) const;

private:
    Vec3 middle_{0};
    double radius_ = 0;
    std::vector<std::array<Float4, 3>> fours_;  ///< By axis: from the middle, in radii.
};

}  // namespace plumb
