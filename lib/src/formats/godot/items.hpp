#pragma once

#include "formats/godot/node_table.hpp"
#include "formats/mesh_items.hpp"

namespace plumb {

/// Gives the scene its items, colliders, unchecked objects and flaws.
void add_godot_items(GodotTable& table, GodotResources& resources, const ObjOptions& options,
                     MeshItems& items, Scene& scene);

}  // namespace plumb
