#include <iostream>
#include <plumb/runtime.hpp>
#include <plumb/streams.hpp>

#include "progress.hpp"
#include "scene_flags.hpp"
#include "values.hpp"

namespace plumb::app {
namespace {

constexpr const char* raycast_examples = R"(  plumb raycast flat.json --origin 3,5,2 --direction 0,-1,0
  plumb raycast flat.json --origin -3,1,2 --direction 1,0,0 --all --exclude-layers window
  plumb raycast level.obj --rays probes.csv --format csv > hits.csv
  plumb raycast level.obj --rays - --index grid --grid auto < probes.csv)";

struct RaycastFlags {
    SceneFlags common;
    std::optional<Vec3> origin;
    std::optional<Vec3> direction;
    std::string rays;
    RayOptions options;
    IndexOptions index;
};

std::optional<std::array<std::uint32_t, 3>> read_grid_cells(const std::string& text) {
    constexpr double most_cells = 512.0 * 512 * 512;
    if (text == "auto") return std::nullopt;
    const std::vector<std::string> counts = read_list(text);
    if (counts.size() != 1 && counts.size() != 3) throw Error("expected N, NX,NY,NZ or auto");
    std::array<std::uint32_t, 3> cells{};
    for (std::size_t axis = 0; axis < 3; ++axis)
        cells[axis] = read_whole_number(counts[axis % counts.size()], 1);
    if (1.0 * cells[0] * cells[1] * cells[2] > most_cells) throw Error("the limit is 512^3 cells in all");
    return cells;
}

void refuse_unclear_rays(const RaycastFlags& flags) {
    const bool from_file = !flags.rays.empty();
    if (flags.origin.has_value() == from_file || flags.direction.has_value() == from_file) {
        throw Error("give either --origin and --direction, or --rays");
    }
    if (flags.rays == "-" && flags.common.scene_path() == "-") {
        throw Error("the scene and the rays cannot both come from standard input");
    }
    if (flags.options.min_distance > flags.options.max_distance) {
        throw Error("--min-distance is more than --max-distance");
    }
}

void run_raycast(RaycastFlags& flags) {
    refuse_unclear_rays(flags);
    OpenScene scene = flags.common.open(flags.index);
    remark_on_empty_layers(scene, flags.options.filter);
    const auto started = std::chrono::steady_clock::now();
    scene.world.prepare_rays();
    scene.timings.build_seconds +=
        std::chrono::duration<double>(std::chrono::steady_clock::now() - started).count();

    Progress progress;
    // Answers that scroll by on the same terminal are progress enough.
    if (::isatty(STDOUT_FILENO) == 0) {
        flags.options.progress = [&](std::uint64_t done) {
            progress.show("Cast " + std::to_string(done) + " rays");
        };
    }
    const StreamResult result =
        flags.rays.empty() ? cast_ray(scene.world, *flags.origin, *flags.direction, std::cout, flags.options)
                           : cast_rays(scene.world, flags.rays, std::cout, flags.options);
    scene.timings.query_seconds = result.seconds;
    progress.clear();
    flags.common.finish_with(scene.timings);
}

}  // namespace

Command raycast_command() {
    const auto flags = std::make_shared<RaycastFlags>();
    RayOptions& options = flags->options;
    return {
        "raycast", "Say what rays hit", raycast_examples,
        flags->common.after({
            flags->common.scene(),
            {"--origin", "X,Y,Z", "Where one ray starts", into(flags->origin, read_vector)},
            {"--direction", "X,Y,Z", "Which way it goes; any length", into(flags->direction, read_vector)},
            {"--rays", "FILE", "Many rays, as ox,oy,oz,dx,dy,dz[,max] on each line; - is standard input",
             into(flags->rays, read_text)},
            {"--min-distance", "M", "Pass over nearer hits", into(options.min_distance, read_length)},
            {"--max-distance", "M", "Pass over further hits", into(options.max_distance, read_reach)},
            switch_option("--all", "List every crossing, nearest first", options.all),
            layers_option(options.filter),
            exclude_layers_option(options.filter),
            choice_option("--index", "bvh|grid", "How meshes are indexed (default bvh)", flags->index.kind),
            {"--grid", "N|NX,NY,NZ|auto", "Cells along each axis, with --index grid (default 16)",
             into(flags->index.grid_cells, read_grid_cells)},
            choice_option("--format", "text|json|csv", "What to print (default text)", options.format),
        }),
        [flags] { run_raycast(*flags); }};
}

}  // namespace plumb::app
