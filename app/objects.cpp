#include "scene_flags.hpp"
#include "values.hpp"

namespace plumb::app {
namespace {

constexpr const char* objects_examples =
    R"(  plumb objects level.glb                  what plumb made of the file
  plumb objects level.glb --format json)";

struct ObjectsFlags {
    SceneFlags common;
    ReportFormat format = ReportFormat::text;
    bool colliders = false;
};

void run_objects(const ObjectsFlags& flags) {
    OpenScene scene = flags.common.open();
    print_result(list_objects(scene, flags.format, flags.colliders));
    flags.common.finish_with(scene.timings);
}

}  // namespace

Command objects_command() {
    const auto flags = std::make_shared<ObjectsFlags>();
    return {"objects", "List a scene's objects, with their bounds", objects_examples,
            flags->common.after({
                flags->common.scene(),
                choice_option("--format", "text|json", "What to print (default text)", flags->format),
                colliders_option(flags->colliders),
                flags->common.scene_kind(),
            }),
            [flags] { run_objects(*flags); }};
}

}  // namespace plumb::app
