// Measures `check` on a world of blocks, and the four methods of `below` on the same blocks.
// The exit status tells whether the answers were right; a missed target is only printed.

#include <cmath>
#include <plumb/files.hpp>
#include <plumb/runtime.hpp>
#include <plumb/world.hpp>

#include "bench/process.hpp"
#include "support/files.hpp"

namespace plumb::bench {
namespace {

struct Hills {
    std::size_t blocks = 0;
    std::size_t floaters = 0;
};

/// Hills about eight blocks high, with one block floating over every 1000th column.
Hills write_hills(const std::string& path, double blocks) {
    const auto side = static_cast<int>(std::ceil(std::sqrt(blocks / 8)));
    std::ofstream file(path);
    file << R"({"levels": [{"id": "world", "blocks": [{"id": "b", "cells": [)";
    Hills hills;
    const auto add = [&](int x, int y, int z) {
        file << fmt::format("{}\n[{},{},{}]", hills.blocks++ == 0 ? "" : ",", x, y, z);
    };
    for (int column = 0; column < side * side; ++column) {
        const int x = column % side;
        const int z = column / side;
        for (int y = 0; y < std::lround(8 + 3 * std::sin(x / 9.0) * std::cos(z / 7.0)); ++y) add(x, y, z);
        if (column % 1000 == 0) add(x, 20 + static_cast<int>(hills.floaters++ % 2) * 2, z);
    }
    file << "]}]}]}\n";
    return hills;
}

bool measure_checks(const std::string& scene, const std::string& report) {
    bool is_right = true;
    std::vector<ProcessCost> costs;
    for (const double blocks : {2e6, 2e5}) {
        const Hills hills = write_hills(scene, blocks);
        ProcessCost& cost = costs.emplace_back();
        for (int round = 0; round < 5; ++round) cost.keep_best(run_check(scene, report));
        is_right &= reports_errors(report, hills.floaters);
    }
    print_at_most("2000000 blocks: bytes a block", costs[0].peak_bytes / 2e6, 100, "");
    print_at_most("time for ten times the blocks", costs[0].seconds / costs[1].seconds, 13,
                  fmt::format("{:.3f} s against {:.3f} s", costs[0].seconds, costs[1].seconds));
    return is_right;
}

bool measure_methods(const std::string& scene) {
    set_thread_count(1);
    const Hills hills = write_hills(scene, 2e5);
    const World world(load_scene(scene));
    constexpr std::array methods{BelowMethod::grid, BelowMethod::ray, BelowMethod::sphere, BelowMethod::box};
    bool is_right = true;
    std::vector<std::function<void()>> runners;
    runners.reserve(methods.size());
    for (const BelowMethod method : methods) {
        runners.emplace_back([&, method] {
            std::size_t unsupported = 0;
            world.below_all({method}, [&](const Below& answer) { unsupported += answer.supported ? 0 : 1; });
            is_right &=
                expect(unsupported == hills.floaters, "a method did not find exactly the floating blocks");
        });
    }
    const std::vector<double> best = race(3, runners);
    for (std::size_t n = 0; n < methods.size(); ++n) {
        print_figure(fmt::format("below, {} method: time / grid", name_of(methods[n])), best[n] / best[0],
                     fmt::format("{:.2f} us a block", best[n] * 1e6 / static_cast<double>(hills.blocks)));
    }
    return is_right;
}

}  // namespace
}  // namespace plumb::bench

int main() try {
    const plumb::testing::ScratchFolder folder;
    const bool is_right = plumb::bench::measure_checks(folder.path("scene.json"), folder.path("report.txt"));
    return plumb::bench::measure_methods(folder.path("scene.json")) && is_right ? 0 : 1;
} catch (const std::exception& error) {
    std::puts(error.what());
    return 1;
}
