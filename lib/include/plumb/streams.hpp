#pragma once

#include <cstdint>
#include <functional>
#include <iosfwd>
#include <plumb/check.hpp>
#include <plumb/world.hpp>
#include <string>

/// Questions and answers as text: ray files and the query protocol. A path of "-" is standard input.
/// Each call returns the seconds it spent answering, without those spent reading and printing.
/// Input that cannot be read and output that cannot be written throw `Error`.
namespace plumb {

enum class RayFormat : std::uint8_t { text, json, csv };

struct RayOptions {
    RayFormat format = RayFormat::text;
    double min_distance = 0;
    double max_distance = infinity;  ///< A ray's own limit can only shorten it.
    bool all = false;                ///< Every crossing rather than the nearest.
    Filter filter;
    std::function<void(std::uint64_t)> progress;  ///< If set, is told now and then how many rays are done.
};

double cast_ray(const World& world, const Vec3& origin, const Vec3& direction, std::ostream& out,
                const RayOptions& options = {});

/// Answers a ray file of any length in order, in constant memory and on all threads.
/// A bad ray throws `Error` with its line; answers to rays before it may have been written by then.
double cast_rays(const World& world, const std::string& path, std::ostream& out,
                 const RayOptions& options = {});

struct QueryOptions {
    std::string scene_path;  ///< Mesh paths in requests count from this file's folder.
    CheckSettings settings;  ///< For `check`; placement and `below` use its distances.
};

/// Answers each line of JSON at `path` with one line, until the input ends. A request that fails gets an
/// answer that says why, and changes nothing. `out` is flushed whenever the input has to be waited for.
double serve_queries(World& world, const std::string& path, std::ostream& out,
                     const QueryOptions& options = {});

}  // namespace plumb
