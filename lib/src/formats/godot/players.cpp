#include "formats/godot/node_table.hpp"
#include "formats/name_hints.hpp"
#include "scene/nodes.hpp"

namespace plumb {
namespace {

/// By its name, a group or its script's name.
bool is_called_a_player(const GodotNode& node) {
    const std::vector<std::string> groups = groups_of(node);
    const std::string script =
        std::filesystem::path(GodotResources::script_of(node.all()).value_or("")).stem();
    const auto is_the_word = [](const std::string& group) {
        return has_word(group, "player") && group.size() <= std::string_view("players").size();
    };
    return has_word(node.name, "player") || has_word(script, "player") ||
           std::any_of(groups.begin(), groups.end(), is_the_word);
}

}  // namespace

void mark_players(GodotTable& table) {
    std::vector<Node>& nodes = table.nodes;
    for (std::uint32_t index = 0; index < nodes.size(); ++index) {
        const GodotEntry& entry = table.entries[index];
        Node& node = nodes[index];
        if (entry.cell != nullptr || !entry.node->is_3d) continue;
        // A folder of markers is not one itself.
        const bool is_a_marker = entry.end == index + 1 || node.is_instance || entry.node->type == "Marker3D";
        if (node.kind == NodeKind::plain && !node.mesh && is_a_marker && hints_in(node.name).is_a_spawn)
            node.kind = NodeKind::spawn;
        // Its body and its size are made as the game starts, and so is that of whatever is under it.
        if (entry.node->type == "XROrigin3D") index = entry.end - 1;
        if (node.kind != NodeKind::character && node.kind != NodeKind::rigid_body) continue;
        const bool has_eyes = std::any_of(nodes.begin() + index, nodes.begin() + entry.end,
                                          [](const Node& under) { return under.kind == NodeKind::camera; });
        const GodotNode& holder = *table.entries[entry.declarer].node;
        const bool is_wrapped = node.kind == NodeKind::character && entry.declarer != 0 &&
                                NodeId{entry.declarer} == node.parent && is_called_a_player(holder);
        node.is_player = has_eyes || is_wrapped || is_called_a_player(*entry.node);
        index = entry.end - 1;
    }
}

}  // namespace plumb
