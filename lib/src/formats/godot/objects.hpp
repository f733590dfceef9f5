#pragma once

#include "base/function_ref.hpp"
#include "formats/godot/nodes.hpp"

namespace plumb {

/// All that one node of the checked file draws, with what it instances.
struct GodotObject {
    struct Part {
        const std::shared_ptr<const Mesh>* mesh = nullptr;
        Frame frame;
    };
    /// The parts of one kind that have no shape.
    struct Gap {
        std::string_view kind;
        std::string_view first_name;
        Bounds extent;  ///< In the scene's frame.
    };

    const GodotNode* node = nullptr;
    Frame frame;                      ///< In the scene's.
    std::vector<Part> parts;          ///< In `frame`. The node's own cells are not among them.
    std::optional<Frame> grid_frame;  ///< That of those cells, if they show.
    std::int64_t moving_lead = 0;     ///< The triangles of the parts that move, less those of the others.
    bool is_animated = true;          ///< All of it is, unlike a door in its frame.
    std::vector<Gap> gaps;
    std::string_view failure;
};

/// Expands the tree, one object at a time.
void for_godot_objects(const GodotNode& root, FunctionRef<void(const GodotObject&)> visit);

}  // namespace plumb
