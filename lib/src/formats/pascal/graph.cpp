#include "formats/pascal/graph.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "scene/pascal_tags.hpp"

namespace plumb::pascal {

NodeId Graph::find(std::string_view id) const {
    return by_id_.find(std::hash<std::string_view>()(id), [&](NodeId node) { return id_of(node) == id; });
}

NodeId Graph::node_called(std::string_view id) {
    if (const NodeId known = find(id); known != no_node) return known;
    const auto node = static_cast<NodeId>(nodes_.size());
    nodes_.emplace_back();
    ids_ += id;
    starts_.push_back(static_cast<std::uint32_t>(ids_.size()));
    by_id_.insert(std::hash<std::string_view>()(id), node);
    return node;
}

void Graph::settle_parents(std::vector<Flaw>& flaws) {
    const bool has_roots = std::any_of(nodes_.begin(), nodes_.end(), [](const Node& node) {
        return node.is_root && node.type != NodeType::missing;
    });
    for (NodeId id = 0; id < nodes_.size(); ++id) {
        Node& node = nodes_[id];
        if (node.type == NodeType::missing && node.listed_by != no_node) {
            const std::string_view lister = id_of(node.listed_by);
            flaws.push_back(
                {Severity::warning,
                 std::string(lister),
                 {},
                 fmt::format("Node {} lists the child \"{}\", which is not in the file", lister, id_of(id)),
                 nodes_[node.listed_by].source,
                 "lists a missing child"});
        }
        if (node.parent == no_node) node.parent = node.listed_by;
        const bool is_a_top =
            node.type == NodeType::site || node.type == NodeType::building || node.type == NodeType::level;
        node.is_root =
            node.type != NodeType::missing && (has_roots ? node.is_root : is_a_top && node.parent == no_node);
    }
}

Flaw Graph::left_out(NodeId node) const {
    const NodeId parent = nodes_[node].parent;
    const std::string why = parent == no_node ? "it has no parent and is not a root"
                            : nodes_[parent].type == NodeType::missing
                                ? fmt::format("its parent \"{}\" is not in the file", id_of(parent))
                                : "it is its own ancestor";
    return {Severity::warning,
            std::string(id_of(node)),
            {},
            fmt::format("Node {} is left out with all that is on it, as the editor leaves it out: {}",
                        id_of(node), why),
            nodes_[node].source,
            std::string(orphan_cause) + nodes_[node].name};
}

std::vector<NodeId> Graph::resolve(std::vector<Flaw>& flaws) {
    settle_parents(flaws);
    enum class Reach : std::uint8_t { unknown, being_followed, reached, lost };
    std::vector<Reach> reach(nodes_.size(), Reach::unknown);
    std::vector<NodeId> order;
    std::vector<NodeId> path;
    for (NodeId first = 0; first < nodes_.size(); ++first) {
        NodeId at = first;
        for (; at != no_node && reach[at] == Reach::unknown && nodes_[at].type != NodeType::missing;
             at = nodes_[at].parent) {
            reach[at] = Reach::being_followed;
            path.push_back(at);
        }
        if (path.empty()) continue;
        bool is_reached = at != no_node && reach[at] == Reach::reached;
        const bool is_reported = at != no_node && reach[at] == Reach::lost;
        if (!is_reached && !is_reported && !nodes_[path.back()].is_root)
            flaws.push_back(left_out(path.back()));
        for (; !path.empty(); path.pop_back()) {
            Node& node = nodes_[path.back()];
            if (!is_reached && node.is_root) node.parent = no_node;
            is_reached = is_reached || node.is_root;
            reach[path.back()] = is_reached ? Reach::reached : Reach::lost;
            if (is_reached) order.push_back(path.back());
        }
    }
    return order;
}

}  // namespace plumb::pascal
