#pragma once

#include "rules/context.hpp"
#include "scene/nodes.hpp"

namespace plumb {

/// The scene's table of nodes, with where each is and which bodies hang on it.
class NodeTree {
public:
    explicit NodeTree(const CheckContext& context);

    [[nodiscard]] std::span<const Node> all() const { return nodes_; }
    [[nodiscard]] const Node& operator[](NodeId node) const { return nodes_[index_of(node)]; }
    [[nodiscard]] const Frame& frame(NodeId node) const { return links_[index_of(node)].frame; }
    /// The index past all that is under it.
    [[nodiscard]] std::uint32_t end_of(NodeId node) const { return links_[index_of(node)].end; }
    [[nodiscard]] bool is_at_or_under(NodeId node, NodeId top) const {
        return node >= top && index_of(node) < end_of(top);
    }
    /// The item that stands for it, alone or as part of an instance; else `no_body`.
    [[nodiscard]] BodyId item_at(NodeId node) const { return links_[index_of(node)].item; }
    [[nodiscard]] std::span<const BodyId> colliders_at(NodeId node) const;

    template <class Visit>
    void for_children(NodeId node, const Visit& visit) const {
        for (std::uint32_t child = index_of(node) + 1; child < end_of(node); child = end_of(NodeId{child}))
            visit(NodeId{child});
    }

    /// How findings name it: as its item or collider is called, or else by its path.
    [[nodiscard]] std::string id_of(NodeId node) const;
    [[nodiscard]] std::string label(NodeId node) const;
    /// What selectors see of it.
    [[nodiscard]] Object object_at(NodeId node) const;
    /// As `CheckContext::begin`. The first node is the subject.
    [[nodiscard]] std::optional<Finding> begin(Rule rule, Severity usual,
                                               std::span<const NodeId> nodes) const;
    [[nodiscard]] std::optional<Finding> begin(Rule rule, Severity usual,
                                               std::initializer_list<NodeId> nodes) const {
        return begin(rule, usual, {nodes.begin(), nodes.size()});
    }

private:
    struct Links {
        Frame frame;
        std::uint32_t end = 0;
        BodyId item = no_body;
        std::uint32_t first_collider = 0;
    };

    const CheckContext& context_;
    std::span<const Node> nodes_;
    LargeVector<Links> links_;
    std::vector<BodyId> colliders_;  ///< By node.
};

}  // namespace plumb
