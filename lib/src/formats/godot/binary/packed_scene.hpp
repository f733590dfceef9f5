#pragma once

#include "formats/godot/binary/variants.hpp"
#include "formats/godot/document.hpp"

namespace plumb {

/// Gives `document` a `[node]` section for each node in the tables of a PackedScene's `_bundled`.
void add_packed_nodes(const GodotValue& bundle, GodotBinary& file, GodotDocument& document);

}  // namespace plumb
