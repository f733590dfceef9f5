#include <doctest/doctest.h>

#include "geometry/ball_drop.hpp"
#include "geometry/clipping.hpp"
#include "geometry/distance.hpp"
#include "geometry/separating_axes.hpp"
#include "geometry/triangle_plane.hpp"
#include "support/brute_force.hpp"
#include "support/meshes.hpp"

using namespace plumb;
using namespace plumb::testing;

namespace {

PlainBox random_plain_box(Random& random) {
    return {random.point(-1, 1),
            euler_rotation(random.chance(0.3) ? Vec3(0, random.real(-3, 3), 0) : random.point(-3, 3)),
            random.point(0.05, 1)};
}

Convex convex_of(const PlainBox& plain) {
    return {Frame{plain.middle, plain.axes}, plain.half};
}

}  // namespace

TEST_CASE("the depth of two boxes is the shortest move that parts them") {
    Random random(1);
    int overlapping = 0;
    for (int trial = 0; trial < 400; ++trial) {
        PlainBox a = random_plain_box(random);
        const PlainBox b = random_plain_box(random);
        const Penetration found = penetration(convex_of(a), convex_of(b));
        REQUIRE(found.depth == doctest::Approx(plain_depth(a, b)).epsilon(1e-9));
        if (found.depth <= 0) continue;
        ++overlapping;
        for (int other = 0; other < 50; ++other)
            REQUIRE(overlap_along(a, b, random_direction(random)) >= found.depth - 1e-9);
        const Vec3 point = common_point(convex_of(a), convex_of(b)).value_or(Vec3(9));
        REQUIRE(a.distance_to(point) + b.distance_to(point) < 1e-8);
        a.middle += found.direction * found.depth;
        REQUIRE(std::abs(plain_depth(a, b)) < 1e-9);
    }
    CHECK(overlapping > 100);
}

TEST_CASE("distances between boxes, and to points, are those found by projection") {
    Random random(2);
    for (int trial = 0; trial < 60; ++trial) {
        PlainBox a = random_plain_box(random);
        a.middle.x += 2.5;
        const PlainBox b = random_plain_box(random);
        REQUIRE(distance_between(convex_of(a), convex_of(b)) ==
                doctest::Approx(plain_distance(a, b)).epsilon(1e-3));
        const Vec3 point = random.point(-2, 2);
        REQUIRE(distance_between(convex_of(b), point) == doctest::Approx(b.distance_to(point)).epsilon(1e-9));
    }
}

TEST_CASE("a dropped ball stops where it first comes within its radius") {
    Random random(3);
    int landings = 0;
    for (int trial = 0; trial < 200; ++trial) {
        const PlainBox target = random_plain_box(random);
        const Vec3 centre(random.real(-1, 1), 4, random.real(-1, 1));
        const double radius = random.real(0.05, 0.8);
        constexpr double step = 0.002;
        double stepped = 0;
        while (stepped < 8 && target.distance_to(centre - Vec3(0, stepped, 0)) > radius) stepped += step;
        const double drop = ball_drop(centre, radius, convex_of(target));
        REQUIRE((stepped < 8 ? std::abs(drop - stepped) <= step : drop == infinity));
        landings += stepped < 8 ? 1 : 0;
    }
    CHECK(landings > 50);
}

TEST_CASE("a line along a face or through an edge meets the piece") {
    const Convex cube(Frame{}, Vec3(1));
    const auto within = [&](const Vec3& origin, const Vec3& direction) {
        return clip_line(cube, origin, direction, 1e-9).value_or(LineSpan{nowhere}).within;
    };
    CHECK(within({-3, 1, 0}, {1, 0, 0}).low == 2);
    CHECK(within({-3, 1, 0}, {1, 0, 0}).high == 4);
    CHECK(within({-2, 0, 0}, {1, 1, 0}).low == doctest::Approx(1));
    CHECK(within({-3, 1.000001, 0}, {1, 0, 0}).empty());
}

TEST_CASE("Euler angles come back from their matrix") {
    Random random(4);
    for (int trial = 0; trial < 200; ++trial) {
        const Mat3 turn = euler_rotation(
            trial % 2 == 0 ? random.point(-3, 3) : glm::round(random.point(-2, 2)) * (std::acos(-1.0) / 2));
        const Mat3 again = euler_rotation(euler_angles(turn));
        for (int axis = 0; axis < 3; ++axis) REQUIRE(glm::distance(turn[axis], again[axis]) < 1e-9);
    }
}

TEST_CASE("a triangle's path holds every point that is on its way to it, along one of its edges too") {
    Random random(7);
    for (int trial = 0; trial < 2000; ++trial) {
        const TriangleCorners corners{random.point(-1, 1), random.point(-1, 1), random.point(-1, 1)};
        const Vec3 motion = glm::normalize(trial % 2 == 0 ? corners[1] - corners[0] : random.point(-1, 1));
        const Vec3 shares = random.point(0, 1);
        const Vec3 met = (corners[0] * shares.x + corners[1] * shares.y + corners[2] * shares.z) /
                         (shares.x + shares.y + shares.z);
        const double travel = random.real(0, 50);
        const Vec3 start = met - motion * travel;
        REQUIRE(TrianglePath(corners, motion).least_travel({start, start}) <= travel + 1e-9);
    }
    const TrianglePath floor({Vec3(0, 0, 0), Vec3(4, 0, 0), Vec3(0, 0, 4)}, {0, -1, 0});
    CHECK(floor.least_travel({{1, 2, 1}, {1.5, 3, 1.5}}) == doctest::Approx(2));
    CHECK(floor.least_travel({{2.1, 2, 2.1}, {3, 3, 3}}) == infinity);
}
