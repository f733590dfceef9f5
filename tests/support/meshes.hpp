#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>
#include <plumb/geometry.hpp>

#include "support/random.hpp"

/// Seeded meshes and rays for tests and benchmarks. Triangle counts are met roughly.
namespace plumb::testing {

inline void add_triangle(TriangleMesh& mesh, const Vec3& a, const Vec3& b, const Vec3& c) {
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    mesh.vertices.insert(mesh.vertices.end(), {a, b, c});
    mesh.triangles.push_back({first, first + 1, first + 2});
}

/// A parallelogram cut into `cuts` by `cuts` pairs of triangles that share their vertices.
inline void add_sheet(TriangleMesh& mesh, const Vec3& corner, const Vec3& along, const Vec3& across,
                      std::uint32_t cuts = 1) {
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    for (std::uint32_t row = 0; row <= cuts; ++row) {
        for (std::uint32_t column = 0; column <= cuts; ++column) {
            mesh.vertices.push_back(corner + (along * double(column) + across * double(row)) / double(cuts));
            if (row == cuts || column == cuts) continue;
            const std::uint32_t here = first + row * (cuts + 1) + column;
            const std::uint32_t above = here + cuts + 1;
            mesh.triangles.push_back({here, here + 1, above + 1});
            mesh.triangles.push_back({here, above + 1, above});
        }
    }
}

/// A closed, bumpy ball, wound outward. Its surface is between 0.86 and 1.14 radii from the centre.
inline void add_blob(TriangleMesh& mesh, std::size_t triangles, const Vec3& centre, double radius) {
    const auto bands =
        std::max(2U, static_cast<std::uint32_t>(std::lround(0.5 + std::sqrt(double(triangles)) / 2)));
    const std::uint32_t columns = 2 * bands;
    const double turn = std::numbers::pi / bands;
    const auto top = static_cast<std::uint32_t>(mesh.vertices.size());
    mesh.vertices.push_back(centre + Vec3(0, radius, 0));
    for (std::uint32_t ring = 1; ring < bands; ++ring) {
        for (std::uint32_t column = 0; column < columns; ++column) {
            const double down = ring * turn;
            const double round = column * turn;
            const double hills = 0.12 * std::sin(7 * down) * std::sin(5 * round);
            const double ripples = 0.02 * std::sin(41 * down) * std::sin(37 * round);
            const Vec3 out(std::sin(down) * std::cos(round), std::cos(down),
                           std::sin(down) * std::sin(round));
            mesh.vertices.push_back(centre + out * (radius * (1 + hills + ripples)));
        }
    }
    const auto bottom = static_cast<std::uint32_t>(mesh.vertices.size());
    mesh.vertices.push_back(centre - Vec3(0, radius, 0));

    const auto vertex = [&](std::uint32_t ring, std::uint32_t column) {
        if (ring == 0) return top;
        return ring == bands ? bottom : top + 1 + (ring - 1) * columns + column % columns;
    };
    for (std::uint32_t ring = 0; ring < bands; ++ring) {
        for (std::uint32_t column = 0; column < columns; ++column) {
            const std::uint32_t here = vertex(ring, column);
            const std::uint32_t opposite = vertex(ring + 1, column + 1);
            if (ring > 0) mesh.triangles.push_back({here, vertex(ring, column + 1), opposite});
            if (ring + 1 < bands) mesh.triangles.push_back({here, opposite, vertex(ring + 1, column)});
        }
    }
}

/// Like a scan: closed, with small triangles all over.
inline TriangleMesh blob_mesh(std::size_t triangles, const Vec3& centre = Vec3(0), double radius = 10) {
    TriangleMesh mesh;
    add_blob(mesh, triangles, centre, radius);
    return mesh;
}

/// Like a game level: three roofless storeys of huge floors and walls, with small dense props among them.
/// It reaches `radius` from the centre along X; the default is 40 x 9 x 30 m with rooms of 5 m.
inline TriangleMesh interior_mesh(std::size_t triangles, const Vec3& centre = Vec3(0), double radius = 20) {
    constexpr std::size_t prop_triangles = 528;
    const Vec3 along(40, 0, 0);
    const Vec3 up(0, 3, 0);
    const Vec3 across(0, 0, 30);
    TriangleMesh mesh;
    for (int storey = 0; storey < 3; ++storey) {
        const Vec3 corner = up * double(storey);
        add_sheet(mesh, corner, across, along);
        for (int wall = 0; wall <= 8; ++wall) add_sheet(mesh, corner + Vec3(5 * wall, 0, 0), up, across);
        for (int wall = 0; wall <= 6; ++wall) add_sheet(mesh, corner + Vec3(0, 0, 5 * wall), along, up);
    }
    Random random(1);
    for (std::size_t prop = 0; prop < triangles / prop_triangles; ++prop) {
        const Vec3 place{random.real(1, 39), 3 * random.whole(0, 2) + 0.5, random.real(1, 29)};
        add_blob(mesh, prop_triangles, place, random.real(0.15, 0.45));
    }
    for (Vec3& vertex : mesh.vertices) vertex = centre + (vertex - Vec3(20, 4.5, 15)) * (radius / 20);
    return mesh;
}

/// Loose triangles of every size from the radius down to a thousandth of it.
inline TriangleMesh soup_mesh(std::size_t triangles, const Vec3& centre = Vec3(0), double radius = 10) {
    TriangleMesh mesh;
    Random random(2);
    for (std::size_t n = 0; n < triangles; ++n) {
        const Vec3 place = centre + random.point(-radius, radius);
        const double size = radius * std::pow(10, random.real(-3, 0));
        const Vec3 second = place + random.point(-size, size);
        add_triangle(mesh, place, second, place + random.point(-size, size));
    }
    return mesh;
}

/// Of unit length, and as likely to point one way as another.
inline Vec3 random_direction(Random& random) {
    const double y = random.real(-1, 1);
    const double round = random.real(0, 2 * std::numbers::pi);
    const double out = std::sqrt(1 - y * y);
    return {out * std::cos(round), y, out * std::sin(round)};
}

inline Vec3 random_point_in(Random& random, const Bounds& box) {
    return box.min + (box.max - box.min) * random.point(0, 1);
}

}  // namespace plumb::testing
