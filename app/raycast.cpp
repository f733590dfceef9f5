#include <plumb/runtime.hpp>

#include "probe_flags.hpp"
#include "values.hpp"

namespace plumb::app {
namespace {

constexpr const char* raycast_examples = R"(  plumb raycast flat.json --origin 3,5,2 --direction 0,-1,0
  plumb raycast flat.json --origin -3,1,2 --direction 1,0,0 --all --exclude-layers window
  plumb raycast level.obj --rays probes.csv --format csv > hits.csv
  plumb raycast level.glb --rays probes.npy --fields object,distance -o hits.npy
  plumb raycast level.glb --rays sight-lines.npy --segments --any -o blocked.npy
  plumb raycast level.obj --rays - --index grid --grid auto < probes.csv)";

struct RaycastFlags {
    ProbeFlags probes;
    std::optional<Vec3> origin;
    std::optional<Vec3> direction;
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

void run_raycast(RaycastFlags& flags) {
    ProbeFlags& probes = flags.probes;
    const RayOptions& options = probes.options;
    const bool from_file = !probes.file.empty();
    if (flags.origin.has_value() == from_file || flags.direction.has_value() == from_file) {
        throw Error("give either --origin and --direction, or --rays");
    }
    if (options.min_distance > options.max_distance)
        throw Error("--min-distance is more than --max-distance");
    if (options.any && options.all) throw Error("give either --any or --all");
    probes.run("rays", [&](const World& world, std::ostream& out) {
        return flags.origin && flags.direction
                   ? cast_ray(world, *flags.origin, *flags.direction, out, options)
                   : cast_rays(world, probes.file, out, options);
    });
}

}  // namespace

Command raycast_command() {
    const auto flags = std::make_shared<RaycastFlags>();
    ProbeFlags& probes = flags->probes;
    RayOptions& options = probes.options;
    return {
        "raycast", "Say what rays hit", raycast_examples,
        probes.around({
            {"--origin", "X,Y,Z", "Where one ray starts", into(flags->origin, read_vector)},
            {"--direction", "X,Y,Z", "Which way it goes; any length", into(flags->direction, read_vector)},
            {"--rays", "FILE",
             "Many rays, as ox,oy,oz,dx,dy,dz[,max] on each line or a .npy array; - is standard input",
             into(probes.file, read_text)},
            switch_option("--segments", "In place of a direction, each ray gives its far end",
                          options.segments),
            switch_option("--all", "List every crossing, nearest first", options.all),
            switch_option("--any", "Say only whether each ray hits", options.any),
            choice_option("--index", "bvh|grid", "How meshes are indexed (default bvh)", probes.index.kind),
            {"--grid", "N|NX,NY,NZ|auto", "Cells along each axis, with --index grid (default 16)",
             into(probes.index.grid_cells, read_grid_cells)},
            {"--min-distance", "M", "Pass over nearer hits", into(options.min_distance, read_length)},
        }),
        [flags] { run_raycast(*flags); }};
}

}  // namespace plumb::app
