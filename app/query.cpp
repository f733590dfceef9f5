#include <iostream>
#include <plumb/runtime.hpp>
#include <plumb/streams.hpp>

#include "scene_flags.hpp"

namespace plumb::app {
namespace {

constexpr const char* query_examples =
    R"(  echo '{"op": "canPlaceOnFloor", "position": [1, 0, 1], "dimensions": [2, 1, 1]}' | plumb query flat.json
  plumb query flat.json < requests.jsonl > answers.jsonl

Ops: raycast, nearest, overlap, below, objects, slabElevation, canPlaceOnFloor, canPlaceOnWall,
canPlaceOnCeiling, create, update, delete, setBlock, check, elevations, save.)";

void run_query(const SceneFlags& flags) {
    if (flags.scene_path() == "-")
        throw Error("standard input carries the requests, so the scene must be a file");
    OpenScene scene = flags.open();
    const ObjOptions model = is_a_bare_model(scene.world) ? scene.settings.obj : ObjOptions();
    const QueryOptions options{flags.scene_path(),
                               scene.settings.check,
                               scene.settings_path,
                               {scene.inputs.begin() + 1, scene.inputs.end()},
                               model.up,
                               model.scale};
    scene.timings.query_seconds = serve_queries(scene.world, "-", std::cout, options).seconds;
    flags.finish_with(scene.timings);
}

}  // namespace

Command query_command() {
    const auto flags = std::make_shared<SceneFlags>();
    return {"query", "Load a scene once, then answer questions and make edits, as JSON Lines", query_examples,
            flags->after({flags->scene(), flags->tolerance(), flags->gap(), flags->clearance()}),
            [flags] { run_query(*flags); }};
}

}  // namespace plumb::app
