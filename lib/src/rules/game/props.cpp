#include <fmt/format.h>

#include "base/words.hpp"
#include "rules/analyses/clash_figures.hpp"
#include "rules/analyses/fall.hpp"
#include "rules/game/shapes.hpp"
#include "rules/game/thresholds.hpp"
#include "rules/game/verdicts.hpp"
#include "solids/ray_crossings.hpp"

/// `stray`, `buried`, `collision` and `floating` under the game profile.
namespace plumb {
namespace {

/// The rise that stands a prop on the first top of `cover` over it.
std::optional<double> rise_out_of(const CheckContext& context, const Prop& prop, const Solid& cover) {
    const Vec3 middle = middle_of(prop.bounds);
    const std::vector<Crossing> crossings = all_crossings(cover, {middle, {0, 1, 0}});
    for (const Crossing& crossing : crossings) {
        const double lift = middle.y + crossing.distance - prop.bounds.min.y + size_of(prop.bounds).y;
        double drop = infinity;
        for (const BodyId part : prop.parts) {
            const Solid lifted = moved(solid_of(context.world, {part}), {0, lift, 0});
            drop = std::min(
                drop, overlaps(lifted, cover, context.tolerance)
                          ? -1
                          : drop_onto(lifted, cover, {lift}, context.tolerance).value_or(Landing{}).gap);
        }
        if (drop >= 0 && drop < lift - context.gap) return lift - drop;
    }
    if (crossings.empty()) return std::nullopt;
    return middle.y + crossings.back().distance - prop.bounds.min.y;
}

std::string advice_to_rise(const std::optional<double>& rise, Finding& finding) {
    if (!rise) return "put it back or delete it";
    finding.move = Vec3(0, *rise, 0);
    return "raise it " + spoken_length(*rise);
}

void describe_stray(const CheckContext& context, const Prop& prop, const PropMetrics& own,
                    const ObjectRoles& roles, Finding& finding) {
    const bool is_under = prop.bounds.max.y < roles.scenery_bounds().min.y - game::stray_depth;
    const std::optional<double> rise =
        own.hidden.share > 0 ? rise_out_of(context, prop, solid_of(context.world, own.hidden.other))
                             : std::nullopt;
    finding.distance = own.stray_by;
    finding.message = fmt::format("{} is {} {} all the scenery; {}", context.label({prop.parts[0]}),
                                  spoken_length(own.stray_by), is_under ? "under" : "away from",
                                  advice_to_rise(rise, finding));
}

void describe_floating(const CheckContext& context, const Prop& prop, const PropMetrics& own,
                       Finding& finding) {
    const std::string height = describe_fall(context, {own.support, {own.lowest}}, finding).value_or("");
    context.blame({prop.parts[0]}, finding);
    finding.message = fmt::format("{} floats {}; lower it {}", context.label({prop.parts[0]}), height,
                                  spoken_length(finding.gap.value_or(0)));
}

std::optional<Finding> finding_on(const CheckContext& context, const ObjectRoles& roles, const Prop& prop,
                                  const PropMetrics& own, const Breach& breach) {
    if (breach.rule == Rule::collision) {
        const PropMetrics::Share& share = breach.is_with_a_prop ? own.deep : own.cut;
        std::optional<Finding> finding = context.begin(breach.rule, {Ref{share.part}, share.other});
        if (finding)
            describe_clash(context, placed_solid_of(context.world, {share.part}),
                           placed_solid_of(context.world, share.other), Figures::measured, *finding);
        return finding;
    }
    std::vector<Ref> parts;
    parts.reserve(prop.parts.size());
    for (const BodyId part : prop.parts) parts.push_back({part});
    std::optional<Finding> finding = context.begin(breach.rule, parts);
    if (!finding) return std::nullopt;
    finding->point = middle_of(prop.bounds);
    if (breach.rule == Rule::stray) describe_stray(context, prop, own, roles, *finding);
    if (breach.rule == Rule::floating) describe_floating(context, prop, own, *finding);
    if (breach.rule == Rule::buried) {
        finding->message = fmt::format(
            "{} is buried {} {}; {}", context.label({prop.parts[0]}), own.is_set_in_scenery ? "in" : "under",
            context.label(own.hidden.other),
            advice_to_rise(rise_out_of(context, prop, solid_of(context.world, own.hidden.other)), *finding));
    }
    return finding;
}

}  // namespace

std::string_view name_of(Excuse excuse) {
    constexpr std::array<std::string_view, 9> names{"scenery", "part",  "proxy",  "moves",    "copies",
                                                    "mounted", "aloft", "slight", "unchecked"};
    return names.at(static_cast<std::size_t>(excuse));
}

void check_props(CheckContext& context) {
    const ObjectRoles roles(context.world, context.settings);
    const std::vector<Prop>& props = roles.props();
    const auto& unknowns = context.shared<Unknowns>();
    const std::vector<PropMetrics> metrics = parallel_collect<PropMetrics>(
        props.size(), 8, [&](std::size_t prop, std::vector<PropMetrics>& found) {
            found.push_back(measure_prop(context, roles, unknowns, props[prop]));
        });
    const std::vector<std::uint32_t> shapes = number_shapes(context.world, props);
    const std::vector<PropVerdict> verdicts = judge_props(context, roles, metrics, shapes);

    context.collect(props.size(), [&](std::size_t prop, Findings& findings) {
        const auto* breach = std::get_if<Breach>(&verdicts[prop]);
        std::optional<Finding> finding = breach != nullptr
                                             ? finding_on(context, roles, props[prop], metrics[prop], *breach)
                                             : std::nullopt;
        if (!finding) return;
        finding->shape = shapes[prop];
        findings.push_back(std::move(*finding));
    });
    for (BodyId body = 0; body < body_count(context.world); ++body) {
        const std::uint32_t prop = roles.prop_of(body);
        if (prop == ObjectRoles::no_prop) {
            if (roles.part_of(body) != Part::none)
                context.excuse(roles.is_proxy(body) ? Excuse::proxy : Excuse::scenery, body);
        } else if (body != props[prop].parts[0]) {
            context.excuse(Excuse::part, body);
        } else if (const auto* excuse = std::get_if<Excuse>(&verdicts[prop])) {
            context.excuse(*excuse, body);
        }
    }
}

}  // namespace plumb
