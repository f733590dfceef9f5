#include "world/queries/support.hpp"

#include <tuple>

#include "geometry/tolerances.hpp"
#include "scene/names.hpp"
#include "scene/pose.hpp"
#include "solids/same_surface.hpp"

namespace plumb {
namespace {

/// World Y of the slab that a body's family stands on; infinity if there is none.
double floor_under(const WorldState& world, BodyId body) {
    while (world.bodies[body].parent != no_body) body = world.bodies[body].far_ancestor;
    const BodyId slab = world.bodies[body].slab;
    return slab == no_body ? infinity : world.slabs[world.bodies[slab].slot].solid().bounds().max.y;
}

class SupportFinder {
public:
    SupportFinder(const WorldState& world, const Ref& subject, const SupportSearch& search, Counts counts)
        : world_(world),
          subject_(subject),
          search_(search),
          counts_(counts),
          solid_(solid_of(world, subject, search.purpose)),
          limit_(search.most + tolerances::threshold_slack) {}

    std::optional<Support> run() {
        if (solid_.type == Solid::Type::nothing) return std::nullopt;
        const bool by_shape = search_.method == BelowMethod::box;
        probe_ = search_.foot ? Probe{*search_.foot} : probe_of(world_, subject_, solid_, search_.method);
        const double bottom = by_shape && !solid_.is_mesh() ? solid_.bounds.min.y : probe_.foot.y;
        if (const auto landing =
                landing_on_ground(world_, subject_.body, {bottom, solid_.bounds.max.y}, search_.tolerance);
            landing && search_.has_ground)
            offer({*landing});
        search_.method == BelowMethod::grid ? look_in_own_grid() : look_at_solids();
        return best_;
    }

private:
    void offer(const Support& support) {
        if (support.landing.gap > limit_ || (best_ && !is_met_first(world_, support, *best_))) return;
        best_ = support;
        limit_ = search_.any_will_do && !support.landing.is_sideways
                     ? -infinity
                     : std::min(limit_, support.landing.gap + tolerances::threshold_slack);
    }

    void look_in_own_grid() {
        if (!counts_(subject_.body, nullptr)) return;
        const BlockGrid& grid = world_.grid(subject_.body);
        std::optional<Cell> cell = grid.first_under(subject_.cell);
        while (cell && !counts_(subject_.body, &*cell)) cell = grid.first_under(*cell);
        if (!cell) return;
        const double empty_cells = static_cast<double>(subject_.cell[1]) - (*cell)[1] - 1;
        offer({{empty_cells * world_.scene.blocks[world_.bodies[subject_.body].slot].size},
               Ref{subject_.body, *cell}});
    }

    void look_at_solids() {
        const Rect path = search_.method == BelowMethod::box
                              ? in_plan(solid_.bounds)
                              : grown(Rect{in_plan(probe_.foot), in_plan(probe_.foot)}, probe_.radius);
        // What only touches its side is not under it, so the path is a hair narrower, unless it is a line.
        const Vec2 inset =
            glm::min((path.max - path.min) / 4.0, Vec2(search_.tolerance / 4)) - tolerances::rounding;
        const Rect inner{path.min + inset, path.max - inset};
        const auto least_gap = [&](const Bounds& box) {
            return meet(inner, in_plan(box)) && box.min.y <= solid_.bounds.max.y + search_.tolerance
                       ? solid_.bounds.min.y - box.max.y
                       : infinity;
        };
        // A floor item's own slab is the likeliest answer, and one found early narrows the search.
        const BodyId own_slab = search_.bodies == nullptr && search_.purpose != Purpose::collider
                                    ? world_.bodies[subject_.body].slab
                                    : no_body;
        if (own_slab != no_body && counts_(own_slab, nullptr)) look_at({own_slab});
        (search_.bodies != nullptr ? *search_.bodies : world_.tree_for(search_.purpose))
            .walk(limit_, least_gap, [&](BodyId body) {
                const Role role = world_.bodies[body].role;
                if (body == own_slab || role == Role::ceiling || !counts_(body, nullptr)) return;
                walk_body(world_, body, limit_, least_gap, [&](const Ref& ref) {
                    if (ref != subject_ && (role != Role::grid || counts_(body, &ref.cell))) look_at(ref);
                });
            });
    }

