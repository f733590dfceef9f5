#include <doctest/doctest.h>

#include "solids/surface.hpp"
#include "support/shapes.hpp"

using namespace plumb;
using namespace plumb::testing;

namespace {

bool holds(const TriangleMesh& mesh, const Vec3& point, const Mat3& axes = Mat3(1)) {
    const MeshShape shape(std::make_shared<const Mesh>(Mesh{mesh}), {});
    return contains(mesh_solid(shape, {Vec3(0), axes}), axes * point);
}

TriangleMesh block(const Vec3& size, int cuts = 1) {
    return boxes_mesh({{size * Vec3(-0.5, 0, -0.5), size * Vec3(0.5, 1, 0.5)}}, cuts);
}

TriangleMesh with_no_bottom(const TriangleMesh& mesh) {
    return without(mesh, [](const Vec3& middle) { return middle.y == 0; });
}

const Vec3 heart(0, 0.5, 0);  // Straight under a corner of the top's triangles.

}  // namespace

TEST_CASE("a dirty mesh holds the points that the clean one does") {
    Random random(1);
    for (int trial = 0; trial < 96; ++trial) {
        CAPTURE(trial);
        const Vec3 size = random.point(0.4, 1.8);
        TriangleMesh mesh = block(size, random.whole(3, 4));
        const Vec3 spot = random_direction(random) + Vec3(0, (trial & 1) * 1.5, 0);
        if ((trial & 2) != 0) {
            const auto toward_spot = [&](const auto& triangle) {
                return glm::dot(glm::normalize(mesh.vertices[triangle[0]] / size - heart), spot);
            };
            mesh.triangles.erase(std::max_element(
                mesh.triangles.begin(), mesh.triangles.end(),
                [&](const auto& a, const auto& b) { return toward_spot(a) < toward_spot(b); }));
        }
        if ((trial & 1) != 0) mesh = with_no_bottom(mesh);
        if ((trial & 4) != 0) mesh = subdivided(mesh, random, 0.3);
        if ((trial & 8) != 0) mesh = cracked(mesh, 0.002);
        if ((trial & 16) != 0) mesh = inside_out(mesh);
        const Mat3 baked = rotation_about_y(trial < 32 ? 0 : random.real(-3, 3));
        const Mat3 axes =
            rotation_about_y(random.real(-3, 3)) * Mat3(trial < 64 ? 1 : -1, 0, 0, 0, 1, 0, 0, 0, 1);
        const MeshShape shape(std::make_shared<const Mesh>(Mesh{turned(mesh, baked)}), {});
        for (int n = 0; n < 100; ++n) {
            const Vec3 point = n % 2 == 0 ? random.point(-0.7, 0.7) : glm::round(random.point(-4, 4)) / 6.0;
            const double out = largest(glm::abs(point)) - 0.5;
            if (std::abs(out) < 0.1) continue;
            REQUIRE(contains(mesh_solid(shape, {Vec3(0), axes}), axes * baked * ((point + heart) * size)) ==
                    (out < 0));
        }
    }
}

TEST_CASE("a closed mesh is solid however it is wound, with fins, inner faces and overlapping parts") {
    TriangleMesh mesh = cube_mesh(2);
    SUBCASE("some faces each way") {
        for (std::size_t triangle = 0; triangle < mesh.triangles.size(); triangle += 3)
            std::swap(mesh.triangles[triangle][0], mesh.triangles[triangle][1]);
    }
    SUBCASE("with a fin") {
        add_triangle(mesh, {-0.5, 1, -0.5}, {-0.5, 1, 0}, {0, 3, 0});
    }
    SUBCASE("with a shelf inside") {
        add_sheet(mesh, {-0.5, 0.5, -0.5}, {1, 0, 0}, {0, 0, 1}, 2);
    }
    SUBCASE("with a mirrored part that overlaps it") {
        mesh = joined(mesh, inside_out(boxes_mesh({{{-0.2, 0.2, -0.2}, {0.2, 1.4, 0.2}}})));
    }
    SUBCASE("with a face for each side") {
        mesh = joined(mesh, inside_out(mesh));
    }
    CHECK(holds(mesh, {0, 0.45, 0}));
    CHECK(holds(mesh, {0, 0.55, 0}));
    CHECK_FALSE(holds(mesh, {0, -0.5, 0}));
    CHECK_FALSE(holds(mesh, {0.5, -0.5, 0.5}));
}

