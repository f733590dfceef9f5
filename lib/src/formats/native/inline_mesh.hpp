#pragma once

#include <memory>
#include <plumb/scene.hpp>

#include "base/json_writer.hpp"
#include "formats/json/fields.hpp"

/// A mesh that is written into the scene: {"vertices": [...], "faces": [...], "faceNumbers": [...]}.
namespace plumb {

/// Throws `BadValue`.
void read_value(JsonValue value, Mesh& out);
void write_inline_mesh(JsonWriter& json, const Mesh& mesh);

}  // namespace plumb
