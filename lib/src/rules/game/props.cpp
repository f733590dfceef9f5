#include <fmt/format.h>

#include "base/words.hpp"
#include "geometry/distance.hpp"
#include "rules/analyses/clash_figures.hpp"
#include "rules/analyses/evidence.hpp"
#include "rules/analyses/fall.hpp"
#include "rules/game/scene_kind.hpp"
#include "rules/game/shared_lifts.hpp"
#include "rules/game/thresholds.hpp"
#include "rules/play/buried_bodies.hpp"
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

class PropFindings {
public:
    PropFindings(const CheckContext& context, const PropVerdicts& facts)
        : context_(context), world_(context.world), facts_(facts), props_(facts.roles.props()) {}

    [[nodiscard]] std::optional<Finding> of(std::uint32_t index, const Breach& breach) const {
        const Prop& prop = props_[index];
        const PropMetrics& own = facts_.metrics[index];
        std::optional<Finding> finding = breach.fault == PlacementFault::cut    ? clash(own.cut)
                                         : breach.fault == PlacementFault::deep ? clash(own.deep)
                                         : breach.fault == PlacementFault::in_the_air
                                             ? floating(*facts_.group_of[index])
                                         : breach.fault == PlacementFault::stray ? stray(prop, own)
                                                                                 : buried(prop, own);
        if (!finding) return finding;
        finding->severity = context_.severity_of(finding->rule, breach.severity);
        finding->shape = prop.shape;
        set_moved(world_,
                  parts_of(breach.fault == PlacementFault::in_the_air ? facts_.group_of[index]->props
                                                                      : std::vector{index}),
                  *finding);
        return finding;
    }

private:
    [[nodiscard]] std::vector<Ref> parts_of(std::span<const std::uint32_t> props) const {
        std::vector<Ref> parts;
        for (const std::uint32_t prop : props) {
            for (const BodyId part : props_[prop].parts) parts.push_back({part});
        }
        return parts;
    }

    [[nodiscard]] std::optional<Finding> begin(Rule rule, const Prop& prop) const {
        std::optional<Finding> finding =
            context_.begin(rule, parts_of(std::array{facts_.roles.prop_of(prop.parts[0])}));
        if (finding)
            std::tie(finding->point, finding->region) = std::pair(middle_of(prop.bounds), prop.bounds);
        return finding;
    }

    /// The move is that of the whole prop.
    [[nodiscard]] std::optional<Finding> clash(const PropMetrics::Share& share) const {
        std::optional<Finding> finding = context_.begin(Rule::collision, {Ref{share.part}, share.other});
        if (!finding) return finding;
        const PlacedSolid other = placed_solid_of(world_, share.other);
        describe_clash(context_, placed_solid_of(world_, {share.part}), other, Figures::measured, *finding);
        const Prop& prop = props_[facts_.roles.prop_of(share.part)];
        const auto is_left_in_it = [&](BodyId part) {
            return overlaps(moved(solid_of(world_, {part}), finding->move.value_or(Vec3(0))), other.solid,
                            context_.tolerance);
        };
        if (prop.parts.size() > 1 && std::any_of(prop.parts.begin(), prop.parts.end(), is_left_in_it))
            finding->move = overlap_of(prop.box, other.solid, context_.tolerance, Ways::not_down)
                                .value_or(Overlap{})
                                .move;
        return finding;
    }

    [[nodiscard]] std::optional<Finding> floating(const LooseGroup& group) const {
        const Prop& base = props_[group.base];
        std::optional<Finding> finding = begin(Rule::floating, base);
        if (!finding) return finding;
        const std::string who = context_.label({base.parts[0]});
        if (!group.support) {
            finding->message =
                fmt::format("{} floats with nothing below; move it over a floor, or delete it", who);
            return finding;
        }
        const std::string height =
            describe_fall(context_, {group.support, {group.lowest}}, *finding).value_or("");
        context_.blame({base.parts[0]}, *finding);
        finding->message = fmt::format(
            "{} floats {}; lower it {}{}", who, height, spoken_length(finding->gap.value_or(0)),
            group.props.size() > 1 ? fmt::format(", with {} on it", counted(group.props.size() - 1, "other"))
                                   : "");
        return finding;
    }

