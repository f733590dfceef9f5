#include "geometry/convex_hull_3d.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <glm/geometric.hpp>
#include <map>

#include "support/random.hpp"

namespace plumb::testing {
namespace {

/// The sum of the cones from their middle to each three of the points that have all the rest on one side. No
/// four may be in one plane.
double hull_volume_by_trial(const std::vector<Vec3>& points) {
    const Vec3 middle = (points[0] + points[1] + points[2] + points[3]) / 4.0;
    double volume = 0;
    for (std::size_t a = 0; a < points.size(); ++a) {
        for (std::size_t b = 0; b < a; ++b) {
            for (std::size_t c = 0; c < b; ++c) {
                const Vec3 normal = glm::cross(points[b] - points[a], points[c] - points[a]);
                const double depth = glm::dot(normal, points[a] - middle);
                const auto is_behind = [&](const Vec3& point) {
                    return glm::dot(normal, points[a] - point) * (depth < 0 ? -1 : 1) > -1e-12;
                };
                if (std::all_of(points.begin(), points.end(), is_behind)) volume += std::abs(depth) / 6;
            }
        }
    }
    return volume;
}

/// Checks that it is closed, too.
double volume_of_closed_hull(const TriangleMesh& hull) {
    std::map<std::pair<std::uint32_t, std::uint32_t>, int> edges;
    double volume = 0;
    for (const auto& corners : hull.triangles) {
        for (std::size_t k = 0; k < 3; ++k) ++edges[{corners[k], corners[(k + 1) % 3]}];
        const auto at = [&](std::size_t k) { return hull.vertices[corners[k]] - hull.vertices[0]; };
        volume += glm::dot(at(0), glm::cross(at(1), at(2))) / 6;
    }
    CHECK(std::all_of(edges.begin(), edges.end(), [&](const auto& edge) {
        return edge.second == 1 && edges.contains({edge.first.second, edge.first.first});
    }));
    return volume;
}

}  // namespace

TEST_CASE("a hull in space is closed, and has the volume that trying every plane gives") {
    Random random(3);
    for (int trial = 0; trial < 200 / thinning; ++trial) {
        std::vector<Vec3> points(static_cast<std::size_t>(random.whole(5, 30)));
        const Vec3 size = random.point(0.5, 5);
        for (Vec3& point : points)
            point = size * (trial % 2 == 0 ? random.point(-1, 1) : glm::normalize(random.point(-1, 1)));
        const double wanted = hull_volume_by_trial(points);
        for (Vec3& point : points) point.x += 1000;
        CHECK(volume_of_closed_hull(hull_of_points(points)) == doctest::Approx(wanted).epsilon(1e-4));
    }
}

TEST_CASE("a hull in space copes with points that repeat, or share a plane or a line") {
    Random random(4);
    for (int trial = 0; trial < 50; ++trial) {
        std::vector<Vec3> box(60);
        for (Vec3& point : box) point = {random.whole(0, 2), random.whole(0, 3), random.whole(0, 4)};
        for (const int corner : {0, 1, 2, 3, 4, 5, 6, 7})
            box.emplace_back(corner % 2 * 2, corner / 2 % 2 * 3, corner / 4 * 4);
        CHECK(volume_of_closed_hull(hull_of_points(box)) == doctest::Approx(24));

        for (Vec3& point : box) point.y = 7;
        const TriangleMesh sheet = hull_of_points(box);
        double area = 0;
        for (const auto& [a, b, c] : sheet.triangles)
            area += glm::length(glm::cross(sheet.vertices[b] - sheet.vertices[a],
                                           sheet.vertices[c] - sheet.vertices[a])) /
                    2;
        CHECK(area == doctest::Approx(8));

        for (Vec3& point : box) point.z = 7;
        CHECK(hull_of_points(box).triangles.empty());
    }
}

}  // namespace plumb::testing
