#pragma once

#include <array>
#include <span>

#include "geometry/csg/context.hpp"

namespace plumb {

/// A triangle, or two that make a flat convex quad.
struct BrushFace {
    std::array<Vec3, 4> room{};
    std::size_t count = 3;
    CsgPlane plane;

    [[nodiscard]] std::span<const Vec3> corners() const { return {room.data(), count}; }
    [[nodiscard]] Bounds bounds() const;
};

/// A closed mesh, made ready to be cut and probed.
struct CsgBrush {
    CsgBrush() = default;
    CsgBrush(const TriangleMesh& mesh, const CsgContext& context);

    std::vector<BrushFace> faces;
    BoxSearch faces_near;
    Bounds bounds;
    double winding_in_front = 0;  ///< Of its faces: -1 if it is wound inward. Behind them it is one more.
};

/// Faces that cross at a smaller angle have no clear line in common, and coincide where they are flush.
bool are_nearly_parallel(const CsgPlane& a, const CsgPlane& b);

struct AxisCrossing {
    double along = 0;  ///< The coordinate on that axis.
    int sign = 0;      ///< 1 if the face looks along the axis, -1 if against it, and 0 if the line misses.
};

/// Where the line through `point` along an axis passes through a face. A line through an edge passes through
/// just one of the faces that lie on either side.
AxisCrossing crossing_of(const BrushFace& face, const Vec3& point, int axis);

}  // namespace plumb
