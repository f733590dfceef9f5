#include "rules/fixes/movers.hpp"

#include "rules/fixes/thresholds.hpp"
#include "solids/overlap.hpp"
#include "solids/surface.hpp"
#include "world/queries/support.hpp"

namespace plumb {

Movers::Movers(const CheckContext& context, const Unknowns& unknowns, std::span<const BodyId> things,
               BodyId left)
    : context_(context), world_(context.world), unknowns_(unknowns), leader_(things.front()) {
    std::vector<BodyId> pending;
    for (const BodyId thing : things) add_family(thing, pending);
    while (!pending.empty() && bodies_.size() <= fixes::most_movers) {
        const BodyId next = pending.back();
        pending.pop_back();
        if (role_of(world_, next) != Role::item) continue;
        const Solid carrier = support_of(world_, {next});
        Bounds space = carrier.bounds;
        space.max.y += context.gap;
        for_bodies_near(world_, space, [&](BodyId body) {
            if (role_of(world_, body) == Role::item && body != left && !has(body) && rides_on(body, carrier))
                add_family(body, pending);
            return true;
        });
    }
}

void Movers::add_family(BodyId body, std::vector<BodyId>& pending) {
    const auto add = [&](BodyId member) {
        if (has(member)) return;
        bodies_.insert(std::upper_bound(bodies_.begin(), bodies_.end(), member), member);
        pending.push_back(member);
    };
    std::size_t next = pending.size();
    for (add(body); next < pending.size(); ++next) for_children_of(world_, pending[next], add);
}

bool Movers::rides_on(BodyId item, const Solid& carrier) const {
    if (!needs_support(world_, item)) return false;
    const Solid rider = support_of(world_, {item});
    // In a game level any mesh may be scenery, and a prop does not carry that off.
    if (context_.profile == Profile::game &&
        largest(size_of(rider.bounds)) > largest(size_of(carrier.bounds)))
        return false;
    return rider.bounds.min.y > carrier.bounds.min.y + context_.tolerance &&
           drop_onto(rider, carrier, {context_.gap, context_.gap}, context_.tolerance) &&
           !stands(item, std::nullopt);
}

std::optional<double> Movers::drop_after(const Vec3& move, double most, BodyId passed) const {
    double least = infinity;
    const auto offer = [&](const std::optional<Landing>& landing) {
        if (landing && !landing->is_sideways) least = std::min(least, landing->gap);
    };
    for (const BodyId body : bodies_) {
        const Solid solid = moved(support_of(world_, {body}), move);
        if (lies_on_its_slab(world_, body, solid, {-context_.tolerance, context_.tolerance}) &&
            !solid.is_mesh())
            return 0;
        offer(landing_on_ground(world_, body, tight_range(solid, 1), context_.tolerance));
        Bounds under = solid.bounds;
        under.min.y -= most;
        for_things_near(world_, under, [&](const Ref& ref) {
            if (ref.body != passed && !has(ref.body) && role_of(world_, ref.body) != Role::ceiling)
                offer(drop_onto(solid, support_of(world_, ref), {std::min(least, most)}, context_.tolerance));
            return least > 0;
        });
    }
    return least <= most ? std::optional(least) : std::nullopt;
}

bool Movers::must_stand(BodyId item) const {
    if (role_of(world_, item) != Role::item || !needs_support(world_, item)) return false;
    const std::array refs{Ref{item}};
    const std::array objects{selectable_of(world_, refs[0])};
    return !context_.is_allowed(Rule::hanging, objects) && !context_.is_allowed(Rule::floating, objects);
}

bool Movers::stands(BodyId item, const std::optional<Vec3>& move, Holders counted) const {
    const double gap = context_.gap;
    const Solid solid = moved(support_of(world_, {item}), has(item) ? move.value_or(Vec3(0)) : Vec3(0));
    const bool is_flat_box = !solid.is_mesh() && solid.frame.axes[1].y == 1;
    if ((is_flat_box && lies_on_its_slab(world_, item, solid, {-context_.tolerance, gap})) ||
        unknowns_.may_be_in(grown(solid.bounds, gap)))
        return true;
    const Interval heights = tight_range(solid, 1);
    const double over_ground =
        landing_on_ground(world_, item, heights, context_.tolerance).value_or(Landing{}).gap;
    if (over_ground <= gap) return true;

    const Vec2 centre = in_plan(centre_of_mass(solid));
    bool has_landed = false;
    bool cannot_tip = over_ground <= tolerances::harmless_drop || context_.profile == Profile::game;
    std::vector<Solid> holders;
    const auto look_at = [&](const Ref& ref, const Vec3& shift) {
        if (ref.body == item || role_of(world_, ref.body) == Role::ceiling) return;
        const Solid other = moved(support_of(world_, ref), shift);
        if (counted == Holders::from_below && needs_support(world_, ref.body) &&
            other.bounds.min.y >= solid.bounds.min.y - context_.tolerance &&
            other.bounds.max.y > solid.bounds.min.y + gap)
            return;
        if (const std::optional<Landing> landing = drop_onto(solid, other, {gap, gap}, context_.tolerance)) {
            has_landed = true;
            cannot_tip |= landing->is_sideways;
            holders.push_back(other);
        }
        const double top = top_at(other, centre).value_or(-infinity);
        cannot_tip |= top >= heights.low - tolerances::harmless_drop && top <= heights.low + gap;
    };
    Bounds space = solid.bounds;
    space.min.y -= std::max(gap, tolerances::harmless_drop);
    for_things_near(world_, space, [&](const Ref& ref) {
        if (!has(ref.body)) look_at(ref, Vec3(0));
        return !(has_landed && cannot_tip);
    });
    if (move) {
        for_things_near(world_, moved(space, -*move), [&](const Ref& ref) {
            if (has(ref.body)) look_at(ref, *move);
            return !(has_landed && cannot_tip);
        });
    }
    if (!has_landed || cannot_tip) return has_landed;
    std::vector<Vec2> contacts;
    for (const Solid& holder : holders) add_contacts(solid, holder, {0, -gap, 0}, contacts);
    const Ring hull = convex_hull(std::move(contacts));
    return hull.empty() || encloses(hull, centre) ||
           glm::distance(nearest_on_ring(centre, hull), centre) <=
               context_.tolerance + tolerances::threshold_slack;
}

bool Movers::leave_all_standing(const Vec3& move) const {
    if (context_.profile == Profile::game) return drop_after(move, context_.gap).has_value();
    // Where support is not judged, what is in the air already may stay there.
    const bool is_judged = context_.wants(Rule::floating) || context_.wants(Rule::hanging);
    const auto falls = [&](BodyId item) {
        return must_stand(item) && (is_judged || stands(item, Vec3(0), Holders::from_below)) &&
               !stands(item, move);
    };
    return std::all_of(bodies_.begin(), bodies_.end(), [&](BodyId body) {
        if (role_of(world_, body) != Role::item) return true;
        if (falls(body)) return false;
        const Solid own = support_of(world_, {body});
        return for_bodies_near(world_, grown(own.bounds, context_.gap), [&](BodyId near) {
            return has(near) || !falls(near) || !in_contact(own, support_of(world_, {near}), context_.gap);
        });
    });
}

}  // namespace plumb
