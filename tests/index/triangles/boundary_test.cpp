#include "index/triangles/every_index.hpp"

namespace plumb::testing {

TEST_CASE("a flat mesh is hit at corners, on edges and along cell faces, with zeros of either sign") {
    on_every_index(floor_mesh(16), [](const TriangleIndex& index) {
        for (int x = 0; x <= 32; ++x) {
            for (const double z : {0.0, 0.5, 8.0, 16.0}) {
                const double zero = x % 3 == 0 ? -0.0 : 0.0;
                const Ray down{{x / 2.0, 5, z}, {zero, -2, -zero}};
                REQUIRE(distance_of(index.nearest_hit(down)) == 2.5);
                REQUIRE(index.all_hits(down).size() == 1);
                REQUIRE(distance_of(index.nearest_hit({{x / 2.0, -5, z}, {zero, 1, zero}})) == 5);
            }
        }
        CHECK(!index.any_hit({{16.000001, 5, 3}}));
        CHECK(!index.any_hit({{3, 5, -0.000001}}));
    });
}

TEST_CASE("a ray in a face's plane hits it only by starting on it") {
    on_every_index(floor_mesh(4), [](const TriangleIndex& index) {
        CHECK(!index.any_hit({{-1, 0, 0.3}, {1, 0, 0}}));
        const auto hits = index.all_hits({{0.7, 0, 0.3}, {1, 0, 0}});
        REQUIRE(hits.size() == 1);
        CHECK(hits[0].distance == 0);
        CHECK(!std::signbit(hits[0].distance));
    });
    on_every_index(gridded_cube(4), [](const TriangleIndex& index) {
        const auto hits = index.all_hits({{-1, 4, 0.3}, {1, 0, 0}});
        REQUIRE(hits.size() == 2);
        CHECK(hits[0].distance == 1);
        CHECK(hits[1].distance == 5);
    });
}

TEST_CASE("both of a ray's limits are included") {
    on_every_index(gridded_cube(2), [](const TriangleIndex& index) {
        const auto between = [&](double min, double max) {
            return distance_of(index.nearest_hit({{-3, 0.4, 0.1}, {1, 0, 0}, min, max}));
        };
        CHECK(between(0, 3) == 3);
        CHECK(between(3, 3) == 3);
        CHECK(between(0, std::nextafter(3.0, 0)) == -1);
        CHECK(between(std::nextafter(3.0, 4), infinity) == 5);
        CHECK(between(-infinity, infinity) == 3);
        CHECK(between(5, 3) == -1);
        CHECK(between(infinity, infinity) == -1);
    });
}

TEST_CASE("a long triangle met in an early cell does not hide a nearer one") {
    TriangleMesh mesh;
    add_triangle(mesh, {0, 0, -1}, {0, 0, 1}, {16, 2, 0});
    add_triangle(mesh, {4, 0.6, -1}, {4, 0.6, 1}, {4, 2, 0});
    on_every_index(mesh, [](const TriangleIndex& index) {
        CHECK(distance_of(index.nearest_hit({{-1, 1, 0}, {1, 0, 0}})) == 5);
    });
}

TEST_CASE("a ray from very far away, or with an extreme direction, still hits") {
    on_every_index(gridded_cube(2), [](const TriangleIndex& index) {
        CHECK(distance_of(index.nearest_hit({{1.9999, 1e9, 0.5}})) == 1e9 - 2);
        CHECK(!index.any_hit({{2.0001, 1e9, 0.5}}));
        CHECK(distance_of(index.nearest_hit({{0.3, 3, 0.5}, {0, -0x1p-1000, 0}})) == 0x1p1000);
        CHECK(distance_of(index.nearest_hit({{0.3, 3, 0.5}, {1e-300, -0x1p1000, 0}})) == 0x1p-1000);
    });
}

TEST_CASE("what is not a ray hits nothing") {
    const double nan = std::nan("");
    const std::vector<Ray> kinds{
        {Vec3(1), Vec3(0)}, {Vec3(1), {nan, 1, 0}},  {Vec3(1), {1, infinity, 0}}, {{1, nan, 1}},
        {{1, infinity, 1}}, {Vec3(1), Vec3(1), nan}, {Vec3(1), Vec3(1), 0, nan}};
    on_every_index(gridded_cube(2), [&](const TriangleIndex& index) {
        for (const Ray& ray : kinds) {
            CHECK(index.all_hits(ray).empty());
            CHECK(!cast_batch(index, std::vector(100, ray)).back());
        }
    });
}

TEST_CASE("an empty mesh has no hits") {
    on_every_index({}, [](const TriangleIndex& index) {
        CHECK(!index.nearest_hit({}));
        CHECK(!cast_batch(index, std::vector<Ray>(100)).back());
        CHECK(index.all_hits({}).empty());
        CHECK(index.triangles_in({Vec3(-infinity), Vec3(infinity)}).empty());
    });
}

TEST_CASE("triangles without area are never hit, but do meet boxes") {
    TriangleMesh point;
    add_triangle(point, Vec3(0), Vec3(0), Vec3(0));
    TriangleMesh line;
    for (int n = 0; n < 20; ++n) add_triangle(line, {-1, 0, 0}, {n, 0, 0}, {1, 0, 0});
    for (const TriangleMesh& mesh : {point, line}) {
        on_every_index(mesh, [&](const TriangleIndex& index) {
            CHECK(!index.any_hit({{0, 1, 0}}));
            CHECK(!index.any_hit({{0, 0, 0}}));
            CHECK(index.triangles_in({Vec3(0), Vec3(0)}).size() == mesh.triangles.size());
        });
    }
}

TEST_CASE("of thousands of coincident triangles the lowest wins") {
    TriangleMesh mesh;
    add_triangle(mesh, {0, -1, 0}, {1, -1, 0}, {0, -1, 1});
    for (int n = 0; n < 3000; ++n) add_triangle(mesh, {0, 0, 0}, {1, 0.1, 0}, {0, 0.3, 1});
    on_every_index(mesh, [](const TriangleIndex& index) {
        const Ray ray{{0.2, 1, 0.3}};
        CHECK(index.nearest_hit(ray).value().triangle == 1);
        CHECK(cast_batch(index, std::vector(20, ray)).back().value().triangle == 1);
        CHECK(index.all_hits(ray).size() == 3001);
    });
}

TEST_CASE("a shared edge or corner belongs to its lowest triangle") {
    TriangleMesh mesh;
    add_sheet(mesh, Vec3(0.1), Vec3(3.1, 1.3, 0.7), Vec3(-0.9, 0.6, 2.3), 2);
    on_every_index(mesh, [&](const TriangleIndex& index) {
        const Vec3 way(0.3, -1.1, 0.2);
        for (const Vec3& target : {mesh.vertices[4], (mesh.vertices[0] + mesh.vertices[4]) * 0.5}) {
            CHECK(index.nearest_hit({target - way, way}).value().triangle == 0);
            CHECK(index.all_hits({target - way, way}).at(0).triangle == 0);
        }
    });
}

}  // namespace plumb::testing
