#include <doctest/doctest.h>

#include "formats/name_hints.hpp"
#include "support/shapes.hpp"

using namespace plumb;
using namespace plumb::testing;

namespace {

/// Each of its parts is an item, and they share a place.
void add_game_prop(Scene& level, int kind, const std::string& id, const Vec3& position, double yaw) {
    std::vector<TriangleMesh> parts{cube_mesh(2)};
    if (kind == 1)
        parts = {boxes_mesh({{{-0.5, 0, -0.3}, {0.5, 0.5, 0.3}}}, 3),
                 boxes_mesh({{{-0.5, 0.5, -0.3}, {0.5, 0.7, 0.3}}}, 4)};
    if (kind == 2)
        parts = {lathe({{0, 0}, {0.25, 0}, {0.25, 0.1}, {0, 0.1}}, 9),
                 lathe({{0, 0.1}, {0.05, 0.1}, {0.05, 1.6}, {0, 1.6}}, 7), blob_mesh(40, {0, 1.75, 0}, 0.2)};
    for (std::size_t part = 0; part < parts.size(); ++part)
        add(level, with(model(fmt::format("{}.{}", id, part), parts[part], position),
                        [&](Item& item) { item.rotation = Vec3(0, yaw, 0); }));
}

/// Five each of a crate, a chest and a lamp, of which one each has slipped.
Scene slipped_yard(Random& random) {
    Scene level = scene_of(model("floor", boxes_mesh({{{-20, -3, -20}, {20, 0, 20}}})),
                           model("wall", boxes_mesh({{{-20, 0, -1}, {20, 4, 0}}}), {0, 0, -12}));
    level.ground.reset();
    level.profile = Profile::game;
    for (int kind = 0; kind < 3; ++kind) {
        const int odd = random.whole(0, 4);
        for (int copy = 0; copy < 5; ++copy) {
            Vec3 position(-14 + 6 * copy + 2 * kind + random.real(-0.2, 0.2), 0, random.real(-8, 15));
            const std::array<Vec3, 4> slips{position + Vec3(0, random.real(0.2, 5), 0),
                                            position - Vec3(0, random.real(2.1, 2.8), 0),
                                            position - Vec3(0, random.real(20, 90), 0),
                                            Vec3(position.x, 0, -12 + random.real(-0.02, 0.02))};
            if (copy == odd)
                position = slips.at(static_cast<std::size_t>(random.whole(0, kind == 2 ? 2 : 3)));
            add_game_prop(level, kind, fmt::format("p{}{}", kind, copy), position, random.real(-3, 3));
        }
    }
    return level;
}

Scene turned_yard(Scene level, double yaw, const Vec3& shift) {
    for (Item& item : level.items) {
        item.position = rotation_about_y(yaw) * item.position + shift;
        item.rotation = std::get<Vec3>(item.rotation) + Vec3(0, yaw, 0);
    }
    return level;
}

Scene grouped_yard(Scene level, Random& random) {
    for (Item& item : level.items)
        item.labels = std::make_shared<Labels>(
            Labels{.name = item.id, .tags = {fmt::format("Group{}", random.whole(0, 2))}});
    level.levels[0].id = "level:0";
    add_nodes_by_labels(level);
    return level;
}

std::string verdicts_in(const Scene& level) {
    std::string all;
    for (const Finding& finding : findings_in(level))
        all += fmt::format("{} {} {} {:.2f}; ", name_of(finding.severity), name_of(finding.rule),
                           finding.moved.front(), finding.gap.value_or(0));
    return all;
}

}  // namespace

TEST_CASE("game findings stay the same when a level is turned, moved, reordered or grouped") {
    Random random(11);
    for (int trial = 0; trial < 40 / thinning; ++trial) {
        CAPTURE(trial);
        const Scene level = slipped_yard(random);
        REQUIRE(findings_in(level).size() == 3);
        const std::string wanted = verdicts_in(level);
        CHECK(verdicts_in(turned_yard(level, random.real(-3, 3), random.point(-50, 50))) == wanted);
        CHECK(verdicts_in(turned_yard(level, 0, {0.01, 0, 0})) == wanted);
        CHECK(verdicts_in(with(
                  level, [](Scene& own) { std::reverse(own.items.begin(), own.items.end()); })) == wanted);
        CHECK(verdicts_in(grouped_yard(level, random)) == wanted);
    }
}

TEST_CASE("each move of a prop of several parts ends its finding") {
    Random random(12);
    std::map<Rule, int> mended;
    for (int trial = 0; trial < 40 / thinning; ++trial) {
        CAPTURE(trial);
        const Scene level = slipped_yard(random);
        for (const Finding& finding : findings_in(level)) {
            CAPTURE(finding.message);
            REQUIRE(finding.move);
            Scene after = level;
            for (Item& item : after.items) {
                if (std::count(finding.moved.begin(), finding.moved.end(), item.id) > 0)
                    item.position += finding.move.value_or(Vec3(0));
            }
            CHECK(findings_in(after).size() == 2);
            ++mended[finding.rule];
        }
    }
    for (const Rule rule : {Rule::floating, Rule::buried, Rule::stray, Rule::collision})
        CHECK_MESSAGE(mended[rule] > 3 / thinning, name_of(rule));
}
