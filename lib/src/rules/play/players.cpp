#include "rules/play/players.hpp"

#include "rules/analyses/unknowns.hpp"
#include "rules/game/scene_kind.hpp"
#include "rules/game/sizes.hpp"
#include "rules/play/thresholds.hpp"
#include "scene/names.hpp"

namespace plumb {
namespace {

std::vector<NodeId> player_nodes(const NodeTree& tree, const PlayerSettings& settings) {
    const auto those_that = [&](const auto& test) {
        std::vector<NodeId> found;
        for (std::uint32_t index = 0; index < tree.all().size(); ++index) {
            if (!test(NodeId{index})) continue;
            found.push_back(NodeId{index});
            index = tree.end_of(NodeId{index}) - 1;
        }
        return found;
    };
    if (settings.match) {
        return those_that([&](NodeId node) {
            return !tree[node].is_generated && selects(*settings.match, tree.object_at(node), Kind::item);
        });
    }
    const std::vector<NodeId> bodies = those_that([&](NodeId node) { return tree[node].is_player; });
    return !bodies.empty() ? bodies
                           : those_that([&](NodeId node) { return tree[node].kind == NodeKind::spawn; });
}

}  // namespace

std::optional<FirstCrossing> ground_for(const PhysicsBodies& bodies, const Player& player,
                                        std::uint32_t mask) {
    for (const Vec2& side : {Vec2(0), Vec2(1, 0), Vec2(-1, 0), Vec2(0, 1), Vec2(0, -1)}) {
        const Vec3 start = player.feet + at_height(side * (0.7 * player.radius), 0.6 * player.height);
        if (auto ground = bodies.first_obstacle({start, {0, -1, 0}}, mask)) return ground;
    }
    return std::nullopt;
}

const Unchecked* unknown_ground_of(CheckContext& context, const Player& player) {
    if (ground_for(context.shared<PhysicsBodies>(), player, player.mask)) return nullptr;
    const auto& unknowns = context.shared<Unknowns>();
    const Unchecked* const under = unknowns.one_under({player.feet, player.feet + Vec3(0, player.height, 0)});
    return under != nullptr ? under : unknowns.possible_ground();
}

Players::Players(CheckContext& context) {
    if (!is_a_level(context)) return;
    const auto& tree = context.shared<NodeTree>();
    const auto& bodies = context.shared<PhysicsBodies>();
    const PlayerSettings& settings = context.settings.player;
    for (const NodeId node : player_nodes(tree, settings)) {
        Player player{node, tree.frame(node).origin, play::player_radius, play::player_height, ~0U, true};
        for (std::uint32_t under = index_of(node);
             under < tree.end_of(node) && player.is_a_marker && tree[node].kind != NodeKind::spawn; ++under) {
            const PhysicsBody* const body = bodies.at(NodeId{under});
            if (body == nullptr || !is_solid_kind(tree[body->node].kind) || body->colliders.empty()) continue;
            const Bounds box = bodies.bounds_of(*body);
            double width = 0;
            for (const BodyId collider : body->colliders) {
                const Vec3 size = upright_size(solid_of(context.world, {collider}));
                width = std::max(width, std::min(size.x, size.z));
            }
            player = {node, at_height(in_plan(middle_of(box)), box.min.y), width / 2, size_of(box).y,
                      tree[body->node].collision_mask};
        }
        player.radius = settings.radius.value_or(player.radius);
        player.height = settings.height.value_or(player.height);
        const Vec3 reach = glm::abs(player.feet);
        // One that meets nothing is moved by its script alone.
        if (player.radius > 0 && player.height > 0 && player.mask != 0 &&
            reach.x + reach.y + reach.z < limits::coordinate)
            all.push_back(player);
    }
}

}  // namespace plumb