TEST_CASE("a cavity is empty, and what stands in a room of the same mesh is solid") {
    const TriangleMesh small = boxes_mesh({{{-0.2, 0.2, -0.2}, {0.2, 0.8, 0.2}}});
    CHECK(holds(joined(cube_mesh(), inside_out(small)), {0.3, 0.5, 0}));
    CHECK_FALSE(holds(joined(cube_mesh(), inside_out(small)), heart));
    const TriangleMesh furnished = joined(inside_out(block(Vec3(4))), small);
    CHECK(holds(furnished, heart));
    CHECK_FALSE(holds(furnished, {1, 0.5, 0}));
}

TEST_CASE("what is open at the top is hollow, and solid once it is turned over") {
    const Mat3 over(1, 0, 0, 0, -1, 0, 0, 0, -1);
    const TriangleMesh vase = lathe({{0, 0}, {0.15, 0}, {0.15, 0.3}, {0.03, 0.4}, {0.03, 0.5}});
    const TriangleMesh bowl = lathe({{0, 0}, {0.1, 0}, {0.2, 0.15}, {0.1, 0.3}});
    const TriangleMesh crate = without(cube_mesh(), [](const Vec3& middle) { return middle.y == 1; });
    for (const TriangleMesh& mesh :
         {pot_mesh(), vase, bowl, crate, inside_out(pot_mesh()), cracked(pot_mesh(), 0.002)}) {
        CHECK_FALSE(holds(mesh, {0.01, 0.1, 0}));
        CHECK(holds(mesh, {0.01, 0.1, 0}, over));
    }
}

TEST_CASE("a room is hollow from 2 m tall and over 1 m wide, as it is placed") {
    for (const bool is_inward : {true, false}) {
        const auto room = [&](const Vec3& size) {
            return is_inward ? inside_out(block(size)) : with_no_bottom(block(size));
        };
        CHECK_FALSE(holds(room({1.01, 2, 1.01}), heart));
        CHECK(holds(room({5, 1.99, 5}), heart));
        CHECK(holds(room({5, 3, 1}), heart));
        CHECK(holds(turned(room({5, 3, 0.9}), rotation_about_y(0.7)), heart));
        CHECK_FALSE(holds(room(Vec3(1)), heart, Mat3(3)));
        CHECK(holds(room(Vec3(3)), heart, Mat3(0.3)));
    }
    CHECK(holds(block(Vec3(3)), heart, Mat3(-1, 0, 0, 0, 1, 0, 0, 0, 1)));
}

TEST_CASE("a doorway makes a room hollow, and a small hole does not") {
    const auto with_a_hole = [](const Bounds& hole) {
        return without(block({4, 3, 4}, 6), [&](const Vec3& middle) { return meet(hole, {middle, middle}); });
    };
    CHECK_FALSE(holds(with_a_hole({{0, 0, 2}, {0.67, 2, 2}}), heart));
    CHECK(holds(with_a_hole({{0, 0, 2}, {0.67, 1, 2}}), heart));
    CHECK(holds(with_a_hole({{0, 3, 0}, {0.67, 3, 0.67}}), heart));
    CHECK(holds(with_a_hole({{0, 0, 0}, {0.67, 0, 0.67}}), {0.3, 0.5, 0.3}));
}

TEST_CASE("terrain and other bent sheets have no inside, but a pyramid with no bottom has") {
    CHECK_FALSE(holds(
        land_mesh(20, 20, [](double x, double z) { return std::sin(x * 0.15708) * std::sin(z * 0.15708); }),
        {10, 0.5, 10}));
    const TriangleMesh rough =
        land_mesh(20, 60, [](double x, double z) { return 0.9 * std::sin(2 * x) * std::sin(2 * z); });
    CHECK_FALSE(holds(rough, {0.785, 0.4, 0.785}));
    CHECK_FALSE(holds(rough, {2.356, -0.4, 0.785}));
    CHECK_FALSE(holds(
        without(cube_mesh(), [](const Vec3& middle) { return middle.y == 0 || std::abs(middle.z) == 0.5; }),
        {0, 0.9, 0}));
    CHECK(holds(lathe({{1, 0}, {0, 0.8}}, 4), heart));
}

TEST_CASE("what enters through a missing bottom collides, and what only closes it does not") {
    const Item counter = model("counter", bottomless_cube(), {0, 1, 0});
    for (const bool as_mesh : {false, true}) {
        const auto post = [&](double height) {
            return as_mesh ? model("post", block({0.2, height, 0.2}))
                           : box("post", Vec3(0), {0.2, height, 0.2});
        };
        CHECK(found_in(scene_of(counter, post(1.0005)), only({Rule::collision})).empty());
        const std::vector<Finding> found = findings_in(scene_of(counter, post(1.1)), only({Rule::collision}));
        REQUIRE(found.size() == 1);
        CHECK(std::abs(found[0].depth.value_or(0) - 0.1) < 0.002);
    }
}
