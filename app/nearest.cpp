#include <plumb/runtime.hpp>

#include "probe_flags.hpp"
#include "values.hpp"

namespace plumb::app {
namespace {

constexpr const char* nearest_examples = R"(  plumb nearest flat.json --point 3,1,2
  plumb nearest level.glb --points spawns.csv --max-distance 0.5 --format csv
  plumb nearest level.glb --points grid.npy --fields distance,inside -o field.npy)";

struct NearestFlags {
    ProbeFlags probes;
    std::optional<Vec3> point;
};

void run_nearest(NearestFlags& flags) {
    ProbeFlags& probes = flags.probes;
    if (flags.point.has_value() != probes.file.empty()) throw Error("give either --point or --points");
    probes.run("points", [&](const World& world, std::ostream& out) {
        return flags.point ? find_nearest(world, *flags.point, out, probes.options)
                           : find_nearest(world, probes.file, out, probes.options);
    });
}

}  // namespace

Command nearest_command() {
    const auto flags = std::make_shared<NearestFlags>();
    return {
        "nearest", "Find the surface nearest to points", nearest_examples,
        flags->probes.around({
            {"--point", "X,Y,Z", "One point", into(flags->point, read_vector)},
            {"--points", "FILE", "Many points, as x,y,z on each line or a .npy array; - is standard input",
             into(flags->probes.file, read_text)},
        }),
        [flags] { run_nearest(*flags); }};
}

}  // namespace plumb::app
