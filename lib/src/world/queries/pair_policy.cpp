#include "world/queries/pair_policy.hpp"

#include "geometry/tolerances.hpp"
#include "solids/same_surface.hpp"
#include "solids/surface.hpp"
#include "world/queries/host_fit.hpp"

namespace plumb {
namespace {

/// Whether `thing` is excused from meeting `other` by how it is mounted.
bool is_mounted_in(const WorldState& world, const PlacedSolid& thing, const PlacedSolid& other) {
    if (thing.is_recessed &&
        (other.kind == Kind::slab || other.kind == Kind::ceiling || other.level != thing.level))
        return true;
    if (thing.parent == no_body || other.ref.body == no_body) return false;
    if (thing.is_attached && thing.parent == other.ref.body) return true;
    return world.bodies[other.ref.body].role == Role::item &&
           world.descends_from(thing.parent, other.ref.body);
}

double margin_between(const PlacedSolid& a, const PlacedSolid& b) {
    const auto against = [](const PlacedSolid& own, const PlacedSolid& other) {
        const bool is_a_floor = other.kind == Kind::slab || other.kind == Kind::ceiling;
        return std::max(own.margin, is_a_floor ? own.floor_margin : 0);
    };
    return std::max({against(a, b), against(b, a), std::min(a.joint_margin, b.joint_margin)});
}

/// The shortest move along or up its wall that takes `own` off `other`, and if possible keeps it on the wall.
Vec3 move_on_wall(const WorldState& world, const PlacedSolid& own, const WallPatch& other) {
    const WallPatch& patch = *own.patch;
    std::vector<Vec2> moves{{other.along.high - patch.along.low, 0}, {other.along.low - patch.along.high, 0}};
    if (own.kind != Kind::door)
        moves.insert(moves.end(), {{0, other.up.high - patch.up.low}, {0, other.up.low - patch.up.high}});
    const auto cost = [&](const Vec2& move) {
        const WallPatch there{{patch.along.low + move.x, patch.along.high + move.x},
                              {patch.up.low + move.y, patch.up.high + move.y}};
        return std::pair(fit_on_wall(world, own.parent, there, own.margin).overhang() > 0, glm::length(move));
    };
    return move_in_world(world, own.parent, patch,
                         *std::min_element(moves.begin(), moves.end(),
                                           [&](const Vec2& a, const Vec2& b) { return cost(a) < cost(b); }));
}

/// By the area of their faces, which turning them does not change. It is 0 for two of a size.
int compare_sizes(const PlacedSolid& a, const PlacedSolid& b) {
    const auto compare = [](double first, double second, double factor) {
        return first * factor < second ? -1 : second * factor < first ? 1 : 0;
    };
    constexpr double same = 1.0001;
    if (a.patch && b.patch)
        return compare(a.patch->along.length() * a.patch->up.length(),
                       b.patch->along.length() * b.patch->up.length(), same);
    // A turn changes a solid's bounds by less than this, and measuring a large mesh takes time.
    constexpr double plainly = 4;
    const int by_bounds =
        compare(largest(size_of(a.solid.bounds)), largest(size_of(b.solid.bounds)), plainly);
    return by_bounds != 0 ? by_bounds : compare(surface_area(a.solid), surface_area(b.solid), same);
}

}  // namespace

bool are_compared(const WorldState& world, const PlacedSolid& a, const PlacedSolid& b) {
    if (!a.collides || !b.collides) return false;
    if (share_a_wall(a, b)) return true;
    return !(a.is_structure && b.is_structure) && !is_mounted_in(world, a, b) && !is_mounted_in(world, b, a);
}

bool clash(const PlacedSolid& a, const PlacedSolid& b, double tolerance) {
    if (share_a_wall(a, b)) return overlap_of(*a.patch, *b.patch) > tolerance + tolerances::threshold_slack;
    return overlaps(a.solid, b.solid, tolerance);
}

std::optional<Overlap> clash_of(const WorldState& world, const PlacedSolid& a, const PlacedSolid& b,
                                double tolerance) {
    const double allowance = margin_between(a, b) + tolerance + tolerances::threshold_slack;
    if (!share_a_wall(a, b)) return overlap_of(a.solid, b.solid, tolerance, Ways::any, allowance);
    if (!clash(a, b, tolerance)) return std::nullopt;
    const Interval along = common_part(a.patch->along, b.patch->along);
    const Interval up = common_part(a.patch->up, b.patch->up);
    return Overlap{
        overlap_of(*a.patch, *b.patch), true,
        wall_frame(world, a.parent, (along.low + along.high) / 2).point({0, (up.low + up.high) / 2, 0}),
        move_on_wall(world, a, *b.patch)};
}

std::optional<Rule> judge_pair(const WorldState& world, const PlacedSolid& a, const PlacedSolid& b,
                               double tolerance) {
    if (!clash(a, b, tolerance)) return std::nullopt;
    const double margin = margin_between(a, b);
    if (margin == 0 || (a.solid.is_convex() && b.solid.is_convex() && clash(a, b, margin + tolerance)))
        return Rule::collision;
    const bool leads = is_the_subject(world, a, b);
    const PlacedSolid& first = leads ? a : b;
    const PlacedSolid& second = leads ? b : a;
    const double allowance = margin + tolerance + tolerances::threshold_slack;
    if (!share_a_wall(a, b) && least_depth(first.solid, second.solid, tolerance) > allowance)
        return Rule::collision;
    return clash_of(world, first, second, tolerance).value_or(Overlap{}).depth <= allowance ? Rule::graze
                                                                                            : Rule::collision;
}

bool is_the_subject(const WorldState& world, const PlacedSolid& a, const PlacedSolid& b) {
    if (a.is_structure != b.is_structure) return b.is_structure;
    if (const int order = compare_sizes(a, b); order != 0) return order < 0;
    return a.ref.body == no_body || (b.ref.body != no_body && has_lower_id(world, a.ref, b.ref));
}

bool collides_with_anything(const WorldState& world, BodyId item, double tolerance) {
    const PlacedSolid own = placed_solid_of(world, {item}, Purpose::support);
    return !for_things_near(world, grown(own.solid.bounds, -tolerance), [&](const Ref& ref) {
        if (ref.body == item) return true;
        const PlacedSolid other = placed_solid_of(world, ref, Purpose::support);
        return !are_compared(world, own, other) || are_copies(world, own, other, tolerance) ||
               judge_pair(world, own, other, tolerance) != Rule::collision;
    });
}

bool are_copies(const WorldState& world, const PlacedSolid& item, const PlacedSolid& other,
                double tolerance) {
    return world.bodies[other.ref.body].role == Role::item &&
           have_same_surface(item.solid, other.solid, tolerance);
}

}  // namespace plumb
