#include "formats/load.hpp"

#include "formats/readers.hpp"
#include "scene/contents.hpp"

namespace plumb {
namespace {

void require_objects(const Scene& scene) {
    if (has_objects_or_errors(scene)) return;
    const std::string cause = "the scene has no objects";
    if (scene.flaws.empty()) throw Error(scene.path, 1, 1, cause);
    const Flaw& hint = scene.flaws.front();
    throw Error(scene.path, hint.source.line, hint.source.column, cause + ": " + hint.message);
}

Scene read_scene(ByteInput input, LoadOptions options) {
    if (!options.meshes) options.meshes = make_mesh_cache();
    Scene scene = read_any_scene(input, options);
    require_objects(scene);
    return scene;
}

}  // namespace

Scene load_scene(const std::string& path, const LoadOptions& options) {
    return read_scene(ByteInput::open(path), options);
}

Scene load_scene_from_memory(std::string_view bytes, const std::string& path, const LoadOptions& options) {
    return read_scene(ByteInput::from_memory(bytes, path), options);
}

}  // namespace plumb
