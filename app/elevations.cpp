#include "scene_flags.hpp"
#include "values.hpp"

namespace plumb::app {
namespace {

constexpr const char* elevations_examples = R"(  plumb elevations flat.json
  plumb elevations flat.json --format json)";

struct ElevationsFlags {
    SceneFlags common;
    ReportFormat format = ReportFormat::text;
};

void run_elevations(const ElevationsFlags& flags) {
    OpenScene scene = flags.common.open();
    print_elevations(scene, flags.format);
    flags.common.finish_with(scene.timings);
}

}  // namespace

Command elevations_command() {
    const auto flags = std::make_shared<ElevationsFlags>();
    return {"elevations", "List the heights of levels, walls, ceilings and floor items", elevations_examples,
            flags->common.after({
                flags->common.scene(),
                choice_option("--format", "text|json", "What to print (default text)", flags->format),
            }),
            [flags] { run_elevations(*flags); }};
}

}  // namespace plumb::app
