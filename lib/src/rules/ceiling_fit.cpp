#include <fmt/format.h>

#include <numbers>

#include "rules/analyses/evidence.hpp"
#include "rules/analyses/moves.hpp"
#include "world/queries/host_fit.hpp"

namespace plumb {

void check_ceiling_fit(CheckContext& context) {
    const WorldState& world = context.world;
    context.collect(Role::item, [&](BodyId body, Findings& findings) {
        const BodyId ceiling = parent_of(world, body);
        if (ceiling == no_body || item_of(world, body).attach_to != Attachment::ceiling) return;
        const Item& item = item_of(world, body);
        const CeilingFit fit = fit_on_ceiling(world, ceiling, item, solid_of(world, {body}).mesh,
                                              item.margin + context.tolerance);
        std::optional<Finding> finding =
            fit != CeilingFit::fits ? context.begin(Rule::ceiling_fit, {Ref{body}}) : std::nullopt;
        if (!finding) return;
        finding->point = middle_of(body_bounds(world, body));
        Item tried = item;
        const auto fits = [&](const Vec3& move) {
            tried.position = item.position + move;
            return fit_on_ceiling(world, ceiling, tried, solid_of(world, {body}).mesh,
                                  item.margin + context.tolerance / 2) == CeilingFit::fits;
        };
        const Bounds both = merged(body_bounds(world, body), body_bounds(world, ceiling));
        std::array<Vec3, 48> around{};
        for (std::size_t turn = 0; turn < around.size(); ++turn)
            around[turn] =
                at_height(heading_of(2 * std::numbers::pi * static_cast<double>(turn) / around.size()), 0);
        finding->move = search_for_move(around, glm::length(size_of(both)), fits);
        finding->message =
            fmt::format("{} {} {}", context.label({body}),
                        fit == CeilingFit::outside ? "reaches past the edge of" : "hangs under a hole in",
                        context.label({ceiling}));
        set_evidence(world, {body}, {ceiling}, body_bounds(world, body), *finding);
        findings.push_back(std::move(*finding));
    });
}

}  // namespace plumb
