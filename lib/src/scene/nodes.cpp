#include "scene/nodes.hpp"

#include <algorithm>

namespace plumb {

NodeId body_of_collider(std::span<const Node> nodes, NodeId node) {
    const Node& own = nodes[index_of(node)];
    const NodeId body = own.kind == NodeKind::shape ? own.parent : node;
    return body != NodeId::none && is_a_body(nodes[index_of(body)].kind) ? body : NodeId::none;
}

bool is_a_static_collider(std::span<const Node> nodes, NodeId node) {
    const NodeId body = body_of_collider(nodes, node);
    return body != NodeId::none && !nodes[index_of(node)].is_disabled &&
           nodes[index_of(body)].kind == NodeKind::static_body && nodes[index_of(body)].collision_layers != 0;
}

std::string path_from(std::span<const Node> nodes, NodeId ancestor, NodeId node) {
    std::vector<const Node*> way;
    for (NodeId at = node; at != ancestor && at != NodeId::none; at = nodes[index_of(at)].parent)
        way.push_back(&nodes[index_of(at)]);
    std::string path;
    for (auto step = way.rbegin(); step != way.rend(); ++step) {
        if (!path.empty() && !(*step)->name.empty() && !(*step)->is_generated) path += '/';
        path += (*step)->name;
    }
    return path.empty() ? "." : path;
}

Material material_of(const Node& node, std::uint32_t triangle) {
    const std::vector<Surface>& surfaces = node.mesh->surfaces;
    const auto next = std::upper_bound(
        surfaces.begin(), surfaces.end(), triangle,
        [](std::uint32_t wanted, const Surface& surface) { return wanted < surface.first_triangle; });
    const auto surface = static_cast<std::size_t>(std::max<std::ptrdiff_t>(next - surfaces.begin() - 1, 0));
    if (node.materials && surface < node.materials->size()) return (*node.materials)[surface];
    return surfaces.empty() ? Material() : surfaces[surface].material;
}

}  // namespace plumb
