#include <fmt/core.h>

#include "rules/rules.hpp"
#include "world/queries/host_fit.hpp"

namespace plumb {

void check_ceiling_fit(CheckContext& context) {
    const WorldState& world = context.world;
    context.collect(Role::item, [&](BodyId body, Findings& findings) {
        const BodyId ceiling = world.bodies[body].parent;
        if (ceiling == no_body || world.item(body).attach_to != Attachment::ceiling) return;
        const Item& item = world.item(body);
        const CeilingFit fit = fit_on_ceiling(world, ceiling, item, world.items[world.bodies[body].slot].mesh,
                                              item.margin + context.tolerance);
        std::optional<Finding> finding =
            fit != CeilingFit::fits ? context.begin(Rule::ceiling_fit, {Ref{body}}) : std::nullopt;
        if (!finding) return;
        finding->point = middle_of(body_bounds(world, body));
        finding->message =
            fmt::format("{} {} {}", context.label({body}),
                        fit == CeilingFit::outside ? "reaches past the edge of" : "hangs under a hole in",
                        context.label({ceiling}));
        findings.push_back(std::move(*finding));
    });
}

}  // namespace plumb
