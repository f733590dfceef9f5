#include <doctest/doctest.h>

#include <numbers>

#include "solids/surface.hpp"
#include "solids/surface_samples.hpp"
#include "support/meshes.hpp"
#include "support/shapes.hpp"

using namespace plumb;
using namespace plumb::testing;

namespace {

/// Convex, and of about 600 triangles.
TriangleMesh egg_mesh(const Mat3& axes) {
    constexpr int rings = 14;
    std::vector<Vec2> profile;
    for (int ring = 0; ring <= rings; ++ring) {
        const double angle = std::numbers::pi * ring / rings;
        profile.emplace_back(ring % rings == 0 ? 0 : std::sin(angle), -std::cos(angle));
    }
    return turned(lathe(profile), axes);
}

TriangleMesh random_egg(Random& random) {
    const Vec3 radii = random.point(0.3, 0.7);
    return egg_mesh(euler_rotation(random.point(-3, 3)) * Mat3(radii.x, 0, 0, 0, radii.y, 0, 0, 0, radii.z));
}

/// For convex meshes: the least that they overlap along any of many directions.
double plain_convex_depth(const Item& a, const Item& b, Random& random) {
    const auto reach = [](const Item& item, const Vec3& way) {
        double most = -infinity;
        for (const Vec3& vertex : item.mesh->geometry.vertices)
            most = std::max(most, glm::dot(item.position + vertex, way));
        return most;
    };
    double least = infinity;
    Vec3 best{0};
    for (int step = 0; step < 1200; ++step) {
        const Vec3 way =
            glm::normalize(best + random_direction(random) * (step < 600 ? 100 : random.real(0, 0.2)));
        const double depth = reach(a, -way) + reach(b, way);
        if (depth < least) best = way;
        least = std::min(least, depth);
    }
    return least;
}

}  // namespace

TEST_CASE("the estimate for two curved meshes is near the shortest move, parts them, and decides no graze") {
    const CheckSettings settings = only({Rule::collision, Rule::graze});
    Random random(11);
    int seen = 0;
    for (int trial = 0; trial < 24 / thinning; ++trial) {
        CAPTURE(trial);
        Item a =
            model("a", random_egg(random), Vec3(0, 5, 0) + random_direction(random) * random.real(0.1, 0.9));
        const Item b = fixed(model("b", random_egg(random), {0, 5, 0}));
        const double depth = plain_convex_depth(a, b, random);
        if (depth < 0.02) continue;
        ++seen;
        const Finding found = findings_in(scene_of(a, b), settings).at(0);
        CHECK(found.depth.value_or(0) >= 0.99 * depth - 0.002);
        CHECK(found.depth.value_or(0) <= 1.07 * depth + 0.002);

        Item parted = a;
        parted.position += found.move.value_or(Vec3(0));
        CHECK(findings_in(scene_of(parted, b), settings).empty());
        CHECK(plain_convex_depth(parted, b, random) < 0.004);

        if (depth > 0.3) continue;
        a.margin = 1.005 * depth;
        CHECK(found_in(scene_of(a, b), settings) == "graze a b");
        a.margin = 0.98 * depth - 0.003;
        CHECK(found_in(scene_of(a, b), settings) == "collision a b");
    }
    CHECK(seen > 16 / thinning);
}

TEST_CASE("one ball reaches as far into another as their radii say") {
    for (const double apart : {0.2, 0.6, 0.9}) {
        const Item ball = model("a", egg_mesh(Mat3(0.5)), {apart, 5, 0});
        const Item other = fixed(model("b", egg_mesh(Mat3(0.5)), {0, 5, 0}));
        const Finding found = findings_in(scene_of(ball, other), only({Rule::collision})).at(0);
        CHECK(std::abs(found.penetration.value_or(0) / std::min(1 - apart, 0.5) - 1) < 0.1);
    }
}

TEST_CASE("the nearest face and the extent of a stretched and slanted mesh are those of all its triangles") {
    Random random(12);
    const MeshShape shape(model("", blob_mesh(9000, Vec3(0), 1)).mesh, {});
    for (int trial = 0; trial < 40 / thinning; ++trial) {
        const Frame frame{random.point(-9, 9),
                          {random.point(-2, 2), random.point(-2, 2), random.point(-2, 2)}};
        const Vec3 point = frame.point(random.point(-1.5, 1.5));
        double nearest = infinity;
        double highest = -infinity;
        for (const auto& [a, b, c] : shape.geometry().triangles) {
            const std::vector<Vec3>& at = shape.geometry().vertices;
            const TriangleCorners corners{frame.point(at[a]), frame.point(at[b]), frame.point(at[c])};
            nearest = std::min(nearest, glm::distance(point, nearest_on_triangle(point, corners)));
            highest = std::max({highest, corners[0].y, corners[1].y, corners[2].y});
        }
        const Solid solid = mesh_solid(shape, frame);
        CHECK(nearest_surface(solid, point, Surfaces::drawn).value_or(SurfacePoint{}).distance ==
              doctest::Approx(nearest));
        CHECK(std::abs(tight_bounds(solid).max.y - highest) < 1e-4);
    }
}

TEST_CASE("each side of a stretched mesh, and a box beside it, get samples by their areas") {
    const MeshShape shape(model("", boxes_mesh({{Vec3(0), Vec3(1)}}, 3)).mesh, {});
    const std::array solids{mesh_solid(shape, {Vec3(0), Mat3(4, 0, 0, 0, 1, 0, 0, 0, 1)}),
                            box_solid({Vec3(10), Vec3(11)})};
    const std::vector<Vec3> points = surface_samples(solids, 2400);
    REQUIRE(points.size() == 2400);
    const auto count_at = [&](int axis, double level) {
        return std::count_if(points.begin(), points.end(),
                             [&](const Vec3& point) { return std::abs(point[axis] - level) < 1e-9; });
    };
    CHECK(std::abs(count_at(0, 4) - 100) <= 18);
    CHECK(std::abs(count_at(1, 1) - 400) <= 18);
    CHECK(std::abs(count_at(1, 11) - 100) <= 2);
}
