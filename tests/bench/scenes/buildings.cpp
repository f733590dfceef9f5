#include <plumb/check.hpp>
#include <plumb/files.hpp>
#include <plumb/runtime.hpp>

#include "bench/process.hpp"
#include "parts.hpp"
#include "support/files.hpp"
#include "support/town.hpp"

namespace plumb::bench {
namespace {

/// Each room is joined to the next one north, so each has a door and none leads outside.
Scene town_with_doors(std::size_t items) {
    Scene town = testing::town_scene(items);
    for (Wall& wall : town.walls) {
        if (wall.start.y == wall.end.y && wall.start.y > 0)
            wall.openings.push_back({{wall.id + "_door"}, Kind::door, 2, 0.5, 2});
    }
    return town;
}

/// With each storey on a ground of its own, so that every room is walked to.
bool measure_routes(std::size_t items) {
    const auto open_town = [](std::size_t count) {
        Scene town = town_with_doors(count);
        for (std::size_t storey = 0; storey < town.levels.size(); ++storey)
            town.levels[storey].ground = town.levels[storey].height * static_cast<double>(storey);
        return town;
    };
    const testing::ScratchFolder folder;
    const std::string scene = folder.path("scene.json");
    const std::string report = folder.path("report.txt");
    run_in_child([&] { save_scene(open_town(items), scene); });
    std::array<ProcessCost, 2> costs;
    for (int round = 0; round < 10; ++round) {
        std::ofstream(folder.path("plumb.json"))
            << (round % 2 == 0 ? "{}" : R"({"rules": {"no-route": "off"}})");
        costs[round % 2].keep_best(run_check(scene, report));
    }
    print_at_most("town with doors: with no-route / without", costs[0].seconds / costs[1].seconds, 2,
                  fmt::format("{:.3f} s against {:.3f} s", costs[0].seconds, costs[1].seconds));
    const bool is_right =
        reports_errors(report, testing::town_collisions(items) + testing::town_floaters(items));

    set_thread_count(0);
    CheckSettings alone;
    for (const RuleInfo& info : rules()) {
        if (info.rule != Rule::no_route) alone.off.insert(info.rule);
    }
    const World few(open_town(items / 10));
    const World many(open_town(items));
    const std::vector<double> best = race(3, {[&] { check(few, alone); }, [&] { check(many, alone); }});
    print_at_most("no-route: time for ten times the rooms", best[1] / best[0], 13, "");
    return is_right;
}

}  // namespace

bool measure_building_rules() {
    const testing::ScratchFolder folder;
    const std::string scene = folder.path("scene.json");
    const std::string report = folder.path("report.txt");
    constexpr std::size_t items = 100'000;
    run_in_child([&] { save_scene(town_with_doors(items), scene); });
    std::array<ProcessCost, 2> costs;
    for (int round = 0; round < 14; ++round) {
        std::ofstream(folder.path("plumb.json"))
            << (round % 2 == 0
                    ? R"({"rules": {"no-route": "off"}})"
                    : R"({"rules": {"headroom": "off", "door-drop": "off", "opening-blocked": "off", "sealed-room": "off", "no-route": "off"}})");
        costs[round % 2].keep_best(run_check(scene, report));
    }
    print_at_most("town with doors: with the building rules / without", costs[0].seconds / costs[1].seconds,
                  1.15, fmt::format("{:.3f} s against {:.3f} s", costs[0].seconds, costs[1].seconds));

    const bool are_routes_right = measure_routes(items);

    set_thread_count(0);
    CheckSettings alone;
    for (const RuleInfo& info : rules()) {
        if (info.rule < Rule::headroom || info.rule > Rule::sealed_room) alone.off.insert(info.rule);
    }
    const World few(town_with_doors(items));
    const World many(town_with_doors(10 * items));
    std::size_t findings = 0;
    const std::vector<double> best = race(5, {[&] { findings += check(few, alone).findings.size(); },
                                              [&] { findings += check(many, alone).findings.size(); }});
    print_at_most("building rules: time for ten times the rooms", best[1] / best[0], 13, "");
    return are_routes_right && expect(findings == 0, "the town has no building faults") &&
           reports_errors(report, testing::town_collisions(items) + testing::town_floaters(items));
}

}  // namespace plumb::bench
