#include "rules/game/holding.hpp"

#include "rules/analyses/support_graph.hpp"
#include "rules/game/thresholds.hpp"
#include "solids/overlap.hpp"
#include "solids/ray_crossings.hpp"
#include "solids/same_surface.hpp"

namespace plumb {
namespace {

/// Whether most of a side across which it is slim has `holder` right behind it.
bool lies_flat_against(const Prop& prop, const Solid& holder) {
    const Solid& box = prop.box;
    for (int axis = 0; axis < 3; ++axis) {
        if (2 * box.half[axis] > game::thickest_fitting) continue;
        for (const double side : {-1.0, 1.0}) {
            int hits = 0;
            for (const Vec2& spot : {Vec2(0), Vec2(-1, -1), Vec2(-1, 1), Vec2(1, -1), Vec2(1, 1)}) {
                Vec3 local{0};
                local[(axis + 1) % 3] = spot.x * box.half[(axis + 1) % 3] / 2;
                local[(axis + 2) % 3] = spot.y * box.half[(axis + 2) % 3] / 2;
                hits += nearest_crossing(holder, {box.frame.point(local), box.frame.axes[axis] * side, 0,
                                                  box.half[axis] + game::touching})
                            ? 1
                            : 0;
            }
            if (hits >= 3) return true;
        }
    }
    return false;
}

bool is_just_off_the_floor(const Prop& prop, const PropMetrics& own) {
    return own.support && own.support->landing.gap <= prop.size().y / 4;
}

bool touches_anything(const WorldState& world, const ObjectRoles& roles, BodyId part,
                      FunctionRef<bool(BodyId)> is_outside) {
    const Solid own = solid_of(world, {part});
    return !for_things_near(world, grown(own.bounds, game::touching), [&](const Ref& ref) {
        return !roles.is_seen(ref.body) || !is_outside(ref.body) ||
               !in_contact(own, solid_of(world, ref), game::touching);
    });
}

}  // namespace

std::vector<LooseGroup> loose_groups(CheckContext& context, const ObjectRoles& roles,
                                     std::span<const PropMetrics> metrics,
                                     FunctionRef<bool(std::uint32_t prop)> belongs_on_the_floor) {
    const WorldState& world = context.world;
    const std::vector<Prop>& props = roles.props();
    const auto rests_on = [&](BodyId item) {
        const std::uint32_t prop = roles.prop_of(item);
        if (prop == ObjectRoles::no_prop || item_of(world, item).attach_to != Attachment::none)
            return no_body;
        if (item != props[prop].parts[0]) return props[prop].parts[0];
        const std::optional<Support>& support = metrics[prop].support;
        if (!metrics[prop].stands || !support) return item;
        return support->on && roles.part_of(support->on->body) == Part::prop ? support->on->body : no_body;
    };
    const auto holds = [&](const Ref& holder, const Solid& holding, const Ref& other) {
        const std::uint32_t prop = roles.prop_of(other.body);
        if (prop == ObjectRoles::no_prop || !roles.is_seen(holder.body)) return false;
        const std::uint32_t holders = roles.prop_of(holder.body);
        if (holders == prop) return true;
        if (props[prop].is_large && ObjectRoles::is_scattered(world, other.body) &&
            ObjectRoles::is_scattered(world, holder.body))
            return false;
        if (holders != ObjectRoles::no_prop &&
            (props[holders].motion == Motion::physics || (props[prop].is_large && props[holders].is_large)))
            return false;
        const Solid own = solid_of(world, other);
        if (have_same_surface(own, holding, context.tolerance)) return false;
        if (overlaps(own, holding, grazing_depth(context, props[prop])))
            return holders == ObjectRoles::no_prop ||
                   !(belongs_on_the_floor(prop) ||
                     (is_made_to_stand(props[prop]) && is_just_off_the_floor(props[prop], metrics[prop]))) ||
                   metrics[prop].deep.share > 0.1;
        return !belongs_on_the_floor(prop) && (lies_flat_against(props[prop], holding) ||
                                               drop_onto(holding, own, {game::touching}, context.tolerance));
    };
    const SupportGraph graph(context, {rests_on, holds, game::touching});
    const std::vector<std::vector<Ref>> members = graph.floating_groups();
    return parallel_collect<LooseGroup>(
        members.size(), 8, [&](std::size_t at, std::vector<LooseGroup>& found) {
            LooseGroup& group = found.emplace_back();
            for (const Ref& member : members[at]) {
                if (props[roles.prop_of(member.body)].parts[0] == member.body)
                    group.props.push_back(roles.prop_of(member.body));
            }
            const std::uint32_t own = graph.group_of(members[at][0]);
            const auto is_outside = [&](BodyId body) {
                return role_of(world, body) == Role::grid || graph.group_of({body}) != own;
            };
            group.base = *std::min_element(
                group.props.begin(), group.props.end(), [&](std::uint32_t a, std::uint32_t b) {
                    const double longer = largest(props[a].size()) - largest(props[b].size());
                    return std::abs(longer) > 1e-3
                               ? longer > 0
                               : has_lower_id(world, {props[a].parts[0]}, {props[b].parts[0]});
                });
            for (const std::uint32_t prop : group.props) {
                std::optional<Support> support = metrics[prop].support;
                BodyId lowest = metrics[prop].lowest;
                if (support && support->on && !is_outside(support->on->body)) {
                    support =
                        find_support(world, {lowest},
                                     {.tolerance = grazing_depth(context, props[prop]),
                                      .has_ground = !authored(world).is_ground_guessed},
                                     [&](BodyId body, const Cell* /*cell*/) {
                                         return is_outside(body) &&
                                                (roles.is_seen(body) || roles.part_of(body) == Part::scenery);
                                     });
                }
                if (!support || (group.support && (!is_met_first(world, *support, *group.support)))) continue;
                std::tie(group.base, group.support, group.lowest) = std::tie(prop, support, lowest);
            }
            group.grazes_something =
                props[group.base].motion == Motion::none &&
                std::any_of(members[at].begin(), members[at].end(), [&](const Ref& member) {
                    return touches_anything(world, roles, member.body, is_outside);
                });
        });
}

}  // namespace plumb
