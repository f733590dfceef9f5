#pragma once

#include "base/large_vector.hpp"
#include "formats/godot/nodes.hpp"

namespace plumb {

/// What the reader knows of a node of the scene's table besides what the table says.
struct GodotEntry {
    const GodotNode* node = nullptr;  ///< For a cell, its GridMap or MultiMesh.
    const GodotCell* cell = nullptr;
    Frame world;                      ///< For a cell, that of its mesh.
    std::uint32_t end = 0;            ///< Of all that is under it.
    std::uint32_t declarer = 0;       ///< The root of the file that adds it.
    const GodotShape* gap = nullptr;  ///< What it draws that has no mesh.
    bool is_animated = false;
    bool is_carried = false;  ///< By physics, a path or the player's eyes.
    bool is_adrift = false;   ///< Under a node whose transform is not known.
    const GodotColliders* csg_collider = nullptr;
};

/// A scene with its instances expanded. Its entries run parallel to `Scene::nodes`.
struct GodotTable {
    std::vector<Node>& nodes;
    LargeVector<GodotEntry> entries;
    std::vector<std::string>& files;

    /// As the scene's objects give it.
    Source source_of(const GodotPlace& place);
    /// The node at a path from another.
    [[nodiscard]] std::optional<std::uint32_t> find(std::uint32_t from, std::string_view path) const;
    /// Throws `error`, which has no place, at the node of the checked file that brought the one at `index`.
    [[noreturn]] void fail(std::uint32_t index, const Error& error) const;

    std::string checked_path;
    std::unordered_map<const std::string*, std::uint32_t> file_numbers;
};

/// Fills the table from a tree, which `root_frame` places. Nodes with nothing 3D under them are left out.
void expand_tree(const GodotNode& root, const Frame& root_frame, GodotResources& resources,
                 GodotTable& table);
/// Gives each CSG node its part of its tree's result.
void add_csg_meshes(GodotResources& resources, GodotTable& table);
/// Marks the bodies that the player controls, and the places where one starts.
void mark_players(GodotTable& table);

/// The names of its groups, each once.
std::vector<std::string> groups_of(const GodotNode& node);

}  // namespace plumb
