#include <doctest/doctest.h>

#include <future>
#include <numbers>
#include <plumb/runtime.hpp>

#include "support/files.hpp"
#include "support/random_scene.hpp"
#include "world/assembly/invariants.hpp"

using namespace plumb;
using namespace plumb::testing;

namespace {

std::string joined(const std::vector<std::string>& ids) {
    std::string text;
    for (const std::string& id : ids) text += id + " ";
    return text;
}

/// The answers to a seeded handful of questions, refusals included.
std::string some_answers(const World& world, std::uint64_t seed) {
    Random random(seed);
    RandomScene maker(random);
    std::string text;
    const auto ask = [&](const auto& question) { text += error_from([&] { text += question(); }) + "\n"; };
    for (int n = 0; n < 3; ++n) {
        ask([&] {
            const Below answer = world.below(maker.id('i'), {static_cast<BelowMethod>(random.whole(0, 2))});
            return fmt::format("{} {:.7f}", answer.below.value_or("-"), answer.gap.value_or(-1));
        });
        ask([&] {
            const RayHit hit =
                world.raycast({random.point(0, 12) * Vec3(1, 0.4, 1), random_direction(random)})
                    .value_or(RayHit{});
            return fmt::format("{} {:.7f}", hit.id, hit.distance);
        });
        ask([&] {
            const Placement placement = world.can_place(maker.item());
            return fmt::format("{} {} {}", joined(placement.conflict_ids), placement.reason,
                               placement.elevation);
        });
    }
    const Vec3 corner = random.point(0, 9) * Vec3(1, 0.3, 1);
    return text + joined(world.overlap({corner, corner + 2.0}).ids);
}

std::string all_answers(const World& world) {
    std::string text;
    for (const Finding& finding : check(world).findings) text += finding.message + "\n";
    const Elevations tables = world.elevations();
    for (const auto& row : tables.walls)
        text +=
            fmt::format("{} {} {} {}\n", row.id, row.base.slab.value_or("-"), row.base.elevation, row.top);
    for (const auto& row : tables.items)
        text += fmt::format("{} {} {}\n", row.id, row.base.slab.value_or("-"), row.base.elevation);
    return text;
}

/// Returns whether the world took the edit.
bool edit_at_random(World& world, Random& random) {
    RandomScene maker(random);
    return error_from([&] {
               const int choice = random.whole(0, 9);
               if (choice == 0) return world.set_block("b", maker.cell(), random.chance(0.5));
               if (choice == 1)
                   return static_cast<void>(world.remove(maker.any_id() + (random.chance(0.1) ? "o1" : "")));
               choice < 6 ? world.create(maker.object()) : world.update(maker.object());
           }) == "no error";
}

}  // namespace

TEST_CASE("after any edits, every answer is that of a fresh load") {
    Random random(1);
    World world(RandomScene(random).whole());
    int taken = 0;
    for (int step = 0; step < 5000 / thinning; ++step) {
        CAPTURE(step);
        taken += edit_at_random(world, random) ? 1 : 0;
        // Questions come round again, so that a stale answer in the cache would show.
        const auto seed = static_cast<std::uint64_t>(step % 11);
        const std::string answers = some_answers(world, seed);
        if (step % 5 != 0) continue;
        REQUIRE(std::string(broken_invariant(world.state())) == std::string());
        const World fresh(world.scene());
        REQUIRE(answers == some_answers(fresh, seed));
        if (step % 250 == 0) REQUIRE(all_answers(world) == all_answers(fresh));
    }
    CHECK(taken > 2000 / thinning);
    CHECK_MESSAGE(world.state().bodies.size() < 130, "freed bodies are used again");
}

TEST_CASE("a placement is valid just when check would find the item in no overlap") {
    Random random(2);
    RandomScene maker(random);
    World world(maker.whole());
    std::array<int, 2> invalid_and_valid{};
    for (int trial = 0; trial < 150 / thinning; ++trial) {
        Item item = with(maker.item(), [](Item& made) { made.id = "tried"; });
        if (!item.parent.empty() && !world.find(item.parent)) continue;
        const Placement placement = world.can_place(item);
        if (!placement.valid && placement.conflict_ids.empty()) continue;
        item.position.y = placement.adjusted_y;
        world.create(item);
        std::set<std::string> met;
        for (const Finding& finding :
             check(world, only({Rule::collision, Rule::graze, Rule::duplicate})).findings) {
            if (std::count(finding.ids.begin(), finding.ids.end(), item.id) > 0)
                met.insert(finding.ids.begin(), finding.ids.end());
        }
        met.erase(item.id);
        REQUIRE(joined(placement.conflict_ids) == joined({met.begin(), met.end()}));
        ++invalid_and_valid[placement.valid ? 1 : 0];
        world.remove(item.id);
    }
    for (const int count : invalid_and_valid) CHECK(count > 15 / thinning);
}

