#pragma once

#include <cstdint>
#include <functional>
#include <iosfwd>
#include <plumb/check.hpp>
#include <plumb/world.hpp>
#include <string>
#include <vector>

/// Questions and answers as text: ray files and the query protocol. A path of "-" is standard input.
/// Input that cannot be read and output that cannot be written throw `Error`.
namespace plumb {

struct StreamResult {
    double seconds = 0;  ///< Spent answering, without reading and printing.
};

enum class RayFormat : std::uint8_t { text, json, csv };

struct RayOptions {
    RayFormat format = RayFormat::text;
    double min_distance = 0;
    double max_distance = infinity;  ///< A ray's own limit can only shorten it.
    bool all = false;                ///< Every crossing rather than the nearest.
    Filter filter;
    std::function<void(std::uint64_t)> progress;  ///< If set, is told now and then how many rays are done.
};

StreamResult cast_ray(const World& world, const Vec3& origin, const Vec3& direction, std::ostream& out,
                      const RayOptions& options = {});

/// Answers a ray file of any length in order, in constant memory and on all threads.
/// A bad ray throws `Error` with its line; answers to rays before it may have been written by then.
StreamResult cast_rays(const World& world, const std::string& path, std::ostream& out,
                       const RayOptions& options = {});

struct QueryOptions {
    std::string scene_path;  ///< Mesh paths in requests count from this file's folder.
    CheckSettings settings;  ///< For `check`; placement and `below` use its distances.
    std::string
        settings_path;  ///< Fingerprints count from this file's folder; if empty, from the current one.
    std::vector<std::string> inputs;  ///< Files that `save` must not replace, other than the scene's own.
};

/// Answers each line of JSON at `path` with one line, until the input ends. A request that fails gets an
/// answer that says why, and changes nothing. `out` is flushed whenever the input has to be waited for.
StreamResult serve_queries(World& world, const std::string& path, std::ostream& out,
                           const QueryOptions& options = {});

}  // namespace plumb
