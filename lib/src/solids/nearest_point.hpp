#pragma once

#include "geometry/triangle.hpp"
#include "solids/solid.hpp"

/// The nearest point of the surface that rays would hit.
namespace plumb {

struct NearestPoint {
    static constexpr std::uint32_t no_triangle = 0xffffffff;

    double distance = infinity;
    Vec3 point{0};
    std::uint32_t triangle = no_triangle;

    /// For two points of one solid.
    [[nodiscard]] bool comes_before(const NearestPoint& other) const {
        return distance < other.distance || (distance == other.distance && triangle < other.triangle);
    }
};

/// If there is none within `most`, what it returns is further. The faces between a solid's own pieces are no
/// surface, but each triangle of a mesh is.
NearestPoint nearest_point(const Solid& solid, const Vec3& point, double most);
/// The same for one triangle of a mesh, which is placed by `frame`.
NearestPoint nearest_point(const TriangleMesh& mesh, const Frame& frame, std::uint32_t triangle,
                           const Vec3& point, double most);

}  // namespace plumb
