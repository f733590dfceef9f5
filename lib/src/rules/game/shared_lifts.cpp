#include "rules/game/shared_lifts.hpp"

#include <fmt/format.h>

#include "base/words.hpp"
#include "rules/analyses/fall.hpp"

namespace plumb {
namespace {

/// The node that scatters `node`, or the nearest instance over it but the scene's own root.
NodeId lifter_of(const NodeTree& tree, NodeId node) {
    if (node == NodeId::none || tree[node].owner == NodeId::none) return NodeId::none;
    if (tree[node].is_generated) return tree[node].parent;
    do node = tree[node].parent;
    while (node != NodeId::none && !tree[node].is_instance);
    return node != NodeId::none && tree[node].parent != NodeId::none ? node : NodeId::none;
}

}  // namespace

std::vector<bool> report_shared_lifts(CheckContext& context, const PropVerdicts& facts) {
    const auto& tree = context.shared<NodeTree>();
    const std::vector<Prop>& props = facts.roles.props();
    std::map<NodeId, std::vector<std::uint32_t>> by_lifter;
    for (std::uint32_t prop = 0; prop < props.size(); ++prop)
        by_lifter[lifter_of(tree, node_id_of(context.world, props[prop].parts[0]))].push_back(prop);
    by_lifter.erase(NodeId::none);
    std::vector<bool> is_told(props.size());
    Findings findings;
    for (const auto& [lifter, members] : by_lifter) {
        const bool scatters = node_of(context.world, props[members[0]].parts[0])->is_generated;
        std::vector<std::pair<double, const LooseGroup*>> gaps;
        std::size_t floating = 0;
        for (const std::uint32_t prop : members) {
            const Breach* const breach = std::get_if<Breach>(&facts.verdicts[prop]);
            const LooseGroup* const group = facts.group_of[prop];
            // No one can move one of a scatter.
            is_told[prop] = scatters;
            if (breach == nullptr || breach->fault != PlacementFault::in_the_air || !group->support) continue;
            gaps.emplace_back(group->support->landing.gap, group);
            floating += group->props.size();
        }
        std::sort(gaps.begin(), gaps.end());
        std::size_t all = members.size();
        for (std::uint32_t index = index_of(lifter); index < tree.end_of(lifter); ++index) {
            const BodyId item = tree.item_at(NodeId{index});
            all += item != no_body && facts.roles.prop_of(item) == ObjectRoles::no_prop ? 1 : 0;
        }
        if (gaps.size() < 2 ||
            (scatters ? 2 * floating <= all
                      : floating < all || gaps.back().first - gaps.front().first > context.gap ||
                            tree[lifter].local.origin.y < gaps.front().first / 2))
            continue;
        const LooseGroup& usual = *gaps[gaps.size() / 2].second;
        const Severity severity =
            scatters ? Severity::warning : std::get<Breach>(facts.verdicts[usual.base]).severity;
        std::optional<Finding> finding = tree.begin(Rule::floating, severity, {lifter});
        for (const std::uint32_t prop : members) is_told[prop] = true;
        if (!finding) continue;
        const auto [subject, location] = std::pair(finding->subject, finding->subject_location);
        const std::string height =
            describe_fall(context, {usual.support, {usual.lowest}}, *finding).value_or("");
        std::tie(finding->subject, finding->subject_location) = std::tie(subject, location);
        finding->moved.clear();
        for (const std::uint32_t prop : members) {
            for (const BodyId part : props[prop].parts)
                finding->moved.push_back(object_of(context.world, part).id);
        }
        std::sort(finding->moved.begin(), finding->moved.end());
        finding->message = fmt::format("{} holds {} that float {}{}; lower it {}", tree.label(lifter),
                                       counted(floating, "thing"), scatters ? "about " : "", height,
                                       spoken_length(finding->gap.value_or(0)));
        findings.push_back(std::move(*finding));
    }
    context.add(std::move(findings));
    return is_told;
}

}  // namespace plumb
