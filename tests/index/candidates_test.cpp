#include <doctest/doctest.h>

#include <map>
#include <set>

#include "index/block_grid.hpp"
#include "index/crowding.hpp"
#include "index/hash_grid.hpp"
#include "index/point_cloud.hpp"
#include "support/scenes.hpp"

using namespace plumb;
using namespace plumb::testing;

namespace {

/// From a centimetre to a kilometre across.
Bounds random_bounds(Random& random, const Vec3& around) {
    const Vec3 corner = around + random.point(-50, 50);
    return {corner,
            corner + random.point(0.1, 1) * std::pow(10, random.real(-1, random.chance(0.05) ? 3 : 1.3))};
}

}  // namespace

TEST_CASE("the box tree misses nothing, built at once and through edits") {
    for (const Vec3& around : {Vec3(0), Vec3(528980.85, 12, -9e8)}) {
        Random random(1);
        std::vector<Bounds> boxes(400);
        for (Bounds& bounds : boxes) bounds = random.chance(0.8) ? random_bounds(random, around) : Bounds{};
        BoxTree tree(boxes.size(), [&](BoxTree::Id id) { return boxes[id]; });
        for (int step = 0; step < 1500; ++step) {
            const auto edited = static_cast<BoxTree::Id>(random.whole(0, 399));
            tree.set(edited, boxes[edited] = random.chance(0.8) ? random_bounds(random, around) : Bounds{});
            REQUIRE(tree.broken_invariant().empty());
            Bounds wanted = random_bounds(random, around);
            if (!is_empty(boxes[edited]) && step % 2 == 0) wanted = {boxes[edited].max, boxes[edited].max};
            std::multiset<BoxTree::Id> found;
            tree.query(wanted, [&](BoxTree::Id id) { return found.insert(id) != found.end(); });
            std::multiset<BoxTree::Id> in_subtree;
            tree.walk_from(
                tree.subtree_around(wanted), 0,
                [&](const Bounds& box) { return meet(box, wanted) ? 0 : infinity; },
                [&](BoxTree::Id id) { in_subtree.insert(id); });
            for (BoxTree::Id id = 0; id < boxes.size(); ++id) {
                if (meet(boxes[id], wanted) && !in_subtree.contains(id)) FAIL("the subtree lacks ", id);
                if (found.count(id) != (meet(boxes[id], wanted) ? 1U : 0U))
                    REQUIRE((found.count(id) == 1 && meet(grown(boxes[id], 0.001), wanted)));
            }
        }
    }
}

TEST_CASE("the projection of a point cloud holds every point, and little more") {
    Random random(6);
    for (int trial = 0; trial < 300; ++trial) {
        const Vec3 around = random.point(-1, 1) * std::pow(10, random.real(-3, 9));
        const double size = std::pow(10, random.real(-3, 4));
        const Vec3 axis = random.point(-1, 1) * std::pow(10, random.real(-9, 9));
        std::vector<Vec3> points(random.whole(1, 30));
        Interval plain = nowhere;
        for (Vec3& point : points) {
            point = around + random.point(-size, size);
            plain = {std::min(plain.low, glm::dot(point, axis)), std::max(plain.high, glm::dot(point, axis))};
        }
        const Interval projection = PointCloud(points).projection(axis);
        REQUIRE(projection.low <= plain.low);
        REQUIRE(projection.high >= plain.high);
        REQUIRE(projection.length() - plain.length() < (size + 1) * 1e-5 * glm::length(axis));
    }
}

TEST_CASE("the crowded entries are those that overlap another") {
    Random random(4);
    std::vector<Bounds> boxes(600);
    for (Bounds& bounds : boxes) {
        const Vec3 corner = glm::round(random.point(0, 20));
        bounds = {corner, corner + glm::round(random.point(1, 2))};
    }
    std::set<BoxTree::Id> wanted;
    for (BoxTree::Id id = 0; id < boxes.size(); ++id) {
        if (std::count_if(boxes.begin(), boxes.end(),
                          [&](const Bounds& other) { return depth_of(boxes[id], other) > 0; }) > 1)
            wanted.insert(id);
    }
    std::vector<BoxTree::Id> found =
        crowded_entries(BoxTree(boxes.size(), [&](BoxTree::Id id) { return boxes[id]; }), 0.001);
    std::sort(found.begin(), found.end());
    CHECK(found == std::vector<BoxTree::Id>(wanted.begin(), wanted.end()));
    CHECK(wanted.size() < 500);
}

TEST_CASE("the hash grid reports each rectangle that overlaps, once") {
    Random random(2);
    HashGrid grid;
    std::map<HashGrid::Id, Rect> plain;
    for (int step = 0; step < 3000; ++step) {
        const auto edited = static_cast<HashGrid::Id>(random.whole(0, 200));
        if (const auto known = plain.find(edited); known != plain.end()) {
            grid.remove(edited, known->second);
            plain.erase(known);
        } else {
            grid.insert(edited, plain[edited] = in_plan(random_bounds(random, Vec3(0))));
        }
        REQUIRE(grid.broken_invariant().empty());
        const Rect wanted = in_plan(random_bounds(random, Vec3(0)));
        std::multiset<HashGrid::Id> found;
        std::multiset<HashGrid::Id> meeting;
        grid.query(wanted, [&](HashGrid::Id id) { found.insert(id); });
        for (const auto& [id, rect] : plain) {
            if (meet(rect, wanted)) meeting.insert(id);
        }
        REQUIRE(found == meeting);
    }
    for (const auto& [id, rect] : plain) grid.remove(id, rect);
    CHECK(grid.cells_taken() == 0);
}

TEST_CASE("in the hash grid, neighbours that touch share no cell, and a huge rectangle takes four") {
    HashGrid grid;
    grid.insert(0, {{0, 0}, {2, 2}});
    CHECK(grid.cells_taken() == 1);
    int found = 0;
    grid.query({{2, 0}, {4, 2}}, [&](HashGrid::Id /*id*/) { ++found; });
    CHECK(found == 0);
    grid.insert(1, {{-5000, -5000}, {5000, 5000}});
    CHECK(grid.cells_taken() == 5);
}

TEST_CASE("the block grid holds what a set holds, and finds the cell under each") {
    Random random(3);
    const auto random_cell = [&] {
        return Cell{random.whole(-5, 2), random.whole(-9, 9) * (random.chance(0.1) ? 100'000'000 : 1),
                    random.whole(-2, 2)};
    };
    std::vector<Cell> repeated;
    const std::vector<Cell> first{{0, 0, 0}, {-1, -1, -1}, {0, 0, 0}};
    BlockGrid grid(first, repeated);
    CHECK(repeated == std::vector<Cell>{{0, 0, 0}});
    std::set<Cell> plain(first.begin(), first.end());
    for (int step = 0; step < 3000; ++step) {
        const Cell cell = random_cell();
        const bool present = random.chance(0.3);
        grid.set(cell, present);
        present ? static_cast<void>(plain.insert(cell)) : static_cast<void>(plain.erase(cell));
        const Cell from = random_cell();
        std::optional<Cell> under;
        for (const Cell& other : plain) {
            if (other[0] == from[0] && other[2] == from[2] && other[1] < from[1]) under = other;
        }
        REQUIRE(grid.first_under(from) == under);
    }
    CHECK(grid.sorted_cells() == std::vector<Cell>(plain.begin(), plain.end()));
    CHECK(grid.size() == plain.size());
}
