#include "scene_flags.hpp"
#include "values.hpp"

namespace plumb::app {
namespace {

constexpr const char* below_examples = R"(  plumb below flat.json                   every loose item and block
  plumb below flat.json vase lamp --format json
  plumb below level.json player --method sphere --layers terrain --max-distance 2
  plumb below world.json 'terrain[4,2,-1]' --method grid)";

struct BelowFlags {
    SceneFlags common;
    std::vector<std::string> ids;
    BelowOptions options;
    ReportFormat format = ReportFormat::text;
};

void run_below(BelowFlags& flags) {
    OpenScene scene = flags.common.open();
    flags.options.distances = scene.settings.check.distances;
    remark_on_empty_layers(scene, flags.options.filter);
    print_below(scene, flags.ids, flags.options, flags.format);
    flags.common.finish_with(scene.timings);
}

}  // namespace

Command below_command() {
    const auto flags = std::make_shared<BelowFlags>();
    BelowOptions& options = flags->options;
    return {"below", "Say what is under each object, and how far down", below_examples,
            flags->common.after({
                flags->common.scene(),
                {"ID", "", "Items and blocks (default: every item that is not attached, and every block)",
                 [&ids = flags->ids](const std::string& id) { ids.push_back(id); }, Times::any},
                choice_option("--method", "box|ray|sphere|grid",
                              "What goes down (default box: the object's own shape)", options.method),
                flags->common.gap(),
                {"--max-distance", "M", "Look no further down", into(options.max_distance, read_reach)},
                layers_option(options.filter),
                exclude_layers_option(options.filter),
                colliders_option(options.filter.colliders),
                choice_option("--format", "text|json", "What to print (default text)", flags->format),
            }),
            [flags] { run_below(*flags); }};
}

}  // namespace plumb::app
