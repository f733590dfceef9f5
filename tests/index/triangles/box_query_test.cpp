#include "index/triangles/every_index.hpp"

namespace plumb::testing {
namespace {

using Numbers = std::vector<std::uint32_t>;

/// What is left of a polygon where `sign * (point[axis] - plane)` is not negative.
std::vector<Vec3> clip_polygon(const std::vector<Vec3>& polygon, int axis, double plane, double sign) {
    std::vector<Vec3> left;
    for (std::size_t n = 0; n < polygon.size(); ++n) {
        const Vec3& from = polygon[n];
        const Vec3& to = polygon[(n + 1) % polygon.size()];
        const double from_side = sign * (from[axis] - plane);
        const double to_side = sign * (to[axis] - plane);
        if (from_side >= 0) left.push_back(from);
        if (from_side * to_side < 0) left.push_back(from + (to - from) * (from_side / (from_side - to_side)));
    }
    return left;
}

Numbers triangles_left_by_clipping(const TriangleMesh& mesh, const Bounds& box) {
    Numbers found;
    for (std::uint32_t n = 0; n < mesh.triangles.size(); ++n) {
        const auto& [a, b, c] = mesh.triangles[n];
        std::vector polygon{mesh.vertices[a], mesh.vertices[b], mesh.vertices[c]};
        for (int axis = 0; axis < 3; ++axis) {
            polygon = clip_polygon(clip_polygon(polygon, axis, box.min[axis], 1), axis, box.max[axis], -1);
        }
        if (!polygon.empty()) found.push_back(n);
    }
    return found;
}

}  // namespace

TEST_CASE("a box finds the triangles that clipping to it leaves") {
    for (const Vec3& centre : {Vec3(0), far_place}) {
        TriangleMesh mesh = soup_mesh(400, centre);
        add_blob(mesh, 400, centre, 8);
        Random random(31);
        std::vector<std::pair<Bounds, Numbers>> cases(80);
        for (auto& [box, wanted] : cases) {
            const Vec3 corner = centre + random.point(-12, 8);
            box = {corner, corner + random.point(0, 7)};
            wanted = triangles_left_by_clipping(mesh, box);
        }
        REQUIRE(std::count_if(cases.begin(), cases.end(),
                              [](const auto& one) { return !one.second.empty(); }) > 40);
        on_every_index(mesh, [&](const TriangleIndex& index) {
            for (const auto& [box, wanted] : cases) REQUIRE(index.triangles_in(box) == wanted);
        });
    }
}

TEST_CASE("a box that only touches a triangle finds it") {
    on_every_index(floor_mesh(4), [](const TriangleIndex& index) {
        CHECK(index.triangles_in({{0.6, 0, 0.1}, {0.9, 1, 0.2}}) == Numbers{0});
        CHECK(index.triangles_in({{0.5, -1, 0.1}, {0.9, 0, 0.5}}) == Numbers{0, 1});
        CHECK(index.triangles_in({{4, 0, -1}, {5, 1, 0}}) == Numbers{6});
        CHECK(index.triangles_in({{1, 0, 1}, {1, 0, 1}}) == Numbers{0, 1, 3, 8, 10, 11});
        CHECK(index.triangles_in({{0, 1e-12, 0}, {4, 1, 4}}).empty());
    });
}

TEST_CASE("an endless box finds every triangle and an empty one finds none") {
    on_every_index(gridded_cube(3), [](const TriangleIndex& index) {
        CHECK(index.triangles_in({Vec3(-infinity), Vec3(infinity)}).size() == 108);
        CHECK(index.triangles_in({}).empty());
        CHECK(index.triangles_in({{0, 2, 0}, {3, 1, 3}}).empty());
        CHECK(index.triangles_in({Vec3(1), Vec3(2)}).empty());
    });
}

}  // namespace plumb::testing
