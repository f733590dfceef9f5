#pragma once

#include <cstdint>

/// What plumb refuses. The manual lists the same figures.
namespace plumb::limits {

inline constexpr std::uint64_t file_bytes = std::uint64_t{2} << 30U;
inline constexpr std::uint64_t line_bytes = std::uint64_t{64} << 20U;
inline constexpr unsigned json_nesting = 256;
inline constexpr std::uint64_t triangles = 100'000'000;
inline constexpr std::uint64_t objects = 10'000'000;  ///< In a level, once its instances are counted.
inline constexpr std::uint64_t decoded_bytes = std::uint64_t{4} << 30U;  ///< What one file may unpack to.
inline constexpr std::uint64_t unpacked_resource_bytes = std::uint64_t{1}
                                                         << 30U;  ///< One of Godot's binary files.
inline constexpr double coordinate = 1e9;                         ///< Metres, either way from the origin.
inline constexpr std::uint64_t grid_cells = std::uint64_t{512} * 512 * 512;
inline constexpr unsigned csg_nesting = 256;
inline constexpr std::uint64_t csg_nodes = 100'000;        ///< In one tree, as are the next two.
inline constexpr std::uint64_t csg_triangles = 2'000'000;  ///< Of its brushes, before they are cut.
inline constexpr std::uint64_t csg_steps = 1'000'000'000;  ///< Each is about one test of a face or an edge.
inline constexpr unsigned collisions_per_item = 20;
inline constexpr unsigned grazes_per_item = 1000;
inline constexpr unsigned near_items_per_item = 200;  ///< That `clearance` reports.
inline constexpr std::uint64_t findings = 1'000'000;

}  // namespace plumb::limits
