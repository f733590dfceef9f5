#include <fmt/format.h>

#include "base/words.hpp"
#include "rules/analyses/unknowns.hpp"
#include "scene/names.hpp"
#include "world/queries/building.hpp"
#include "world/queries/host_fit.hpp"

namespace plumb {
namespace {

/// The step down from a sill, on one side of its door.
struct Step {
    double gap = 0;         ///< Infinite if there is nothing to stand on.
    std::optional<Ref> on;  ///< Without it, the ground.
    Vec3 point{0};          ///< Level with the sill.
};

Step step_out_of(const WorldState& world, const Unknowns& unknowns, BodyId door, double side) {
    const Opening& opening = opening_of(world, door);
    const BodyId wall = parent_of(world, door);
    const Vec3 foot =
        wall_frame(world, wall, opening.offset)
            .point({0, opening.sill, side * (wall_of(world, wall).thickness / 2 + tolerances::first_step)});
    const Vec3 start = foot + Vec3(0, clear_patch(opening).up.length() / 2, 0);
    const std::optional<Meeting> floor = first_in_line(world, start, -1, infinity, [&](const Ref& ref) {
        return role_of(world, ref.body) != Role::ceiling;
    });
    Step step{floor ? foot.y - (start.y - floor->distance) : infinity,
              floor ? std::optional(floor->ref) : std::nullopt, foot};

    // The ground does not close a sunken floor of the door's own level.
    const std::optional<double> ground = ground_under(world, door);
    const bool is_over_its_own_floor = floor && level_of(world, floor->ref.body) == level_of(world, door);
    if (ground && *ground <= start.y && !is_over_its_own_floor && foot.y - *ground < step.gap)
        step = {foot.y - *ground, std::nullopt, foot};
    if (unknowns.may_be_in({foot - Vec3(0, std::clamp(step.gap, 0.0, tolerances::first_step), 0), start}))
        step.gap = 0;
    return step;
}

}  // namespace

void check_door_drop(CheckContext& context) {
    const WorldState& world = context.world;
    const auto& unknowns = context.shared<Unknowns>();
    context.collect(Role::opening, [&](BodyId door, Findings& findings) {
        if (kind_of(world, door) != Kind::door || !has_solid(world, door)) return;
        const Step front = step_out_of(world, unknowns, door, 1);
        const Step back = step_out_of(world, unknowns, door, -1);
        const Step& step = back.gap > front.gap + tolerances::threshold_slack ? back : front;
        if (step.gap <= context.settings.door_drop + tolerances::threshold_slack) return;

        std::optional<Finding> finding = context.begin(Rule::door_drop, {Ref{door}});
        if (!finding) return;
        finding->point = step.point;
        finding->region = grown(Bounds{step.point, step.point}, tolerances::first_step);
        std::string drop = "nothing";
        if (step.gap < infinity) {
            finding->gap = step.gap;
            finding->below = step.on ? id_of(world, *step.on) : std::string(ground_id);
            finding->other = *finding->below;
            extend(*finding->region, step.point - Vec3(0, step.gap, 0));
            drop = fmt::format("a drop of {} to {}", spoken_length(step.gap),
                               step.on ? context.label(*step.on) : "the ground");
        }
        finding->message = fmt::format("{} opens on {}; put a landing or steps there, or make it a window",
                                       context.label({door}), drop);
        findings.push_back(std::move(*finding));
    });
}

}  // namespace plumb
