#pragma once

#include "formats/godot/nodes.hpp"

namespace plumb {

/// Builds the tree of a scene and of all that it instances, each file once and without expanding any.
class GodotTrees {
public:
    GodotTrees(const GodotDocument& checked, MeshCache& cache)
        : checked_(checked), project_(checked.file().path, cache), resources_(project_, checked) {}

    /// The tree of the file being checked. Throws `Error`, at a line of that file.
    GodotTree read();

    GodotProject& project() { return project_; }
    GodotResources& resources() { return resources_; }

private:
    class Builder;

    GodotTree instance(const GodotSection& resource);
    GodotTree read_instance(const GodotSection& resource, const std::string& path);
    GodotTree leaf(const GodotShape* shape);

    const GodotDocument& checked_;
    GodotProject project_;
    GodotResources resources_;
    GodotNodes nodes_;
    /// By real path. One with no root is being built.
    std::unordered_map<std::string, GodotTree> files_;
    std::unordered_map<const GodotSection*, GodotTree> headings_;
    unsigned depth_ = 0;
};

/// The path from the root of the node that a heading is about; "." for the root.
std::string node_path_of(const GodotSection& heading);

/// The nodes that the animations in an AnimationPlayer's own file move, as paths from the root.
std::vector<std::string> animated_paths(const GodotSection& player);

}  // namespace plumb