    /// A sheet thinner than the tolerance would otherwise seem as much under another as on it.
    [[nodiscard]] bool lies_on_top(const Bounds& other) const {
        return other.min.y > std::max(solid_.bounds.max.y - tolerances::threshold_slack,
                                      solid_.bounds.min.y + tolerances::threshold_slack);
    }

    void look_at(const Ref& ref) {
        if (limit_ < 0) return;
        const Solid other = solid_of(world_, ref, search_.purpose);
        const std::optional<Landing> landing = landing_on(other);
        if (landing) offer({*landing, ref});
        constexpr int a_crowd = 32;
        if (++looked_at_ == a_crowd && search_.is_needless && search_.is_needless()) limit_ = -infinity;
    }

    [[nodiscard]] std::optional<Landing> landing_on(const Solid& other) const {
        if (lies_on_top(other.bounds) || have_same_surface(solid_, other, search_.tolerance))
            return std::nullopt;
        const DropRange range{limit_, search_.any_will_do ? limit_ : 0};
        return search_.method == BelowMethod::box
                   ? drop_onto(solid_, other, range, search_.tolerance)
                   : drop_onto(probe_, solid_, other, range, search_.tolerance);
    }

    const WorldState& world_;
    Ref subject_;
    SupportSearch search_;
    Counts counts_;
    Solid solid_;
    Probe probe_;
    double limit_;
    int looked_at_ = 0;
    std::optional<Support> best_;
};

}  // namespace

Probe probe_of(const WorldState& world, const Ref& subject, const Solid& solid, BelowMethod method) {
    Probe probe{underside_middle(solid)};
    if (method != BelowMethod::sphere) return probe;
    const bool is_item =
        world.bodies[subject.body].role == Role::item || world.bodies[subject.body].role == Role::collider;
    const Vec3 size = size_of(
        is_item ? own_bounds(world.item(subject.body), solid.is_mesh() ? solid.mesh->bounds() : Bounds{})
                : solid.bounds);
    probe.radius = std::min(size.x, size.z) / 2;
    return probe;
}

std::optional<Landing> landing_on_ground(const WorldState& world, BodyId body, const Interval& heights,
                                         double tolerance) {
    const std::optional<double> ground = world.levels[world.bodies[body].level].ground;
    if (!ground) return std::nullopt;
    const double gap = heights.low - *ground;
    tolerance += tolerances::threshold_slack;
    if (gap >= -tolerance) return Landing{gap < tolerances::rounding ? 0 : gap};
    if (heights.high > *ground + tolerance && floor_under(world, body) >= *ground - tolerance)
        return Landing{0, -gap};
    return std::nullopt;
}

bool lies_on_its_slab(const WorldState& world, BodyId item, const Solid& box, const Interval& gaps) {
    const BodyId slab = world.bodies[item].slab;
    if (slab == no_body) return false;
    const Region& region = world.slabs[world.bodies[slab].slot];
    const double gap = box.bounds.min.y - region.solid().bounds().max.y;
    return gap >= gaps.low && gap <= gaps.high && region.covers(in_plan(box.frame.origin));
}

bool is_met_first(const WorldState& world, const Support& a, const Support& b) {
    if (std::abs(a.landing.gap - b.landing.gap) > tolerances::threshold_slack)
        return a.landing.gap < b.landing.gap;
    if (a.landing.is_sideways != b.landing.is_sideways) return b.landing.is_sideways;
    if (!a.on || !b.on) return a.on.has_value();
    if (std::abs(a.landing.sunk - b.landing.sunk) > tolerances::threshold_slack)
        return a.landing.sunk < b.landing.sunk;
    return has_lower_id(world, *a.on, *b.on);
}

std::string id_of(const WorldState& world, const Support& support) {
    return support.on ? id_of(world, *support.on) : std::string(ground_id);
}

std::optional<Support> find_support(const WorldState& world, const Ref& subject, const SupportSearch& search,
                                    Counts counts) {
    return SupportFinder(world, subject, search, counts).run();
}

}  // namespace plumb
