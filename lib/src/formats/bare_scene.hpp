#pragma once

#include <plumb/files.hpp>
#include <string_view>

/// What the formats share that hold nothing but meshes: no levels, and no word on which are walls.
namespace plumb {

/// Throws `Error` for a scale that is not above 0.
void check_scale(const ObjOptions& options);

/// Whether `options` makes structure of this item.
bool is_marked_static(const Object& item, const ObjOptions& options);

/// Gives a scene that has its items the one level that they are on. `format` is such as "an OBJ file".
void finish_bare_scene(Scene& scene, const ObjOptions& options, std::string_view format);

/// Whether it was read from such a file, or exported from one.
bool has_a_bare_level(const Scene& scene);
/// Whether it was read from such a file, so that `ObjOptions` applied to it.
bool is_bare_scene(const Scene& scene);

}  // namespace plumb