    [[nodiscard]] std::optional<Finding> stray(const Prop& prop, const PropMetrics& own) const {
        std::optional<Finding> finding = begin(Rule::stray, prop);
        if (!finding) return finding;
        const Bounds& level = facts_.roles.scenery_bounds();
        const std::optional<double> rise =
            own.hidden.share > 0 ? rise_out_of(context_, prop, solid_of(world_, own.hidden.other))
                                 : std::nullopt;
        finding->distance = distance_between(prop.bounds, level);
        finding->region = region_between(prop.bounds, level);
        finding->other =
            own.hidden.share > 0 ? id_of(world_, own.hidden.other) : nearest_scenery(prop.bounds);
        finding->message =
            fmt::format("{} is {} {} all the scenery; {}", context_.label({prop.parts[0]}),
                        spoken_length(*finding->distance),
                        prop.bounds.max.y < level.min.y - game::stray_depth ? "under" : "away from",
                        advice_to_rise(rise, *finding));
        return finding;
    }

    [[nodiscard]] std::string nearest_scenery(const Bounds& box) const {
        std::optional<Ref> nearest;
        double least = infinity;
        const auto distance_to = [&](const Bounds& other) { return distance_between(box, other); };
        walk_things(world_, least, distance_to, [&](const Ref& ref) {
            const double distance = facts_.roles.part_of(ref.body) == Part::scenery
                                        ? distance_to(solid_of(world_, ref).bounds)
                                        : infinity;
            if (distance < least || (nearest && distance == least && has_lower_id(world_, ref, *nearest)))
                std::tie(least, nearest) = std::pair(distance, ref);
        });
        return nearest ? id_of(world_, *nearest) : "";
    }

    [[nodiscard]] std::optional<Finding> buried(const Prop& prop, const PropMetrics& own) const {
        std::optional<Finding> finding = begin(Rule::buried, prop);
        if (!finding) return finding;
        finding->other = id_of(world_, own.hidden.other);
        finding->message = fmt::format(
            "{} is {} {} {}; {}", context_.label({prop.parts[0]}),
            own.hidden.share < game::buried_share ? "mostly sunk" : "buried",
            own.is_in_scenery ? "in" : "under", context_.label(own.hidden.other),
            advice_to_rise(rise_out_of(context_, prop, solid_of(world_, own.hidden.other)), *finding));
        return finding;
    }

    const CheckContext& context_;
    const WorldState& world_;
    const PropVerdicts& facts_;
    const std::vector<Prop>& props_;
};

}  // namespace

std::string_view name_of(Excuse excuse) {
    constexpr std::array<std::string_view, 9> names{"scenery", "part",  "proxy",  "moves",    "copies",
                                                    "mounted", "aloft", "slight", "unchecked"};
    return names.at(static_cast<std::size_t>(excuse));
}

std::optional<Excuse> excuse_of(const WorldState& world, const PropVerdicts& facts, BodyId body) {
    const ObjectRoles& roles = facts.roles;
    const std::uint32_t prop = roles.prop_of(body);
    if (roles.part_of(body) == Part::none) return std::nullopt;
    if (ObjectRoles::is_a_proxy(world, body)) return Excuse::proxy;
    if (prop == ObjectRoles::no_prop)
        return roles.part_of(body) == Part::unseen ? Excuse::copies : Excuse::scenery;
    if (body != roles.props()[prop].parts[0]) return Excuse::part;
    const Excuse* const excuse = std::get_if<Excuse>(&facts.verdicts[prop]);
    return excuse != nullptr ? std::optional(*excuse) : std::nullopt;
}

void check_props(CheckContext& context) {
    if (!is_a_level(context)) return;
    const auto& facts = context.shared<PropVerdicts>();
    const std::vector<Prop>& props = facts.roles.props();
    const std::vector<bool> is_told = report_shared_lifts(context, facts);
    const PropFindings findings_on(context, facts);
    context.collect(props.size(), [&](std::size_t prop, Findings& findings) {
        const auto* const breach = is_told[prop] ? nullptr : std::get_if<Breach>(&facts.verdicts[prop]);
        if (auto finding =
                breach != nullptr ? findings_on.of(static_cast<std::uint32_t>(prop), *breach) : std::nullopt)
            findings.push_back(std::move(*finding));
    });
    report_buried_bodies(context, [&](BodyId item) {
        const std::uint32_t prop = facts.roles.prop_of(item);
        return prop != ObjectRoles::no_prop && std::holds_alternative<Breach>(facts.verdicts[prop]);
    });
    for (const BodyId body : facts.roles.settled()) context.count_as_judged(body);
    for (BodyId body = 0; body < body_count(context.world); ++body) {
        const std::optional<Excuse> excuse = excuse_of(context.world, facts, body);
        if (excuse) context.excuse(*excuse, body);
        const std::uint32_t prop = facts.roles.prop_of(body);
        if (prop != ObjectRoles::no_prop && facts.unknown_under[prop] == nullptr)
            context.count_as_judged(body);
    }
}

}  // namespace plumb
