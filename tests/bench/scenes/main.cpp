// Measures `check` against nlohmann/json and FCL. Arguments pick parts to run: processes, boxes, meshes,
// terrain, fix, game, buildings, levels. The exit status tells whether the answers were right;
// a missed speed target is only printed.
#include <cstdio>
#include <exception>
#include <set>
#include <string>

#include "parts.hpp"

int main(int argc, char** argv) try {
    const std::set<std::string> chosen(argv + 1, argv + argc);
    const auto skips = [&](const char* part) { return !chosen.empty() && !chosen.contains(part); };
    bool is_right = skips("processes") || plumb::bench::measure_processes();
    is_right &= skips("fix") || plumb::bench::measure_fix();
    is_right &= skips("game") || plumb::bench::measure_game_profile();
    is_right &= skips("buildings") || plumb::bench::measure_building_rules();
    is_right &= skips("levels") || plumb::bench::measure_mesh_levels();
    is_right &= skips("boxes") || plumb::bench::measure_boxes_against_fcl();
    is_right &= skips("meshes") || plumb::bench::measure_meshes_against_fcl();
    is_right &= skips("terrain") || plumb::bench::measure_terrain_against_fcl();
    return is_right ? 0 : 1;
} catch (const std::exception& error) {
    std::puts(error.what());
    return 1;
}
