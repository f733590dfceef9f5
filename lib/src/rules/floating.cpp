#include <fmt/format.h>

#include "base/words.hpp"
#include "rules/analyses/evidence.hpp"
#include "rules/analyses/fall.hpp"
#include "rules/analyses/support_graph.hpp"
#include "rules/analyses/terrain.hpp"
#include "scene/names.hpp"

namespace plumb {
namespace {

/// What follows "Vase floats".
std::string floating_advice(const CheckContext& context, const Terrains& terrains,
                            std::span<const Ref> members, const Fall& fall, Finding& finding) {
    const char* const them = members.size() == 1 ? "it" : "them";
    const std::optional<std::string> height = describe_fall(context, fall, finding);
    const Ref bottom = *std::min_element(members.begin(), members.end(), [&](const Ref& a, const Ref& b) {
        const double above =
            support_of(context.world, a).bounds.min.y - support_of(context.world, b).bounds.min.y;
        return std::abs(above) > tolerances::threshold_slack ? above < 0 : has_lower_id(context.world, a, b);
    });
    const bool is_over_an_object = fall.support && fall.support->on;
    if (const std::optional<Terrains::Cover> cover =
            is_over_an_object ? std::nullopt : terrains.cover_of(bottom)) {
        context.blame(bottom, finding);
        finding.other = id_of(context.world, Ref{cover->terrain});
        finding.region = support_of(context.world, bottom).bounds;
        return describe_cover(context, bottom, *cover, finding);
    }
    if (height) return fmt::format("{}; lower {} {}", *height, them, spoken_length(finding.gap.value_or(0)));

    const double depth = ground_under(context.world, bottom.body).value_or(-infinity) -
                         tight_bounds(support_of(context.world, bottom)).min.y;
    if (depth <= 0) return fmt::format("with nothing below; move {0} over a floor, or mark {0} static", them);
    context.blame(bottom, finding);
    finding.move = Vec3(0, depth, 0);
    finding.other = ground_id;
    finding.region = support_of(context.world, bottom).bounds;
    return fmt::format("under the ground, with nothing below; raise {} {}", them, spoken_length(depth));
}

}  // namespace

void check_floating(CheckContext& context) {
    const auto& supports = context.shared<SupportGraph>();
    const std::vector<std::vector<Ref>> groups = supports.floating_groups();
    if (groups.empty()) return;
    const auto& terrains = context.shared<Terrains>();
    context.collect(groups.size(), [&](std::size_t index, Findings& findings) {
        const std::vector<Ref>& members = groups[index];
        std::optional<Finding> finding = context.begin(Rule::floating, members);
        if (!finding) return;

        const std::uint32_t group = supports.group_of(members.front());
        const Fall fall = shortest_fall(context, members, [&](BodyId body, const Cell* cell) {
            if (cell == nullptr && role_of(context.world, body) == Role::grid) return true;
            return supports.group_of({body, cell != nullptr ? *cell : Cell{}}) != group;
        });
        const std::string advice = floating_advice(context, terrains, members, fall, *finding);
        set_moved(context.world, members, *finding);
        const std::string others = members.size() == 1
                                       ? "floats"
                                       : fmt::format("and {} float", counted(members.size() - 1, "other"));
        finding->message = fmt::format(
            "{} {} {}", context.label(find_ref(context.world, finding->subject).value_or(fall.lowest)),
            others, advice);
        findings.push_back(std::move(*finding));
    });
}

}  // namespace plumb
