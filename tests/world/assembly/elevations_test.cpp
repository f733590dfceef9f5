#include <doctest/doctest.h>

#include <map>

#include "support/brute_force.hpp"
#include "support/scenes.hpp"

using namespace plumb;
using namespace plumb::testing;

namespace {

Scene random_floors(Random& random) {
    Scene scene = scene_of();
    for (int n = 0; n < 6; ++n) {
        const Vec2 middle = random_spot(random, -6, 6);
        scene.slabs.push_back(
            slab(fmt::format("s{}", n), random_star(random, middle, 6), 0.1 * random.whole(-2, 3) + 0.05));
        for (int hole = random.whole(0, 2); hole > 0; --hole)
            scene.slabs.back().holes.push_back(random_star(random, middle + random_spot(random, -3, 3), 2));
    }
    return scene;
}

const Slab* plain_lifter(const Scene& scene, const Item& item) {
    const PlainBox shape = plain_box(item);
    Polygon footprint;
    for (const Vec2& sign : rectangle(-1, -1, 1, 1))
        footprint.push_back(in_plan(shape.middle + shape.axes * (at_height(sign, 0) * (shape.half - 0.01))));
    const Slab* best = nullptr;
    for (const Slab& one : scene.slabs) {
        const bool overlaps = plain_encloses(one.polygon, footprint[0]) ||
                              plain_encloses(footprint, one.polygon[0]) ||
                              plain_edges_cross(footprint, one.polygon);
        if (overlaps && !plain_in_a_hole(one.holes, in_plan(item.position)) &&
            (best == nullptr || one.elevation > best->elevation))
            best = &one;
    }
    return best;
}

/// The share of the wall that each elevation holds, by sampling along its faces.
std::map<double, double> plain_shares(const Scene& scene, const Wall& carried) {
    constexpr int samples = 300;
    const Vec2 step = carried.end - carried.start;
    const Vec2 out = glm::normalize(Vec2(-step.y, step.x)) * (carried.thickness / 2);
    const auto highest_at = [&](const Vec2& point) {
        double highest = -infinity;
        for (const Slab& one : scene.slabs) {
            if (one.elevation > highest && plain_encloses(one.polygon, point) &&
                !plain_in_a_hole(one.holes, point))
                highest = one.elevation;
        }
        return highest == -infinity ? infinity : highest;
    };
    std::map<double, double> shares;
    for (int sample = 0; sample < samples; ++sample) {
        const Vec2 point = carried.start + step * ((sample + 0.5) / samples);
        shares[std::min(highest_at(point + out), highest_at(point - out))] += 1.0 / samples;
    }
    shares.erase(infinity);
    return shares;
}

}  // namespace

TEST_CASE("an item is lifted by the slab that a plain search finds") {
    Random random(1);
    int lifted = 0;
    for (int trial = 0; trial < 25; ++trial) {
        Scene scene = random_floors(random);
        for (int n = 0; n < 60; ++n)
            scene.items.push_back(box(fmt::format("i{}", n), at_height(random_spot(random, -11, 11), 0),
                                      random.point(0.05, n % 10 == 0 ? 12 : 2), random.real(-3, 3)));
        const Elevations found = World(scene).elevations();
        for (std::size_t n = 0; n < scene.items.size(); ++n) {
            const Slab* wanted = plain_lifter(scene, scene.items[n]);
            REQUIRE(found.items.at(n).base.slab.value_or("") == (wanted != nullptr ? wanted->id : ""));
            REQUIRE(found.items.at(n).base.elevation == (wanted != nullptr ? wanted->elevation : 0));
            lifted += wanted != nullptr ? 1 : 0;
        }
    }
    CHECK(lifted > 300);
}

TEST_CASE("a wall stands on the elevation that sampling along its faces elects") {
    Random random(2);
    int compared = 0;
    for (int trial = 0; trial < 120; ++trial) {
        const Scene scene = random_floors(random);
        const Wall carried =
            wall("w", random_spot(random, -7, 7), random_spot(random, -7, 7), random.real(0.1, 0.5));
        const std::map<double, double> shares = plain_shares(scene, carried);
        if (shares.empty() || glm::distance(carried.start, carried.end) < 3) continue;
        const auto longest = std::max_element(
            shares.begin(), shares.end(), [](const auto& a, const auto& b) { return a.second < b.second; });
        const auto rivals = std::count_if(shares.begin(), shares.end(), [&](const auto& share) {
            return share.second > longest->second - 0.04;
        });
        if (rivals > 1 || longest->second < 0.05) continue;
        ++compared;
        REQUIRE(World(scene).slab_under(carried).elevation == longest->first);
    }
    CHECK(compared > 60);
}

TEST_CASE("every edge of a slab and of its hole gives the same answer") {
    const World world(
        scene_of(slab("s", {{0, 0}, {4, 0}, {6, 3}, {4, 6}, {0, 6}}, 0.3, {rectangle(1, 1, 3, 3)})));
    for (const Vec2& on : Polygon{{2, 0},
                                  {5, 1.5},
                                  {5, 4.5},
                                  {2, 6},
                                  {0, 3},
                                  {0, 0},
                                  {6, 3},
                                  {2, 1},
                                  {3, 2},
                                  {2, 3},
                                  {1, 2},
                                  {3, 3}})
        CHECK(world.slab_under(0, on).elevation == 0.3);
    for (const Vec2& off : Polygon{{2, -0.001}, {-0.001, 3}, {2, 1.001}, {2.999, 2}})
        CHECK_FALSE(world.slab_under(0, off).slab);
}

TEST_CASE("a footprint is drawn in by a centimetre, and a pin holds only while it overlaps") {
    const World world(
        scene_of(slab("floor", rectangle(0, 0, 9, 9)), slab("step", rectangle(0, 0, 2, 2), 0.4)));
    const auto pinned = [](const Vec3& position, const char* pin) {
        return with(box("a", position), [&](Item& item) { item.support_slab = pin; });
    };
    CHECK(world.slab_under(box("a", {2.495, 0, 1})).slab == "floor");
    CHECK(world.slab_under(box("a", {2.485, 0, 1})).slab == "step");
    CHECK(world.slab_under(pinned({1, 0, 1}, "floor")).slab == "floor");
    CHECK(world.slab_under(pinned({5, 0, 5}, "step")).slab == "floor");
    CHECK_FALSE(world.slab_under(pinned({1, 0, 1}, "ground")).slab);
}

TEST_CASE("a slab must lie under five centimetres of a wall, and half the wall takes the higher one") {
    const auto base_with = [](auto... slabs) {
        return World(scene_of(slabs...)).slab_under(wall("w", {0, 0}, {4, 0})).elevation;
    };
    CHECK(base_with(slab("s", rectangle(3.96, -1, 9, 1), 0.3)) == 0);
    CHECK(base_with(slab("s", rectangle(3.94, -1, 9, 1), 0.3)) == 0.3);
    CHECK(base_with(slab("low", rectangle(-1, -1, 9, 1), 0.1), slab("high", rectangle(2, -1, 9, 1), 0.3)) ==
          0.3);
    CHECK(base_with(slab("low", rectangle(-1, -1, 9, 1), 0.1), slab("high", rectangle(2.1, -1, 9, 1), 0.3)) ==
          0.1);
    CHECK(base_with(slab("low", rectangle(0, 0, 4, 4), 0.1), slab("deck", rectangle(0, -2, 4, -0.05), 1)) ==
          0.1);
}
