#include "scene_flags.hpp"
#include "values.hpp"

namespace plumb::app {
namespace {

constexpr const char* export_examples =
    R"(  plumb export flat.json -o flat.obj              the solids, for any 3D viewer
  plumb export from-pascal.json -o native.json    the scene, in plumb's own format)";

struct ExportFlags {
    SceneFlags common;
    std::string output;
    bool colliders = false;
};

void run_export(const ExportFlags& flags) {
    OpenScene scene = flags.common.open();
    export_scene(scene, flags.output, flags.colliders);
    flags.common.finish_with(scene.timings);
}

}  // namespace

Command export_command() {
    const auto flags = std::make_shared<ExportFlags>();
    return {"export", "Write a scene as OBJ or native JSON", export_examples,
            flags->common.after({
                flags->common.scene(),
                {"-o,--output", "FILE", "Where to write it: a name that ends in .obj or .json (required)",
                 into(flags->output, read_text), Times::required},
                colliders_option(flags->colliders),
            }),
            [flags] { run_export(*flags); }};
}

}  // namespace plumb::app
