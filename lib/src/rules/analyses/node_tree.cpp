#include "rules/analyses/node_tree.hpp"

#include <cassert>

namespace plumb {

NodeTree::NodeTree(const CheckContext& context)
    : context_(context), nodes_(authored(context.world).nodes), links_(nodes_.size()) {
    const WorldState& world = context.world;
    std::vector<std::pair<NodeId, BodyId>> hung;
    for (BodyId body = 0; body < body_count(world) && !nodes_.empty(); ++body) {
        if (node_of(world, body) == nullptr) continue;
        if (role_of(world, body) == Role::collider) {
            hung.emplace_back(node_id_of(world, body), body);
        } else {
            links_[index_of(node_id_of(world, body))].item = body;
        }
    }
    std::sort(hung.begin(), hung.end());
    for (const auto& [node, collider] : hung) colliders_.push_back(collider);
    std::uint32_t passed = 0;
    for (std::uint32_t index = 0; index < nodes_.size(); ++index) {
        const Node& node = nodes_[index];
        Links& own = links_[index];
        own.frame = frame_of(node.local);
        while (passed < hung.size() && index_of(hung[passed].first) < index) ++passed;
        own.first_collider = passed;
        if (node.parent == NodeId::none) continue;
        assert(index_of(node.parent) < index);
        if (!node.is_top_level) own.frame = nested_in(frame(node.parent), own.frame);
        const BodyId above = item_at(node.parent);
        if (own.item == no_body && above != no_body && node_of(world, above)->is_instance) own.item = above;
    }
    for (auto index = static_cast<std::uint32_t>(nodes_.size()); index-- > 0;) {
        links_[index].end = std::max(links_[index].end, index + 1);
        if (const NodeId parent = nodes_[index].parent; parent != NodeId::none)
            links_[index_of(parent)].end = std::max(end_of(parent), links_[index].end);
    }
}

std::span<const BodyId> NodeTree::colliders_at(NodeId node) const {
    const std::uint32_t first = links_[index_of(node)].first_collider;
    const std::size_t last =
        index_of(node) + 1 < links_.size() ? links_[index_of(node) + 1].first_collider : colliders_.size();
    return std::span(colliders_).subspan(first, last - first);
}

std::string NodeTree::id_of(NodeId node) const {
    const WorldState& world = context_.world;
    if (const BodyId item = item_at(node); item != no_body && node_id_of(world, item) == node)
        return object_of(world, item).id;
    if (!colliders_at(node).empty()) return object_of(world, colliders_at(node)[0]).id;
    return (*this)[node].owner == NodeId::none ? (*this)[node].name : path_from(nodes_, NodeId{0}, node);
}

std::string NodeTree::label(NodeId node) const {
    const std::string id = id_of(node);
    return id == "." ? (*this)[node].name : id;
}

Object NodeTree::object_at(NodeId node) const {
    // What selects the item that it is part of, or its first collider, selects it too.
    BodyId near = item_at(node);
    for (std::uint32_t under = index_of(node);
         near == no_body && under < std::min(end_of(node), index_of(node) + 2); ++under) {
        if (!colliders_at(NodeId{under}).empty()) near = colliders_at(NodeId{under})[0];
    }
    Labels labels{.name = (*this)[node].name};
    if (near != no_body) labels.holder = std::make_shared<const Object>(object_of(context_.world, near));
    return {id_of(node), std::make_shared<const Labels>(std::move(labels)), (*this)[node].source};
}

std::optional<Finding> NodeTree::begin(Rule rule, Severity usual, std::span<const NodeId> nodes) const {
    assert(!nodes.empty());
    std::vector<Object> objects;
    std::vector<Selectable> selectable;
    objects.reserve(nodes.size());
    selectable.reserve(nodes.size());
    for (const NodeId node : nodes) selectable.push_back({&objects.emplace_back(object_at(node))});
    if (!context_.wants(rule) || !context_.wants_level(0) || context_.is_allowed(rule, selectable))
        return std::nullopt;
    const auto location_at = [&](std::size_t at) {
        return context_.location_of(objects[at].source, objects[at].id, nodes[at]);
    };
    const auto first = std::min_element(objects.begin(), objects.end(),
                                        [](const Object& a, const Object& b) { return a.id < b.id; });
    Finding finding{.rule = rule,
                    .severity = context_.severity_of(rule, usual),
                    .level = authored(context_.world).levels[0].id,
                    .location = location_at(static_cast<std::size_t>(first - objects.begin())),
                    .subject = objects[0].id,
                    .subject_location = location_at(0)};
    for (const Object& object : objects) finding.ids.push_back(object.id);
    std::sort(finding.ids.begin(), finding.ids.end());
    finding.ids.erase(std::unique(finding.ids.begin(), finding.ids.end()), finding.ids.end());
    return finding;
}

}  // namespace plumb
