#pragma once

#include "geometry/frame.hpp"
#include "support/scenes.hpp"

/// Meshes as people model them, and ways to write the same surface differently.
namespace plumb::testing {

/// The surface swept by (radius, height) points from the bottom up, wound outward.
inline TriangleMesh lathe(const std::vector<Vec2>& profile, int sides = 24) {
    TriangleMesh mesh;
    const auto at = [&](std::size_t ring, int side) {
        const double angle = 2 * std::numbers::pi * (side % sides) / sides;
        return Vec3(profile[ring].x * std::cos(angle), profile[ring].y, profile[ring].x * std::sin(angle));
    };
    for (std::size_t ring = 1; ring < profile.size(); ++ring) {
        for (int side = 0; side < sides; ++side) {
            if (profile[ring].x > 0)
                add_triangle(mesh, at(ring - 1, side), at(ring, side), at(ring, side + 1));
            if (profile[ring - 1].x > 0)
                add_triangle(mesh, at(ring - 1, side), at(ring, side + 1), at(ring - 1, side + 1));
        }
    }
    return mesh;
}

inline TriangleMesh pot_mesh() {
    return lathe({{0, 0}, {0.1, 0}, {0.15, 0.1}, {0.2, 0.3}, {0.17, 0.4}});
}

/// A sheet that faces up, from the origin to (size, size).
template <class Height>
TriangleMesh land_mesh(double size, std::uint32_t cuts, const Height& height) {
    TriangleMesh mesh = sheet_mesh(Vec3(0), {0, 0, size}, {size, 0, 0}, cuts);
    for (Vec3& vertex : mesh.vertices) vertex.y = height(vertex.x, vertex.z);
    return mesh;
}

inline TriangleMesh flat_land(double size, std::uint32_t cuts, double height = 0) {
    return land_mesh(size, cuts, [&](double /*x*/, double /*z*/) { return height; });
}

inline TriangleMesh joined(TriangleMesh mesh, const TriangleMesh& more) {
    for (const auto& [a, b, c] : more.triangles)
        add_triangle(mesh, more.vertices[a], more.vertices[b], more.vertices[c]);
    return mesh;
}

/// Without the triangles whose middle `goes`.
template <class Goes>
TriangleMesh without(const TriangleMesh& mesh, const Goes& goes) {
    TriangleMesh rest;
    for (const auto& [a, b, c] : mesh.triangles) {
        if (!goes((mesh.vertices[a] + mesh.vertices[b] + mesh.vertices[c]) / 3.0))
            add_triangle(rest, mesh.vertices[a], mesh.vertices[b], mesh.vertices[c]);
    }
    return rest;
}

/// Cuts that share of the triangles into four, which leaves T-junctions unless it is all of them.
inline TriangleMesh subdivided(const TriangleMesh& mesh, Random& random, double share = 1) {
    TriangleMesh finer;
    for (const auto& [i, j, k] : mesh.triangles) {
        const auto [a, b, c] = std::array{mesh.vertices[i], mesh.vertices[j], mesh.vertices[k]};
        if (!random.chance(share)) {
            add_triangle(finer, a, b, c);
            continue;
        }
        const auto [ab, bc, ca] = std::array{(a + b) / 2.0, (b + c) / 2.0, (c + a) / 2.0};
        for (const auto& [p, q, r] : {std::array{a, ab, ca}, {ab, b, bc}, {ca, bc, c}, {ab, bc, ca}})
            add_triangle(finer, p, q, r);
    }
    return finer;
}

/// Draws each triangle in toward its middle, so that none touches another.
inline TriangleMesh cracked(const TriangleMesh& mesh, double by) {
    TriangleMesh apart;
    for (const auto& [a, b, c] : mesh.triangles) {
        const Vec3 middle = (mesh.vertices[a] + mesh.vertices[b] + mesh.vertices[c]) / 3.0;
        const auto drawn_in = [&](std::uint32_t vertex) {
            return glm::mix(mesh.vertices[vertex], middle, by);
        };
        add_triangle(apart, drawn_in(a), drawn_in(b), drawn_in(c));
    }
    return apart;
}

inline TriangleMesh turned(TriangleMesh mesh, const Mat3& turn) {
    for (Vec3& vertex : mesh.vertices) vertex = turn * vertex;
    return mesh;
}

inline TriangleMesh table_mesh() {
    std::vector<Bounds> parts{{{-1, 0.7, -0.5}, {1, 0.75, 0.5}}};
    for (const double x : {-1.0, 0.9}) {
        for (const double z : {-0.5, 0.4}) parts.push_back({{x, 0, z}, {x + 0.1, 0.7, z + 0.1}});
    }
    return boxes_mesh(parts);
}

}  // namespace plumb::testing
