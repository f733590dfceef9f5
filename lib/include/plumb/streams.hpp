#pragma once

#include <cstdint>
#include <functional>
#include <iosfwd>
#include <optional>
#include <plumb/check.hpp>
#include <plumb/world.hpp>
#include <string>
#include <vector>

/// Questions and answers in files: rays, points and the query protocol. A path of "-" is standard input.
/// Input that cannot be read and output that cannot be written throw `Error`.
namespace plumb {

struct StreamResult {
    double seconds = 0;        ///< Spent answering, without reading and printing.
    double build_seconds = 0;  ///< Spent on indexes, which `seconds` leaves out.
};

enum class RayFormat : std::uint8_t { text, json, csv, npy };

struct RayOptions {
    RayFormat format = RayFormat::text;
    double min_distance = 0;
    double max_distance = infinity;  ///< A ray's own limit can only shorten it.
    bool all = false;                ///< Every crossing rather than the nearest.
    Filter filter;
    std::function<void(std::uint64_t)> progress;  ///< If set, is told now and then how many rays are done.
    bool segments = false;                        ///< A ray is given by its two ends.
    bool any = false;                             ///< Only whether each ray hits.
    std::vector<std::string> fields;              ///< The columns to write, by name. Empty: the usual ones.
    UpAxis up = UpAxis::y;                        ///< The upward axis of what is given and answered.
    double scale = 1;    ///< Metres to one unit of the same, and of the distances above.
    std::string output;  ///< If not empty, a file to write whole or not at all, in place of the stream.
    std::vector<std::string> inputs;  ///< Files that `output` must not replace, besides that of the rays.
};

StreamResult cast_ray(const World& world, const Vec3& origin, const Vec3& direction, std::ostream& out,
                      const RayOptions& options = {});

/// Answers a ray file of any length, text or .npy, in order, in constant memory and on all threads.
/// A bad ray throws `Error` with its place; answers to rays before it may have been written by then.
StreamResult cast_rays(const World& world, const std::string& path, std::ostream& out,
                       const RayOptions& options = {});

/// As the two above, for the surface nearest to a point. What only a ray can have must be left unset.
StreamResult find_nearest(const World& world, const Vec3& point, std::ostream& out,
                          const RayOptions& options = {});
StreamResult find_nearest(const World& world, const std::string& path, std::ostream& out,
                          const RayOptions& options = {});

/// Whether the scene is a bare OBJ or glTF file, the only kind that has axes and a unit of its own.
bool is_a_bare_model(const World& world);

/// The format that a file's name ends in, if any.
std::optional<RayFormat> ray_format_of(const std::string& path);

struct QueryOptions {
    std::string scene_path;  ///< Mesh paths in requests count from this file's folder.
    CheckSettings settings;  ///< For `check`; placement and `below` use its distances.
    std::string
        settings_path;  ///< Fingerprints count from this file's folder; if empty, from the current one.
    std::vector<std::string> inputs;  ///< Files that `save` must not replace, other than the scene's own.
    UpAxis file_up = UpAxis::y;       ///< With `file_scale`, what a request means by `fileAxes`.
    double file_scale = 1;
};

/// Answers each line of JSON at `path` with one line, until the input ends. A request that fails gets an
/// answer that says why, and changes nothing. `out` is flushed whenever the input has to be waited for.
StreamResult serve_queries(World& world, const std::string& path, std::ostream& out,
                           const QueryOptions& options = {});

}  // namespace plumb
