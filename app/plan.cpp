#include "scene_flags.hpp"
#include "values.hpp"

namespace plumb::app {
namespace {

constexpr const char* plan_examples = R"(  plumb plan flat.json -o flat.svg
  plumb plan house.json -o house.svg      all levels, and house-LEVEL.svg for each
  plumb plan house.json -o upstairs.svg --level first-floor)";

struct PlanFlags {
    SceneFlags common;
    std::string output;
    std::string level;
};

void run_plan(const PlanFlags& flags) {
    OpenScene scene = flags.common.open();
    write_plans(scene, flags.output, flags.level);
    flags.common.finish_with(scene.timings);
}

}  // namespace

Command plan_command() {
    const auto flags = std::make_shared<PlanFlags>();
    return {"plan", "Draw a floor plan with the findings marked", plan_examples,
            flags->common.after({
                flags->common.scene(),
                {"-o,--output", "FILE.svg", "Where to write it (required)", into(flags->output, read_text),
                 Times::required},
                {"--level", "ID", "Draw only this level", into(flags->level, read_text)},
                flags->common.tolerance(),
                flags->common.gap(),
                flags->common.clearance(),
                flags->common.scene_kind(),
            }),
            [flags] { run_plan(*flags); }};
}

}  // namespace plumb::app
