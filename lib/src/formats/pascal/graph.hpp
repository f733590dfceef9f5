#pragma once

#include <plumb/scene.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "base/hash_slots.hpp"
#include "base/large_vector.hpp"

namespace plumb::pascal {

using NodeId = std::uint32_t;
inline constexpr NodeId no_node = HashSlots::none;

enum class NodeType : std::uint8_t {
    missing,  ///< Named, but never defined.
    site,
    building,
    level,
    slab,
    ceiling,
    wall,
    opening,
    item,
    stair_segment,
    roof_segment,
    cabinet,
    zone,
    annotation,  ///< A guide or measurement: it has no solid.
    unknown,     ///< It has a solid that we cannot shape.
    flawed,
};

struct Node {
    NodeType type = NodeType::missing;
    bool is_inline =
        false;  ///< Defined inside another's `children`, which yields to a definition under `nodes`.
    bool is_root = false;
    std::uint32_t slot = 0;      ///< In the draft's list for its type.
    NodeId parent = no_node;     ///< From its `parentId`; once resolved, its parent by either link.
    NodeId listed_by = no_node;  ///< The first node with it among its `children`.
    std::uint32_t listed_at = 0;
    Source source;
    std::string name;
};

/// The nodes of an export by id, and the links between them, which real files leave damaged in several ways.
class Graph {
public:
    /// The node called `id`, which is `missing` until it is defined.
    NodeId node_called(std::string_view id);
    [[nodiscard]] NodeId find(std::string_view id) const;
    [[nodiscard]] std::string_view id_of(NodeId node) const {
        return std::string_view(ids_).substr(starts_[node], starts_[node + 1] - starts_[node]);
    }
    Node& operator[](NodeId node) { return nodes_[node]; }
    const Node& operator[](NodeId node) const { return nodes_[node]; }
    [[nodiscard]] std::size_t size() const { return nodes_.size(); }

    /// Settles each node's parent, and returns those that a root leads to, each after its parent. Without any
    /// root, every site, building and level that has no parent is one. Adds a warning for each broken link.
    std::vector<NodeId> resolve(std::vector<Flaw>& flaws);

private:
    void settle_parents(std::vector<Flaw>& flaws);
    [[nodiscard]] Flaw left_out(NodeId node) const;

    std::string ids_;
    std::vector<std::uint32_t> starts_{0};
    LargeVector<Node> nodes_;
    HashSlots by_id_;
};

}  // namespace plumb::pascal
