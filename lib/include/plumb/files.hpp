#pragma once

#include <memory>
#include <plumb/scene.hpp>
#include <string>
#include <vector>

namespace plumb {

/// How a bare OBJ, glTF or GLB file becomes a scene.
struct ObjOptions {
    UpAxis up = UpAxis::y;
    double scale = 1;
    bool split = false;                  ///< Each connected piece is an item.
    std::vector<Selector> static_items;  ///< These are structure.
};

/// Lets several loads share their meshes, so that each file is read once. Safe to use from many threads.
class MeshCache;
std::shared_ptr<MeshCache> make_mesh_cache();

struct LoadOptions {
    ObjOptions obj;
    std::shared_ptr<MeshCache> meshes;  ///< May be null.
    std::string assets;  ///< A folder of SLUG/model.glb for the items of a Pascal Editor export, or empty.
};

/// Reads native JSON, a Pascal Editor export, OBJ, glTF or GLB, told apart by content; "-" is standard input.
/// Throws `Error` if the file cannot be used at all. A flaw in one object goes to `Scene::flaws`.
Scene load_scene(const std::string& path, const LoadOptions& options = {});

/// Writes native JSON, whole or not at all, with mesh paths that work from the new place. Throws `Error`,
/// also for a scene with no objects, which `load_scene` would refuse.
void save_scene(const Scene& scene, const std::string& path);

}  // namespace plumb
