#pragma once

/// The parts of the benchmark. Each prints its figures, and returns whether the answers were right.
namespace plumb::bench {

/// The whole `plumb check` process against parsing the same file. It must run while this process is small.
bool measure_processes();
bool measure_boxes_against_fcl();
bool measure_meshes_against_fcl();
bool measure_terrain_against_fcl();
bool measure_fix();
bool measure_game_profile();
bool measure_mesh_levels();
bool measure_building_rules();

}  // namespace plumb::bench
