#pragma once

#include <span>

#include "solids/mesh/holes.hpp"

/// Telling a solid with holes in it from a pot, a room or a sheet.
namespace plumb {

/// The triangles of one connected part of a mesh.
struct Skin {
    const TriangleMesh& mesh;
    std::span<const std::uint32_t> triangles;
    const std::vector<std::int8_t>& facing;
    double area = 0;

    /// Wound like the rest.
    [[nodiscard]] TriangleCorners corners(std::uint32_t triangle) const {
        TriangleCorners own = corners_of(mesh, triangle);
        if (facing[triangle] < 0) std::swap(own[1], own[2]);
        return own;
    }
};

/// Whether it is a bent sheet, such as terrain or a leaf, rather than something with a side missing.
bool is_a_sheet(const Skin& skin, std::span<const Hole> holes);

/// As in `Shell`. All is wound outward.
std::vector<ShellOpenness> openness_by_axis(const Skin& skin, const Shell& shell,
                                            std::span<const Hole> holes);

}  // namespace plumb
