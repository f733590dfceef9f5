#include "geometry/triangulate.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <numbers>
#include <numeric>
#include <set>

#include "support/random.hpp"

namespace plumb::testing {
namespace {

using Outline = std::vector<Vec2>;

std::vector<std::array<std::uint32_t, 3>> cut_outline(const Outline& outline, int flat_axis = 2) {
    std::vector<Vec3> vertices(outline.size(), Vec3(7));
    for (std::size_t i = 0; i < outline.size(); ++i) {
        vertices[i][(flat_axis + 1) % 3] = outline[i].x;
        vertices[i][(flat_axis + 2) % 3] = outline[i].y;
    }
    std::vector<std::uint32_t> corners(outline.size());
    std::iota(corners.begin(), corners.end(), 0);
    std::vector<std::array<std::uint32_t, 3>> triangles;
    triangulate_face(vertices, corners, triangles);
    return triangles;
}

double shoelace_area(const Outline& outline) {
    double twice = 0;
    for (std::size_t i = 2; i < outline.size(); ++i) {
        const Vec2 a = outline[i - 1] - outline[0];
        const Vec2 b = outline[i] - outline[0];
        twice += a.x * b.y - a.y * b.x;
    }
    return twice / 2;
}

/// Clipped ears always sum to the signed area, so they tile the face exactly if none is wound backward.
void check_tiling(Outline outline) {
    for (int flat_axis = 0; flat_axis < 3; ++flat_axis) {
        std::reverse(outline.begin(), outline.end());
        const double area = shoelace_area(outline);
        double covered = 0;
        double signed_sum = 0;
        for (const auto& [a, b, c] : cut_outline(outline, flat_axis)) {
            const double part = shoelace_area({outline[a], outline[b], outline[c]});
            covered += std::abs(part);
            signed_sum += part;
        }
        REQUIRE(covered == doctest::Approx(std::abs(area)).epsilon(1e-9));
        REQUIRE(signed_sum == doctest::Approx(area).epsilon(1e-9));
    }
}

void check_tiling_from_each_corner(Outline outline) {
    for (std::size_t start = 0; start < outline.size(); ++start) {
        std::rotate(outline.begin(), outline.begin() + 1, outline.end());
        check_tiling(outline);
    }
}

Outline random_star(Random& random, int corners, double least_radius) {
    Outline outline;
    for (int i = 0; i < corners; ++i) {
        const double angle = 2 * std::numbers::pi * i / corners;
        outline.push_back(Vec2(std::cos(angle), std::sin(angle)) * random.real(least_radius, 10));
    }
    return outline;
}

TEST_CASE("concave, keyhole and spiked faces are tiled") {
    check_tiling_from_each_corner({{0, 0}, {1, 4}, {0, 3}, {-1, 4}});
    check_tiling_from_each_corner(
        {{0, 0}, {4, 0}, {4, 4}, {0, 4}, {0, 0}, {1, 1}, {1, 3}, {3, 3}, {3, 1}, {1, 1}});
    check_tiling_from_each_corner({{0, 0}, {4, 0}, {4, 0}, {4, 2}, {7, 2}, {4, 2}, {4, 4}, {0, 4}, {0, 0}});
    check_tiling_from_each_corner({{0, 0}, {2, 0}, {2, 2}, {4, 2}, {4, 4}, {2, 4}, {2, 2}, {0, 2}});
    // Two squares joined by a bent corridor of no width.
    check_tiling_from_each_corner(
        {{0, 0}, {1, 0}, {1, 1}, {5, 1}, {5, 5}, {6, 5}, {6, 6}, {5, 6}, {5, 5}, {5, 1}, {1, 1}, {0, 1}});
}

TEST_CASE("corners in line are kept, so that neighbouring faces still meet") {
    const Outline outline{{0, 0}, {1, 0}, {2, 0}, {3, 0}, {3, 1}, {3, 2}, {1.5, 1}};
    check_tiling_from_each_corner(outline);
    std::set<std::uint32_t> used;
    for (const auto& triangle : cut_outline(outline)) used.insert(triangle.begin(), triangle.end());
    CHECK(used.size() == outline.size());
}

TEST_CASE("random stars and skylines with slit holes are tiled") {
    Random random(5);
    for (int round = 0; round < 300; ++round) {
        check_tiling(random_star(random, random.whole(4, 40), 1));
        const int columns = random.whole(1, 9);
        Outline skyline;
        for (int column = 0; column < columns; ++column) {
            const double x = 3.0 * column;
            skyline.emplace_back(x, 0);
            if (random.chance(0.5)) {
                skyline.insert(
                    skyline.end(),
                    {{x + 1, 0}, {x + 1, 1}, {x + 1, 2}, {x + 2, 2}, {x + 2, 1}, {x + 1, 1}, {x + 1, 0}});
            }
        }
        skyline.emplace_back(3 * columns, 0);
        for (int x = 3 * columns; x > 0; --x) {
            const double height = random.whole(3, 5);
            skyline.insert(skyline.end(), {{x, height}, {x - 1, height}});
        }
        const double step = random.chance(0.5) ? 1 : 0.1;
        for (Vec2& point : skyline) point *= step;
        check_tiling(skyline);
    }
}

TEST_CASE("faces of thousands of corners are tiled, even if many lie in one spot") {
    Random random(6);
    check_tiling(random_star(random, 10'000, 9));

    Outline flower = random_star(random, 6'000, 9);
    for (std::size_t i = 0; i < flower.size(); i += 3) flower[i] = Vec2(0);
    check_tiling(flower);
}

TEST_CASE("a face that crosses itself or has no area still gives triangles") {
    CHECK(cut_outline({{0, 0}, {1, 1}, {2, 2}, {3, 3}}).size() == 1);
    CHECK(cut_outline({{1, 1}, {1, 1}, {1, 1}, {1, 1}}).size() == 1);
    CHECK(cut_outline({{0, 0}, {1, 1}}).empty());
    Random random(7);
    for (int round = 0; round < 300; ++round) {
        Outline tangle(static_cast<std::size_t>(random.whole(4, 30)));
        for (Vec2& point : tangle) point = {random.whole(0, 4), random.whole(0, 4)};
        const std::size_t count = cut_outline(tangle).size();
        REQUIRE((count >= 1 && count <= tangle.size() - 2));
    }
}

}  // namespace
}  // namespace plumb::testing