TEST_CASE("on a wall the allowance is a millimetre however long it is, and the height is adjusted") {
    const World world(scene_of(wall("w", {0, 0}, {400, 0}), hung(box("art", {2, 1, 0}, {1, 1, 0.05}), "w")));
    const auto tried = [&](double x, double y, double height = 0.6, Side side = Side::front) {
        return world.can_place(
            hung(box("", {x, y, 0}, {0.6, height, 0.1}), "w", Attachment::wall_side, side));
    };
    CHECK(tried(2.799, 1).valid);
    CHECK(joined(tried(2.798, 1).conflict_ids) == "art ");
    CHECK(tried(2, 1, 0.6, Side::back).valid);
    CHECK(tried(0.2, 1).reason == "it reaches 10 cm past the end of the wall");
    CHECK_FALSE(tried(5, 1.9).was_adjusted);
    CHECK(tried(5, 2.2).adjusted_y == doctest::Approx(1.85));
    CHECK(tried(5, -0.3).adjusted_y == doctest::Approx(0.05));
    CHECK(tried(5, 0.5, 2.48).adjusted_y == doctest::Approx(0));
    CHECK(tried(5, 0, 2.6).reason == "it is taller than the wall");
}

TEST_CASE("a removal takes the family, and a refused edit changes nothing") {
    const Wall host = with(wall("w", {0, 0}, {4, 0}), [](Wall& w) {
        w.openings = {{{"door"}, Kind::door, 0.7, 0.9, 2}};
    });
    World world(scene_of(host, hung(box("shelf", {2, 1, 0}, {1, 0.05, 0.3}), "w"),
                         hung(box("cup", {0, 0.05, 0}, Vec3(0.1)), "shelf", Attachment::none),
                         box("keep", {9, 0, 0})));
    const std::string before = all_answers(world);
    CHECK_THROWS_WITH(world.update(hung(box("shelf", Vec3(0)), "cup", Attachment::none)),
                      doctest::Contains("its own ancestor"));
    CHECK_THROWS_WITH(world.create(box("door", Vec3(0))), doctest::Contains("id of another"));
    CHECK_THROWS_WITH(world.update(box("keep", Vec3(0), {1, 0, 1})), doctest::Contains("more than 0"));
    CHECK_THROWS_WITH(world.update(with(host, [](Wall& w) { w.openings[0].id = "keep"; })),
                      doctest::Contains("no id of its own"));
    CHECK_THROWS_WITH(world.update(box("w", Vec3(0))), doctest::Contains("cannot replace a wall"));
    CHECK(all_answers(world) == before);
    CHECK(joined(world.remove("w")) == "cup door shelf ");
    CHECK(joined(world.overlap({Vec3(-99), Vec3(99)}).ids) == "keep ");
}

TEST_CASE("what is moved to another level takes its family there") {
    Scene scene = scene_of(box("table", Vec3(0)), hung(box("vase", {0, 2, 0}), "table", Attachment::none));
    scene.levels.push_back({{"upper"}});
    World world(scene);
    world.update(with(box("table", Vec3(0)), [](Item& item) { item.level = 1; }));
    CHECK(summary_of(check(world, {.level = "upper"}).findings) == "floating table; floating vase");
    CHECK(world.scene().items.at(1).level == 1);
}

TEST_CASE("what is made in a removed object's place is listed last") {
    World world(scene_of(box("a", {0, 0, 0}), box("b", {2, 0, 0}), box("c", {4, 0, 0})));
    world.remove("a");
    world.create(box("d", {6, 0, 0}));
    world.create(box("e", {8, 0, 0}));
    world.remove("c");
    world.create(box("f", {10, 0, 0}));
    std::string ids;
    for (const Item& item : world.scene().items) ids += item.id;
    CHECK(ids == "bdef");
}

TEST_CASE("a long chain of tilted parents ends where its turns lead") {
    // Each turn is a tenth of the way round the diagonal, so ten steps go 10/3 m along each axis.
    const double half_turn = std::numbers::pi / 10;
    const double part = std::sin(half_turn) / std::numbers::sqrt3;
    Scene scene = scene_of(box("0", {0, 0, 0}));
    for (int depth = 1; depth <= 3000; ++depth) {
        Item link = box(std::to_string(depth), {1, 0, 0}, Vec3(0.1));
        link.parent = std::to_string(depth - 1);
        link.rotation = Quaternion{part, part, part, std::cos(half_turn)};
        add(scene, link);
    }
    const std::optional<RayHit> hit = World(scene).raycast({{1000, 2000, 1000}, {0, -1, 0}});
    CHECK(hit.value_or(RayHit{}).id == "3000");
    CHECK(std::abs(hit.value_or(RayHit{}).distance - 999.9) < 1e-6);
}

TEST_CASE("many threads may ask one world at once") {
    Random random(3);
    const Scene scene = RandomScene(random).whole();
    const auto ask_all = [](const World& world) {
        std::string text;
        for (std::uint64_t seed = 0; seed < 20; ++seed) text += some_answers(world, seed);
        return text + all_answers(world);
    };
    const World shared(scene);
    std::array<std::future<std::string>, 3> askers;
    for (auto& asker : askers) asker = std::async(std::launch::async, ask_all, std::cref(shared));
    const std::string alone = ask_all(World(scene));
    for (auto& asker : askers) CHECK(asker.get() == alone);
}
