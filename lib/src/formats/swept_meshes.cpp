#include "formats/swept_meshes.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "geometry/triangulate.hpp"

namespace plumb {
namespace {

void add_swept_quad(TriangleMesh& mesh, const std::array<std::uint32_t, 4>& corners) {
    const auto [a, b, c, d] = corners;
    if (a != b && b != c && a != c) mesh.triangles.push_back({a, b, c});
    if (a != c && c != d && a != d) mesh.triangles.push_back({a, c, d});
}

}  // namespace

TriangleMesh lathed(std::vector<Vec2> profile, std::uint32_t sides, double start) {
    profile.erase(std::unique(profile.begin(), profile.end()), profile.end());
    TriangleMesh mesh;
    std::vector<std::uint32_t> above;
    for (const Vec2& point : profile) {
        std::vector<std::uint32_t> ring;
        for (std::uint32_t side = 0; side < sides; ++side) {
            const double angle = start + 2 * std::numbers::pi * side / sides;
            if (side == 0 || point.x != 0)
                mesh.vertices.emplace_back(point.x * std::sin(angle), point.y, point.x * std::cos(angle));
            ring.push_back(static_cast<std::uint32_t>(mesh.vertices.size() - 1));
        }
        for (std::uint32_t side = 0; side < above.size(); ++side) {
            const std::uint32_t next = (side + 1) % sides;
            add_swept_quad(mesh, {above[side], ring[side], ring[next], above[next]});
        }
        above = std::move(ring);
    }
    return mesh;
}

TriangleMesh extruded_along_z(std::vector<Vec2> outline, double depth) {
    const auto count = static_cast<std::uint32_t>(outline.size());
    double area = 0;
    for (std::uint32_t at = 0; at < count; ++at)
        area += outline[at].x * outline[(at + 1) % count].y - outline[at].y * outline[(at + 1) % count].x;
    if (area < 0) std::reverse(outline.begin(), outline.end());
    TriangleMesh mesh;
    for (const double z : {depth / 2, -depth / 2}) {
        for (const Vec2& corner : outline) mesh.vertices.emplace_back(corner, z);
    }
    std::vector<std::uint32_t> front(count);
    std::iota(front.begin(), front.end(), 0);
    std::vector<std::array<std::uint32_t, 3>> cap;
    triangulate_face(mesh.vertices, front, cap);
    for (std::uint32_t at = 0; at < count; ++at) {
        const std::uint32_t next = (at + 1) % count;
        add_swept_quad(mesh, {at, at + count, next + count, next});
        if (at == 0 || at > cap.size()) continue;
        const auto [a, b, c] = cap[at - 1];
        mesh.triangles.push_back({a, b, c});
        mesh.triangles.push_back({a + count, c + count, b + count});
    }
    return mesh;
}

}  // namespace plumb
