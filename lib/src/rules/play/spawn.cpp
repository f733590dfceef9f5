#include <fmt/format.h>

#include "base/words.hpp"
#include "rules/play/burial.hpp"
#include "rules/play/players.hpp"

namespace plumb {
namespace {

std::optional<Finding> finding_on_start(CheckContext& context, const Player& player) {
    const auto& tree = context.shared<NodeTree>();
    const auto& bodies = context.shared<PhysicsBodies>();
    const WorldState& world = context.world;
    const std::optional<Burial> burial =
        burial_of(world, tree, bodies, player.node, player.feet, player.height, player.mask);
    const bool is_inside = burial && burial->is_inside;
    if (!is_inside &&
        (ground_for(bodies, player, player.mask) || unknown_ground_of(context, player) != nullptr))
        return std::nullopt;
    const std::optional<FirstCrossing> ignored = is_inside ? std::nullopt : ground_for(bodies, player, ~0U);
    // Its floor may be in the scene that this one is used in.
    if (!burial && !ignored && authored(world).use == SceneUse::instanced && player.is_a_marker)
        return std::nullopt;
    // With nothing over it or under it, a script may build the ground or move the player, or the player may
    // fly.
    const bool is_certain = !player.is_a_marker && (burial || ignored);
    std::optional<Finding> finding =
        tree.begin(Rule::spawn, is_certain ? Severity::error : Severity::warning, {player.node});
    if (!finding) return finding;
    finding->point = player.feet + Vec3(0, player.height / 2, 0);
    finding->region = {player.feet - Vec3(player.radius, 0, player.radius),
                       player.feet + Vec3(player.radius, player.height, player.radius)};
    const std::string who = tree.label(player.node);
    if (ignored) {
        finding->other = id_of(world, ignored->ref);
        finding->message = fmt::format(
            "{} would fall through {}, which is on no layer of its collision mask; add that layer to the "
            "mask",
            who, finding->other);
    } else if (!burial) {
        finding->message = fmt::format(
            "{} starts over no collider, and would fall for ever; move it over a floor, or give the floor a "
            "collider",
            who);
    } else {
        finding->other = id_of(world, Ref{burial->collider});
        if (burial->rise)
            std::tie(finding->move, finding->moved) = std::pair(Vec3(0, *burial->rise, 0), finding->ids);
        finding->message = fmt::format(
            "{} starts {} {}; {}", who, is_inside ? "inside" : "under", finding->other,
            burial->rise ? fmt::format("raise it {}, or move it elsewhere", spoken_length(*burial->rise))
                         : "move it onto a floor");
    }
    return finding;
}

}  // namespace

void check_spawn(CheckContext& context) {
    if (!has_static_colliders(context.world)) return;
    Findings findings;
    for (const Player& player : context.shared<Players>().all) {
        context.count_as_judged(context.shared<NodeTree>().item_at(player.node));
        if (std::optional<Finding> finding = finding_on_start(context, player))
            findings.push_back(std::move(*finding));
    }
    context.add(std::move(findings));
}

}  // namespace plumb
