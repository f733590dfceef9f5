#include <fmt/format.h>

#include "base/words.hpp"
#include "rules/analyses/evidence.hpp"
#include "rules/context.hpp"
#include "scene/pose.hpp"
#include "world/queries/drawing.hpp"
#include "world/queries/host_fit.hpp"

namespace plumb {
namespace {

/// Along the wall and up it; nothing if it is too large for the wall. A door belongs on the floor.
std::optional<Vec2> move_to_fit(const CheckContext& context, const PlacedSolid& thing, const WallPatch& patch,
                                const WallFit& fit) {
    if (fit.is_too_tall ||
        patch.along.length() > centre_line_of(wall_of(context.world, thing.parent)).length())
        return std::nullopt;
    const bool is_a_way_through = thing.kind == Kind::door || thing.kind == Kind::opening;
    return Vec2(-patch.along.low == fit.past_ends ? fit.past_ends : -fit.past_ends,
                is_a_way_through && fit.past_base > 0 ? fit.past_base : fit.rise.value_or(0));
}

std::string misfit_message(const CheckContext& context, const PlacedSolid& thing, const WallPatch& patch,
                           const WallFit& fit, const std::optional<Vec2>& move) {
    const bool at_an_end = fit.overhang() == fit.past_ends;
    const bool at_the_start = -patch.along.low == fit.past_ends;
    const char* const edge = at_an_end                        ? (at_the_start ? "start" : "end")
                             : fit.overhang() == fit.past_top ? "top"
                                                              : "base";
    std::string remedy;
    if (!move) {
        remedy = fmt::format("it is {} than the wall", fit.is_too_tall ? "taller" : "wider");
    } else {
        remedy = "move it";
        if (fit.past_ends > 0)
            remedy += fmt::format(" {} toward the {}{}", spoken_length(fit.past_ends),
                                  at_the_start ? "end" : "start", fit.rise ? " and" : "");
        if (fit.rise)
            remedy += fmt::format(" {} {}", spoken_length(std::abs(move->y)), move->y < 0 ? "down" : "up");
    }
    return fmt::format("{} reaches {} past the {} of {}; {}", context.label(thing.ref),
                       spoken_length(fit.overhang()), edge, context.label({thing.parent}), remedy);
}

}  // namespace

void check_wall_fit(CheckContext& context) {
    const WorldState& world = context.world;
    context.collect(body_count(world), [&](std::size_t index, Findings& findings) {
        const auto body = static_cast<BodyId>(index);
        const BodyId wall = parent_of(world, body);
        if (wall == no_body || role_of(world, wall) != Role::wall) return;
        const PlacedSolid thing = placed_solid_of(world, {body});
        if (!thing.patch) return;
        const WallPatch& patch = *thing.patch;
        const WallFit fit = fit_on_wall(world, wall, patch, thing.margin + context.tolerance);
        std::optional<Finding> finding =
            fit.overhang() > 0 ? context.begin(Rule::wall_fit, {thing.ref}) : std::nullopt;
        if (!finding) return;
        finding->overhang = fit.overhang();
        if (fit.rise && fit.past_ends == 0) {
            finding->adjusted_y =
                *fit.rise + (role_of(world, body) == Role::item ? item_of(world, body).position.y
                                                                : opening_of(world, body).sill);
        }
        finding->point = wall_frame(world, wall, (patch.along.low + patch.along.high) / 2)
                             .point({0, (patch.up.low + patch.up.high) / 2, 0});
        const std::optional<Vec2> move = move_to_fit(context, thing, patch, fit);
        if (move) finding->move = move_in_world(world, wall, patch, *move);
        finding->message = misfit_message(context, thing, patch, fit, move);
        set_evidence(world, thing.ref, {wall}, visible_solid(world, thing.ref).bounds, *finding);
        findings.push_back(std::move(*finding));
    });
}

}  // namespace plumb
