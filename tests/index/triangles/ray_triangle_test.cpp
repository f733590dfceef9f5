#include <doctest/doctest.h>

#include "index/triangles/simd_paths.hpp"
#include "support/meshes.hpp"

using namespace plumb;
using namespace plumb::mesh_index;

TEST_CASE("trials in vectors give the very bits of single tests, on every instruction set") {
    testing::Random random(11);
    const CheckedMesh mesh(std::make_shared<TriangleMesh>(testing::soup_mesh(200)));
    for (const SimdPath& path : simd_paths()) {
        CAPTURE(path.name);
        std::size_t hits = 0;
        for (std::size_t count = 1; count <= RayTriangleTests::most; ++count) {
            RayTriangleTests tests;
            std::vector<Ray> rays(count);
            std::vector<MeshView> views;
            views.reserve(count);
            for (std::uint32_t n = 0; n < count; ++n) {
                const Frame frame{random.point(-1e4, 1e4),
                                  Mat3(random.point(-2, 2), random.point(-2, 2), random.point(-2, 2))};
                const auto [a, b, c] = mesh.corners(n);
                const Vec3 aim =
                    frame.point(a + (b - a) * random.real(-0.1, 0.7) + (c - a) * random.real(-0.1, 0.7));
                const Vec3 direction = testing::random_direction(random);
                rays[n] = {aim - direction * random.real(-5, 50), direction};
                tests.set(n, rays[n], views.emplace_back(frame, mesh.slack(0)), mesh.data().vertices.data(),
                          mesh.data().triangles[n]);
            }
            path.run_triangle_tests(tests, count);
            for (std::uint32_t n = 0; n < count; ++n) {
                const double single = distance_to(mesh.corners(n), mesh, views[n].local(rays[n]));
                if (std::isnan(tests.distances[n])) continue;
                REQUIRE(tests.distances[n] == (std::isnan(single) ? -infinity : single));
                if (std::isnan(single)) continue;
                const HitPlace wanted = place_of_hit(rays[n], single, views[n].normal_of(mesh.corners(n)));
                HitPlace found{};
                tests.read_place(n, found.distance, found.point, found.normal);
                REQUIRE((found.distance == wanted.distance && found.point == wanted.point &&
                         found.normal == wanted.normal));
                ++hits;
            }
        }
        CHECK(hits > 200);
    }
}
