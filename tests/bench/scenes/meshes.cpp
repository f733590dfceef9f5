#include <plumb/check.hpp>
#include <plumb/runtime.hpp>

#include "bench/measure.hpp"
#include "geometry/frame.hpp"
#include "parts.hpp"
#include "support/meshes.hpp"
#include "support/scenes.hpp"

namespace plumb::bench {
namespace {

/// Twenty pairs of rocks a metre wide, each its own mesh, a little sunk in a floor.
Scene rock_pairs(double apart) {
    Scene scene = testing::scene_of(testing::fixed(testing::box("floor", {40, -1, 0}, {100, 1, 10})));
    for (int n = 0; n < 40; ++n) {
        const int pair = n / 2;
        scene.items.push_back(testing::model(fmt::format("rock_{}", n),
                                             testing::blob_mesh(5000, Vec3(0), 0.5),
                                             {4 * pair + n % 2 * apart, 0.4, 0}));
        scene.items.back().rotation = Vec3(0, n, 0);
    }
    return scene;
}

TriangleMesh bush_mesh(int leaves, testing::Random& random) {
    TriangleMesh bush;
    for (int leaf = 0; leaf < leaves; ++leaf) {
        const Vec3 spot = testing::random_direction(random) * std::cbrt(random.real(0, 1));
        const Mat3 axes = euler_rotation(random.point(-3, 3));
        testing::add_sheet(bush, Vec3(0, 0.4, 0) + spot * Vec3(0.7, 0.55, 0.7), axes[0] * 0.18,
                           axes[1] * 0.12);
    }
    return bush;
}

/// 2,000 bushes of loose leaves, partly sunk in rolling ground. Some reach into each other.
Scene bushes_on_terrain(int leaves) {
    const auto height = [](double x, double z) { return 2 * std::sin(x / 11) * std::cos(z / 9); };
    TriangleMesh ground = testing::sheet_mesh(Vec3(0), {0, 0, 110}, {110, 0, 0}, 128);
    for (Vec3& vertex : ground.vertices) vertex.y = height(vertex.x, vertex.z);
    Scene scene = testing::scene_of(testing::fixed(testing::model("ground", ground)));
    scene.ground.reset();
    testing::Random random(1);
    Item bush = testing::model("", bush_mesh(leaves, random));
    for (int n = 0; n < 2000; ++n) {
        const Vec2 spot =
            5.0 + Vec2(n % 45, n / 45) * 2.2 + Vec2{random.real(-0.6, 0.6), random.real(-0.6, 0.6)};
        bush.id = fmt::format("bush_{}", n);
        bush.position = at_height(spot, height(spot.x, spot.y));
        bush.rotation = Vec3(0, random.real(-3, 3), 0);
        scene.items.push_back(bush);
    }
    return scene;
}

/// Prints the time to build and check the second scene against the first, and returns their counts of
/// findings.
std::array<std::size_t, 2> compare_checks(const std::string& name, double target,
                                          const std::array<Scene, 2>& scenes, Profile profile) {
    CheckSettings settings;
    settings.profile = profile;
    std::array<std::size_t, 2> found{};
    const auto run = [&](std::size_t n) { found[n] = check(World(scenes[n]), settings).findings.size(); };
    const std::vector<double> best = race(5, {[&] { run(0); }, [&] { run(1); }});
    print_at_most(name, best[1] / best[0], target,
                  fmt::format("{:.3f} s against {:.3f} s", best[1], best[0]));
    return found;
}

}  // namespace

bool measure_mesh_levels() {
    set_thread_count(1);
    const auto rocks = compare_checks("rocks that overlap / the same apart", 3,
                                      {rock_pairs(2), rock_pairs(0.3)}, Profile::strict);
    const auto bushes = compare_checks("2000 bushes: time for ten times the leaves", 4,
                                       {bushes_on_terrain(150), bushes_on_terrain(1500)}, Profile::game);
    return expect(rocks[1] == rocks[0] + 20, "each pair of rocks collides") &&
           expect(bushes[0] + bushes[1] == 0, "the bushes have no fault");
}

}  // namespace plumb::bench
