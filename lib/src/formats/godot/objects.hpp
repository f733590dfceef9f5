#pragma once

#include "formats/godot/node_table.hpp"

namespace plumb {

/// A node of the table that is an object, with the nodes under it that it stands for.
struct GodotObject {
    struct Part {
        std::uint32_t index = 0;
        Frame frame;  ///< In the object's, unless that `has_free_parts`.
    };

    std::uint32_t index = 0;
    std::vector<Part> parts;          ///< Those that show a mesh.
    std::vector<std::uint32_t> gaps;  ///< Those that show something with no mesh.
    /// Some do not follow its transform, so all are given in the scene's frame.
    bool has_free_parts = false;
    bool is_opened = false;  ///< An instance whose contents are objects of their own.
};

/// In the table's order. An instance is one object if it is a single prop, and is opened if it holds separate
/// things.
void for_godot_objects(const GodotTable& table, FunctionRef<void(const GodotObject&)> visit);

}  // namespace plumb
