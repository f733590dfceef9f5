#include "rules/play/buried_bodies.hpp"

#include <fmt/format.h>

#include "base/words.hpp"
#include "rules/analyses/unknowns.hpp"
#include "rules/game/thresholds.hpp"
#include "rules/play/burial.hpp"
#include "rules/play/players.hpp"

namespace plumb {
namespace {

/// The prop that a body is part of: a chest's trigger is in the chest. Nothing if it is part of another body.
std::optional<NodeId> prop_around(const NodeTree& tree, const PhysicsBody& own) {
    const NodeId body = own.node;
    constexpr std::uint32_t most_nodes = 64;
    NodeId top = body;
    for (NodeId at = tree[body].parent; at != NodeId::none && tree[at].parent != NodeId::none;
         at = tree[at].parent) {
        if (is_a_body(tree[at].kind)) return std::nullopt;
        const bool is_a_prop = tree[at].is_instance || tree[at].mesh || tree[at].has_script;
        // An instance that shows nothing is a component, and no prop itself.
        const bool is_whole =
            tree[top].is_instance && (top != body || !own.meshes.empty() || !tree[at].is_instance);
        if (is_a_prop && !is_whole && tree.end_of(at) - index_of(at) <= most_nodes) top = at;
    }
    return top;
}

/// A trigger that reaches out anywhere can be entered.
bool is_shut_in(const PhysicsBodies& bodies, const Bounds& box) {
    for (const Vec3& way : {Vec3(0, 1, 0), Vec3(1, 0, 0), Vec3(-1, 0, 0), Vec3(0, 0, 1), Vec3(0, 0, -1)}) {
        if (!bodies.covers(middle_of(box) + way * size_of(box) * 0.499, 0)) return false;
    }
    return true;
}

}  // namespace

void report_buried_bodies(CheckContext& context, FunctionRef<bool(BodyId item)> has_a_finding) {
    const WorldState& world = context.world;
    if (!has_static_colliders(world) || !context.wants(Rule::buried)) return;
    const auto& tree = context.shared<NodeTree>();
    const auto& bodies = context.shared<PhysicsBodies>();
    const auto& unknowns = context.shared<Unknowns>();
    const std::vector<Player>& players = context.shared<Players>().all;
    context.collect(bodies.all().size(), [&](std::size_t at, Findings& findings) {
        const PhysicsBody& body = bodies.all()[at];
        const Node& node = tree[body.node];
        const bool is_a_trigger = node.kind == NodeKind::trigger;
        if ((!is_a_trigger && node.kind != NodeKind::character) || body.colliders.empty() || node.is_hidden)
            return;
        const Bounds box = bodies.bounds_of(body);
        const std::optional<NodeId> prop = prop_around(tree, body);
        const auto is_the_player = [&](const Player& player) {
            return tree.is_at_or_under(body.node, player.node);
        };
        if (!prop || largest(size_of(box)) > game::largest_prop ||
            std::any_of(players.begin(), players.end(), is_the_player))
            return;
        for (std::uint32_t index = index_of(*prop); index < tree.end_of(*prop); ++index) {
            if (const BodyId item = tree.item_at(NodeId{index}); item != no_body && has_a_finding(item))
                return;
        }
        const std::optional<Burial> burial = burial_of(
            world, tree, bodies, *prop, at_height(in_plan(middle_of(box)), box.min.y), size_of(box).y, ~0U);
        if (!burial || (burial->is_inside ? is_a_trigger && !is_shut_in(bodies, box)
                                          : unknowns.one_under(box) != nullptr))
            return;
        // It may reach up through a thin floor.
        if (!burial->is_inside &&
            bodies.first_obstacle({at_height(in_plan(middle_of(box)), box.max.y), {0, -1, 0}}))
            return;
        std::optional<Finding> finding = tree.begin(Rule::buried, Severity::warning, {*prop});
        if (!finding) return;
        finding->point = middle_of(box);
        finding->region = box;
        finding->other = id_of(world, Ref{burial->collider});
        if (burial->rise)
            std::tie(finding->move, finding->moved) = std::pair(Vec3(0, *burial->rise, 0), finding->ids);
        finding->message =
            fmt::format("{} is {} the collider {}, where the player cannot get to it; {}", tree.label(*prop),
                        burial->is_inside ? "inside" : "under", finding->other,
                        burial->rise ? "raise it " + spoken_length(*burial->rise) : "move it out");
        findings.push_back(std::move(*finding));
    });
}

}  // namespace plumb
