#include <doctest/doctest.h>

#include "support/brute_force.hpp"
#include "support/meshes.hpp"
#include "support/scenes.hpp"

using namespace plumb;
using namespace plumb::testing;

namespace {

using Facet = std::array<Vec3, 3>;

std::vector<Facet> facets_of(const Item& item) {
    const Mat3 rotation = euler_rotation(std::get<Vec3>(item.rotation));
    std::vector<Facet> facets;
    for (const auto& triangle : item.mesh->geometry.triangles) {
        Facet& facet = facets.emplace_back();
        for (std::size_t k = 0; k < 3; ++k)
            facet[k] = item.position + rotation * (item.mesh->geometry.vertices[triangle[k]] * item.scale);
    }
    return facets;
}

double plan_area(const Vec3& a, const Vec3& b, const Vec3& c) {
    return (b.x - a.x) * (c.z - a.z) - (b.z - a.z) * (c.x - a.x);
}

std::optional<double> height_over(const Vec3& point, const Facet& facet) {
    const auto& [a, b, c] = facet;
    const Vec3 shares =
        Vec3(plan_area(point, b, c), plan_area(a, point, c), plan_area(a, b, point)) / plan_area(a, b, c);
    if (!(smallest(shares) >= 0)) return std::nullopt;
    return point.y - glm::dot(shares, Vec3(a.y, b.y, c.y));
}

/// The least height of one facet over another is at a corner of either, or where their edges cross.
double least_height_over(const Facet& upper, const Facet& lower) {
    double least = infinity;
    for (std::size_t i = 0; i < 3; ++i) {
        least = std::min({least, height_over(upper[i], lower).value_or(infinity),
                          -height_over(lower[i], upper).value_or(-infinity)});
        for (std::size_t k = 0; k < 3; ++k) {
            const auto [a, b, c, d] = std::array{upper[i], upper[(i + 1) % 3], lower[k], lower[(k + 1) % 3]};
            const double along_upper = plan_area(c, d, a) / (plan_area(c, d, a) - plan_area(c, d, b));
            const double along_lower = plan_area(a, b, c) / (plan_area(a, b, c) - plan_area(a, b, d));
            if (along_upper >= 0 && along_upper <= 1 && along_lower >= 0 && along_lower <= 1)
                least = std::min(least, a.y + (b.y - a.y) * along_upper - c.y - (d.y - c.y) * along_lower);
        }
    }
    return least;
}

double least_height_over(const Item& rock, const Item& land) {
    const std::vector<Facet> uppers = facets_of(rock);
    double least = infinity;
    for (const Facet& lower : facets_of(land)) {
        constexpr double out_of_reach = 7;
        if (glm::distance(in_plan(lower[0]), in_plan(rock.position)) > out_of_reach) continue;
        for (const Facet& upper : uppers) least = std::min(least, least_height_over(upper, lower));
    }
    return least;
}

}  // namespace

TEST_CASE("a small mesh on large terrain is as far above it, or in it, as all pairs of triangles say") {
    Random random(5);
    TriangleMesh ground = sheet_mesh({-20, 0, -20}, {40, 0, 0}, {0, 0, 40}, 16);
    for (Vec3& vertex : ground.vertices) vertex.y = 0.6 * std::sin(vertex.x) * std::cos(vertex.z * 0.7);
    Item land = fixed(model("land", ground));
    Item rock = model("rock", blob_mesh(40, {0.1, 0.2, 0}, 0.5));
    for (int trial = 0; trial < 90; ++trial) {
        CAPTURE(trial);
        land.position = trial % 2 == 0 ? Vec3(0, 50, 0) : Vec3(52898.85, 50, -18352.1);
        land.rotation = random.point(-1, 1) * Vec3(0.1, 3, 0.1);
        land.scale = random.point(0.8, 1.3) * Vec3(random.chance(0.3) ? -1 : 1, 1, 1);
        rock.position = land.position + random.point(-8, 8);
        rock.rotation = random.point(-3, 3);
        rock.scale = random.point(0.4, 1.5);
        const double height = std::array{-0.02, 0.0002, 0.009, 0.011, 1.5}[trial % 5];
        rock.position.y += height - least_height_over(rock, land);

        const Scene scene = scene_of(land, rock);
        const Below below = World(scene).below("rock", {BelowMethod::box, infinity, {}, {0, 0.01}});
        REQUIRE(below.below == "land");
        REQUIRE(std::abs(below.gap.value_or(-1) - std::max(height, 0.0)) < 1e-6);
        const std::vector<Finding> found = findings_in(scene, only({Rule::collision}));
        REQUIRE(found.size() == (height < 0 ? 1U : 0U));
        if (height < 0) REQUIRE(found[0].depth.value_or(1) <= -height + 0.0011);
    }
}
