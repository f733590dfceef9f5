#pragma once

#include <plumb/scene.hpp>

/// What engines and their users say with a node's name.
namespace plumb {

enum class ColliderHint : std::uint8_t { none, mesh, hull };

struct NameHints {
    bool is_proxy = false;
    bool is_level_of_detail = false;
    bool is_rigid = false;
    bool is_a_spawn = false;
    ColliderHint collider = ColliderHint::none;  ///< What physics makes of its mesh.
};

NameHints hints_in(std::string_view name);
/// In any letter case.
bool has_word(std::string_view name, std::string_view word);

/// Sets on a node what its name says and what it has from its parent, which may be null.
void apply_hints(const NameHints& hints, const Node* parent, Node& node);

/// Gives the items of a file that has no tree of its own their nodes. In an OBJ file, and in a model or a
/// Godot scene that was exported, the tags or the id tell each item's ancestors. Elsewhere only the items
/// whose names say something get a node.
void add_nodes_by_labels(Scene& scene);

}  // namespace plumb
