#include <doctest/doctest.h>

#include "index/box_tree.hpp"
#include "index/hash_grid.hpp"
#include "support/files.hpp"

namespace plumb {

/// A sound tree of ids 0 to 7, with some free nodes.
struct BoxTreeDamage {
    BoxTreeDamage() {
        for (BoxTree::Id id = 0; id < 9; ++id) tree.set(id, {Vec3(id), Vec3(id + 1)});
        tree.remove(8);
    }

    BoxTree tree;
    decltype(BoxTree::nodes_)& nodes = tree.nodes_;
    decltype(BoxTree::parents_)& parents = tree.parents_;
    decltype(BoxTree::leaves_)& leaves = tree.leaves_;
    std::uint32_t& root = tree.root_;
    std::uint32_t& first_free = tree.first_free_;
};

/// A sound grid with one entry over four cells, which are its first four runs, and a free run after them.
struct HashGridDamage {
    HashGridDamage() {
        grid.insert(1, {{1.5, 1.5}, {2.5, 2.5}});
        grid.insert(2, {{9, 9}, {9.5, 9.5}});
        grid.remove(2, {{9, 9}, {9.5, 9.5}});
    }

    HashGrid grid;
    decltype(HashGrid::stays_)& stays = grid.stays_;
    std::vector<std::uint32_t>& free_runs = grid.free_runs_;
    std::vector<std::uint32_t>& entries_in_tier = grid.entries_in_tier_;
};

TEST_CASE("the box tree's validator names each kind of damage") {
    using Parts = BoxTreeDamage;
    const auto after = [](void (*damage)(Parts&)) {
        Parts parts;
        REQUIRE(parts.tree.broken_invariant().empty());
        damage(parts);
        return std::string(parts.tree.broken_invariant());
    };
    CHECK_SAYS(after([](Parts& t) { t.root = t.leaves[0]; }), "has a parent");
    CHECK_SAYS(after([](Parts& t) { t.nodes[t.leaves[7]].box.max[1] += 1; }), "not the smallest");
    CHECK_SAYS(after([](Parts& t) { t.nodes[t.root].box.min[0] -= 1; }), "not the smallest");
    CHECK_SAYS(after([](Parts& t) { t.parents[t.leaves[3]] = t.leaves[4]; }), "only parent");
    CHECK_SAYS(after([](Parts& t) { t.nodes[t.root].left = t.root; }), "only parent");
    CHECK_SAYS(after([](Parts& t) { std::swap(t.leaves[1], t.leaves[2]); }), "not found by its id");
    CHECK_SAYS(after([](Parts& t) { t.leaves[8] = t.first_free; }), "not in the tree");
    CHECK_SAYS(after([](Parts& t) { t.first_free = t.leaves[5]; }), "free node is in use");
    CHECK_SAYS(after([](Parts& t) { t.first_free = BoxTree::none; }), "neither in use nor free");
}

TEST_CASE("the hash grid's validator names each kind of damage") {
    using Parts = HashGridDamage;
    const auto after = [](void (*damage)(Parts&)) {
        Parts parts;
        REQUIRE(parts.grid.broken_invariant().empty());
        damage(parts);
        return std::string(parts.grid.broken_invariant());
    };
    CHECK_SAYS(after([](Parts& g) { g.stays[2].count = 0; }), "wrong count");
    CHECK_SAYS(after([](Parts& g) { g.stays[2].place.x = 77; }), "not found by its place");
    CHECK_SAYS(after([](Parts& g) { g.stays[2].rect.max.x = 50; }), "wrong cell");
    CHECK_SAYS(after([](Parts& g) { g.stays[2].id = 5; }), "the cells that it covers");
    CHECK_SAYS(after([](Parts& g) { ++g.entries_in_tier[1]; }), "miscounted");
    CHECK_SAYS(after([](Parts& g) { g.free_runs[0] = 3; }), "free run is in use");
    CHECK_SAYS(after([](Parts& g) { g.free_runs[0] = HashSlots::none; }), "neither in use nor free");
}

}  // namespace plumb
