#include "index/triangles/every_index.hpp"

namespace plumb::testing {
namespace {

/// Every corner, and a point on every edge.
std::vector<Vec3> seam_points(const TriangleMesh& mesh) {
    Random random(21);
    std::vector<Vec3> points = mesh.vertices;
    for (const auto& triangle : mesh.triangles) {
        for (std::size_t n = 0; n < 3; ++n) {
            const Vec3& from = mesh.vertices[triangle[n]];
            points.push_back(from + (mesh.vertices[triangle[(n + 1) % 3]] - from) * random.real(0, 1));
        }
    }
    return points;
}

/// `centre` sees the whole of the closed mesh, so each ray crosses it once, at its target.
void check_seams_hold(const TriangleMesh& mesh, const Vec3& centre) {
    std::vector<Ray> rays;
    for (const Vec3& target : seam_points(mesh)) rays.push_back({centre, target - centre});
    on_every_index(mesh, [&](const TriangleIndex& index) {
        const auto hits = cast_batch(index, rays);
        for (std::size_t n = 0; n < rays.size(); ++n) {
            REQUIRE(std::abs(distance_of(hits[n]) - 1) < 1e-7);
            REQUIRE(index.all_hits(rays[n]).size() == 1);
        }
    });
}

TriangleMesh sloping_sheet(const Vec3& corner) {
    TriangleMesh mesh;
    add_sheet(mesh, corner, Vec3(3.1, 1.3, 0.7), Vec3(-0.9, 0.6, 2.3), 5);
    return mesh;
}

}  // namespace

TEST_CASE("rays aimed at corners and edges cross a closed mesh exactly once") {
    check_seams_hold(blob_mesh(800), Vec3(0));
    check_seams_hold(blob_mesh(400, far_place, 2), far_place);
    check_seams_hold(gridded_cube(4), Vec3(2));
    check_seams_hold(gridded_cube(4), Vec3(0.3, 1.7, 3.9));
}

TEST_CASE("rays that pass a seam by any small amount do not escape") {
    const TriangleMesh mesh = blob_mesh(600);
    Random random(22);
    std::vector<Ray> rays;
    for (const Vec3& seam : seam_points(mesh)) {
        const Vec3 origin = random.point(-4, 4);
        rays.push_back(
            {origin, seam + random_direction(random) * std::pow(10, random.real(-15, -5)) - origin});
    }
    on_every_index(mesh, [&](const TriangleIndex& index) {
        const auto hits = cast_batch(index, rays);
        CHECK(std::count(hits.begin(), hits.end(), std::nullopt) == 0);
    });
}

TEST_CASE("a ray that leaves through a wall at the slightest angle hits it") {
    on_every_index(gridded_cube(8), [](const TriangleIndex& index) {
        for (const double gap : {1e-3, 1e-6, 1e-8}) {
            CHECK(distance_of(index.nearest_hit({{0.5, gap, 3.3}, {1, -gap / 7.2, 0}})) ==
                  doctest::Approx(7.2).epsilon(0.15));
        }
    });
}

TEST_CASE("the border and corners of an open mesh are hit from any side") {
    for (const Vec3& corner : {Vec3(0.1, 0.2, 0.3), far_place}) {
        const TriangleMesh mesh = sloping_sheet(corner);
        on_every_index(mesh, [&](const TriangleIndex& index) {
            Random random(23);
            for (const Vec3& target : seam_points(mesh)) {
                const Vec3 origin = target + random_direction(random) * 5.0;
                const auto hits = index.all_hits({origin, target - origin});
                REQUIRE(hits.size() == 1);
                REQUIRE(hits[0].distance == doctest::Approx(1));
            }
        });
    }
}

TEST_CASE("a ray that starts on a sloping surface hits it at zero, whichever way it goes") {
    for (const Vec3& corner : {Vec3(0.1, 0.2, 0.3), far_place}) {
        const TriangleMesh mesh = sloping_sheet(corner);
        on_every_index(mesh, [&](const TriangleIndex& index) {
            Random random(24);
            for (const auto& [a, b, c] : mesh.triangles) {
                const Vec3 first = mesh.vertices[b] - mesh.vertices[a];
                const Vec3 second = mesh.vertices[c] - mesh.vertices[a];
                const Vec3 on = mesh.vertices[a] + first * random.real(0, 0.5) + second * random.real(0, 0.5);
                const Vec3 away = random_direction(random);
                for (const Vec3& direction : {away, -away, first, second + away * 1e-7}) {
                    REQUIRE(distance_of(index.nearest_hit({on, direction})) == 0);
                    REQUIRE(distance_of(index.nearest_hit({mesh.vertices[a], direction})) == 0);
                }
                REQUIRE(!index.any_hit({on, away, 1e-6}));
                REQUIRE(!index.any_hit({on + Vec3(0, 1e-6, 0), {0, 1, 0}}));
            }
        });
    }
}

TEST_CASE("a crossing at a T-junction is listed once") {
    TriangleMesh mesh;
    add_sheet(mesh, Vec3(0), Vec3(1, 0.3, 0), Vec3(0, 0.7, 1));
    add_sheet(mesh, Vec3(1, 0.3, 0), Vec3(1, -0.2, 0), Vec3(0, 0.7, 1), 3);
    on_every_index(mesh, [](const TriangleIndex& index) {
        for (int n = 0; n <= 30; ++n) {
            const Vec3 target = Vec3(1, 0.3, 0) + Vec3(0, 0.7, 1) * (n / 30.0);
            REQUIRE(index.all_hits({target + Vec3(0.4, 3, 0.1), {-0.4, -3, -0.1}}).size() == 1);
        }
    });
}

}  // namespace plumb::testing
