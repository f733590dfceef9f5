#pragma once

#include <plumb/scene.hpp>
#include <span>

/// What a scene's table of nodes means.
namespace plumb {

inline std::uint32_t index_of(NodeId node) {
    return static_cast<std::uint32_t>(node);
}

inline bool is_a_body(NodeKind kind) {
    return kind == NodeKind::static_body || kind == NodeKind::kinematic_body ||
           kind == NodeKind::rigid_body || kind == NodeKind::character || kind == NodeKind::trigger;
}

/// The body of a collider that hangs on `node`: the parent of a shape, or else the node itself.
/// `NodeId::none` if that is no body.
NodeId body_of_collider(std::span<const Node> nodes, NodeId node);
/// Whether that collider is part of the ground that everything else moves on.
bool is_a_static_collider(std::span<const Node> nodes, NodeId node);

/// The names from under `ancestor` down to `node`, between slashes; "." if they are the same.
std::string path_from(std::span<const Node> nodes, NodeId ancestor, NodeId node);

/// That of one triangle of the node's mesh.
Material material_of(const Node& node, std::uint32_t triangle);

}  // namespace plumb
