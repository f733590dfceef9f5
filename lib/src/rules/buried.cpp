#include <fmt/format.h>

#include "rules/analyses/evidence.hpp"
#include "rules/analyses/support_graph.hpp"
#include "rules/analyses/terrain.hpp"

namespace plumb {

void check_buried(CheckContext& context) {
    const auto& terrains = context.shared<Terrains>();
    if (terrains.empty()) return;
    const auto& supports = context.shared<SupportGraph>();
    context.collect(Role::item, [&](BodyId item, Findings& findings) {
        if (!needs_support(context.world, item) || supports.rests_on_an_object(item) ||
            supports.group_of({item}) != SupportGraph::held)
            return;
        const std::optional<Terrains::Cover> cover = terrains.cover_of({item});
        if (!cover) return;
        std::optional<Finding> finding = context.begin(Rule::buried, {Ref{item}});
        if (!finding) return;
        finding->message = fmt::format("{} is buried {}", context.label({item}),
                                       describe_cover(context, {item}, *cover, *finding));
        set_evidence(context.world, {item}, {cover->terrain}, body_bounds(context.world, item), *finding);
        findings.push_back(std::move(*finding));
    });
}

}  // namespace plumb
