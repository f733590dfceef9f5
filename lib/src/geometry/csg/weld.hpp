#pragma once

#include <plumb/geometry.hpp>
#include <vector>

#include "base/hash_slots.hpp"

namespace plumb {

/// Numbers points, and gives one that is near an earlier one that one's number.
class PointWelder {
public:
    /// `radius` is along each axis. Coordinates are within `limits::coordinate`.
    explicit PointWelder(double radius) : radius_(radius) {}

    std::uint32_t add(const Vec3& point);
    [[nodiscard]] std::vector<Vec3> points() && { return std::move(points_); }

private:
    double radius_;
    std::vector<Vec3> points_;
    HashSlots by_cell_;
};

/// Without the triangles that welding leaves with fewer than three corners.
TriangleMesh welded_within(const TriangleMesh& mesh, double radius);

/// Whether each edge is run as often one way as the other, going by the numbers of its vertices.
bool is_watertight(const TriangleMesh& mesh);

}  // namespace plumb
