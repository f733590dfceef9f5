#include "rules/game/motion.hpp"

#include "rules/game/thresholds.hpp"

namespace plumb {
namespace {

/// Whether all that physics has under `top` is a trigger around the thing.
bool is_only_a_trigger(const WorldState& world, const NodeTree& tree, NodeId top, const Thing& thing) {
    constexpr std::uint32_t most_nodes = 64;
    if (top == NodeId::none || tree[top].parent == NodeId::none ||
        tree.end_of(top) - index_of(top) > most_nodes)
        return false;
    bool has_one = false;
    for (std::uint32_t index = index_of(top); index < tree.end_of(top); ++index) {
        for (const BodyId collider : tree.colliders_at(NodeId{index})) {
            const NodeId body = body_of_collider(tree.all(), NodeId{index});
            if (body == NodeId::none || tree[body].kind != NodeKind::trigger) return false;
            const Bounds box = body_bounds(world, collider);
            has_one |= meet(box, thing.bounds) &&
                       largest(size_of(box)) < largest(thing.size()) + 2 * game::largest_prop;
        }
    }
    return has_one;
}

Motion motion_by_kind(NodeKind kind) {
    if (kind == NodeKind::rigid_body || kind == NodeKind::character) return Motion::physics;
    return kind == NodeKind::trigger ? Motion::pickup : Motion::none;
}

}  // namespace

Motion motion_of(const WorldState& world, const NodeTree& tree, const Thing& thing) {
    const auto moves = [&](BodyId part) {
        return item_of(world, part).moves || (node_of(world, part) != nullptr && node_of(world, part)->moves);
    };
    const auto mover = std::find_if(thing.parts.begin(), thing.parts.end(), moves);
    const NodeId node = node_id_of(world, mover != thing.parts.end() ? *mover : thing.parts[0]);
    if (node == NodeId::none) return mover != thing.parts.end() ? Motion::animation : Motion::none;
    if (mover == thing.parts.end())
        return is_only_a_trigger(world, tree, node, thing) ||
                       is_only_a_trigger(world, tree, tree[node].parent, thing)
                   ? Motion::pickup
                   : Motion::none;
    // The outermost body says how, be it over the item or inside its instance.
    Motion motion = Motion::none;
    for (NodeId at = node; at != NodeId::none; at = tree[at].parent) {
        if (motion_by_kind(tree[at].kind) != Motion::none) motion = motion_by_kind(tree[at].kind);
    }
    for (std::uint32_t under = index_of(node); motion == Motion::none && under < tree.end_of(node); ++under) {
        const Node& own = tree[NodeId{under}];
        if (own.moves && !tree[own.parent == NodeId::none ? node : own.parent].moves)
            motion = motion_by_kind(own.kind);
    }
    return motion == Motion::none ? Motion::animation : motion;
}

}  // namespace plumb
