#include "world/assembly/invariants.hpp"

#include <doctest/doctest.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "support/files.hpp"
#include "support/scenes.hpp"
#include "world/assembly/plan_entries.hpp"

using namespace plumb;
using namespace plumb::testing;

namespace {

/// A sound world that has every kind of link, laid open to damage.
struct OpenWorld {
    World world{scene_of(wall("w", {0, 0}, {4, 0}), slab("s", rectangle(0, 0, 4, 4)),
                         hung(box("shelf", {2, 1, 0}), "w"), hung(box("art", {1, 1, 0}), "w"),
                         hung(box("cup", {0, 1, 0}), "shelf", Attachment::none), box("chair", {2, 0, 2}))};
    WorldState& state = const_cast<WorldState&>(world.state());

    [[nodiscard]] BodyId id(std::string_view name) const { return state.find_body(name); }
    Body& body(std::string_view name) { return state.bodies[id(name)]; }
};

std::string broken_after(void (*damage)(OpenWorld&)) {
    OpenWorld open;
    REQUIRE(broken_invariant(open.state).empty());
    damage(open);
    return std::string(broken_invariant(open.state));
}

}  // namespace

TEST_CASE("the world's validator names each kind of damage to the links") {
    CHECK_SAYS(broken_after([](OpenWorld& w) { w.body("cup").parent = w.id("art"); }), "another parent");
    CHECK_SAYS(broken_after([](OpenWorld& w) { w.body("cup").next_sibling = w.id("cup"); }), "siblings");
    CHECK_SAYS(broken_after([](OpenWorld& w) { w.body("cup").level = 1; }), "parent's level");
    CHECK_SAYS(broken_after([](OpenWorld& w) { w.body("cup").depth = 1; }), "one deeper");
    CHECK_SAYS(broken_after([](OpenWorld& w) { w.body("chair").depth = 1; }), "a root has ancestors");
    CHECK_SAYS(broken_after([](OpenWorld& w) { w.body("shelf").first_child = no_body; }), "not among");
    CHECK_SAYS(broken_after([](OpenWorld& w) { w.body("cup").far_ancestor = w.id("art"); }), "jump pointer");
    CHECK_SAYS(broken_after([](OpenWorld& w) { w.state.scene.items[2].id = "mug"; }), "not found by its id");
    CHECK_SAYS(broken_after([](OpenWorld& w) { w.state.scene.items[2].parent = "art"; }), "that it names");
    CHECK_SAYS(broken_after([](OpenWorld& w) { w.body("chair").slab = w.id("w"); }), "slab that is gone");
    CHECK_SAYS(broken_after([](OpenWorld& w) { w.state.free_bodies.push_back(0); }), "miscounted");
}

TEST_CASE("the world's validator finds an index that is out of step with the bodies") {
    CHECK_SAYS(broken_after([](OpenWorld& w) { w.state.tree.remove(w.id("cup")); }), "the tree");
    CHECK_SAYS(broken_after([](OpenWorld& w) { w.state.items[3].origin.x += 0.01; }), "the tree");
    CHECK_SAYS(broken_after([](OpenWorld& w) { plan_index_of(w.state).set(w.id("cup"), {}); }), "plan index");
    CHECK_SAYS(broken_after([](OpenWorld& w) { list_on_level(w.state, w.id("s"), Listing::withdraw); }),
               "grids");
    CHECK_SAYS(broken_after([](OpenWorld& w) { list_on_level(w.state, w.id("w"), Listing::enter); }),
               "grids");
    CHECK_SAYS(broken_after([](OpenWorld& w) { w.state.walls[0].intervals.reset(); }), "grids");
}

TEST_CASE("an edit of a damaged world aborts in just the builds that validate edits") {
    OpenWorld open;
    open.body("cup").depth = 7;
    const pid_t child = fork();
    if (child == 0) {
        std::signal(SIGABRT, [](int /*signal*/) { _exit(1); });
        close(STDERR_FILENO);
        open.world.remove("chair");
        _exit(0);
    }
    int status = 0;
    REQUIRE(waitpid(child, &status, 0) == child);
    REQUIRE(WIFEXITED(status));
    CHECK(WEXITSTATUS(status) == (validates_edits ? 1 : 0));
}
