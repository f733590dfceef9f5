#pragma once

#include <array>
#include <cstdint>
#include <plumb/geometry.hpp>
#include <vector>

#include "geometry/frame.hpp"
#include "geometry/triangle_plane.hpp"

/// A *shell* is a connected part of a mesh that surrounds some space, though it may have holes and cracks.
/// Whether that space is solid depends on how the mesh is placed: see `is_solid`.
namespace plumb {

/// What a shell is like when one end of one of its own axes points up. Lengths are in the mesh's own unit.
struct ShellOpenness {
    bool is_open = false;  ///< At the top, as a pot is, or all round its sides.
    bool has_floor = true;
    double door_height = 0;  ///< Of the largest hole in its side that comes down to the floor.
    double door_width = 0;
    Vec3 narrowest{0};  ///< From one side to the other, where its plan is narrowest.
};

struct Shell {
    static constexpr std::uint32_t none = 0xffffffff;
    using Edge = std::array<Vec3, 2>;

    Bounds bounds;
    double volume = 0;
    Vec3 centre{0};                ///< Of that volume.
    bool is_closed = true;         ///< It has no hole, crack or inner face.
    bool is_wound_inward = false;  ///< As most of it is in the file.
    std::uint32_t lies_in =
        none;  ///< A shell around it that is wound the other way, of which it may be a cavity.
    std::vector<ShellOpenness>
        openness;  ///< For +X, -X, +Y, -Y, +Z and -Z. None if it is closed and wound outward.
    std::vector<Edge> loose_edges;  ///< What its triangles and lids, wound outward, still leave unmatched.
};

/// A triangle that closes a hole, for telling inside from outside. Nothing collides with it.
struct Lid {
    TriangleCorners corners;  ///< Wound outward.
    std::uint32_t shell = 0;
};

struct Shells {
    std::vector<Shell> shells;
    std::vector<Lid> lids;
    std::vector<std::uint32_t> shell_of;  ///< For each triangle: its shell, or `Shell::none`.
    /// For each triangle: 1 if it is wound out of its shell or like the rest of its sheet, and -1 if against
    /// that. It is 0 for one that only doubles another.
    std::vector<std::int8_t> facing;
    /// For each triangle, a number that it shares with the surface that runs on from it without a fork.
    std::vector<std::uint32_t> sheet_of;
    std::vector<std::uint32_t> parts;  ///< One vertex of each connected part, open or closed.
};

Shells find_shells(const TriangleMesh& mesh);

/// Whether a shell is solid in a mesh placed with `axes`, leaving aside what it lies in.
bool is_solid(const Shell& shell, const Mat3& axes);

inline TriangleCorners corners_of(const TriangleMesh& mesh, std::uint32_t triangle) {
    const auto [a, b, c] = mesh.triangles[triangle];
    return {mesh.vertices[a], mesh.vertices[b], mesh.vertices[c]};
}

}  // namespace plumb
