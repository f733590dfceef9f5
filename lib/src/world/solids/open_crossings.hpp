#pragma once

#include <vector>

#include "world/solids/solid.hpp"

namespace plumb {

/// Finds where two meshes pass through each other although no two triangles cross by more than the tolerance,
/// and neither has an inside to find the other in: along a loop of edges, or with triangles finer than the
/// tolerance.
class OpenCrossings {
public:
    OpenCrossings(const Solid& a, const Solid& b, double tolerance) : a_(a), b_(b), tolerance_(tolerance) {}

    /// Takes note of two triangles that touch, `depth` deep.
    void add(const Piece& first, const Piece& second, double depth);
    /// A point where the meshes cross.
    [[nodiscard]] std::optional<Vec3> find();

private:
    /// A corner of one mesh that lies amid a triangle of the other, with an edge that leaves to one side of
    /// it.
    struct Departure {
        std::uint64_t triangle;  ///< With the mesh in its lowest bit.
        std::array<double, 3> corner;
        bool goes_in_front;
        auto operator<=>(const Departure&) const = default;
    };

    void add_departures(const Piece& sheet, std::uint64_t key, const Piece& other);
    [[nodiscard]] bool no_small_move_parts() const;

    const Solid& a_;
    const Solid& b_;
    double tolerance_;
    std::vector<Departure> departures_;
    std::vector<Vec3> fine_normals_;  ///< Of some of the fine triangles that cross.
    Vec3 fine_crossing_{0};
};

}  // namespace plumb
