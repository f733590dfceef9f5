#include "rules/game/prop_metrics.hpp"

#include <glm/matrix.hpp>

#include "geometry/distance.hpp"
#include "rules/game/thresholds.hpp"
#include "solids/overlap.hpp"
#include "solids/ray_crossings.hpp"
#include "solids/same_surface.hpp"
#include "solids/surface.hpp"
#include "world/queries/ray_walk.hpp"

namespace plumb {
namespace {

class Survey {
public:
    Survey(const CheckContext& context, const ObjectRoles& roles, const Prop& prop)
        : context_(context), world_(context.world), roles_(roles), prop_(prop), size_(size_of(prop.bounds)) {}

    PropMetrics run(const Unknowns& unknowns) && {
        const Vec3 sides =
            prop_.parts.size() == 1 ? box_around(solid_of(world_, {prop_.parts[0]})).half : size_;
        found_.is_thin = smallest(sides) < game::thin_share * largest(sides);
        if (roles_.is_stray(roles_.prop_of(prop_.parts[0])))
            found_.stray_by = distance_between(prop_.bounds, roles_.scenery_bounds());
        find_what_is_below();
        found_.may_be_held =
            !found_.stands && (unknowns.may_be_in(grown(prop_.bounds, game::least_gap)) ||
                               (!found_.support && roles_.lowest_unknown_floor() <= prop_.bounds.min.y));
        std::vector<Ref> scenery;
        for_things_near(world_, grown(prop_.bounds, found_.stands ? 0 : game::parts_touch),
                        [&](const Ref& ref) {
                            if (is_seen(ref.body)) meet_neighbour(ref, scenery);
                            return true;
                        });
        if (!found_.stands || !scenery.empty()) measure_hiding(scenery);
        found_.is_on_a_floor = found_.overlaps && has_a_floor();
        return found_;
    }

private:
    [[nodiscard]] bool is_own(BodyId body) const {
        return roles_.prop_of(body) == roles_.prop_of(prop_.parts[0]);
    }
    [[nodiscard]] bool is_seen(BodyId body) const {
        return !is_own(body) && roles_.part_of(body) != Part::sky && !roles_.is_proxy(body);
    }
    [[nodiscard]] bool is_seen_scenery(BodyId body) const {
        return is_seen(body) && roles_.part_of(body) == Part::scenery;
    }

    [[nodiscard]] double leaning() const {
        return std::max(context_.tolerance, std::min(game::leaning, smallest(size_) / 10));
    }

    void find_what_is_below() {
        // A floor that is not drawn still holds things up, but a prop's own proxy does not.
        const auto holds = [&](BodyId body, const Cell* /*cell*/) {
            return is_seen(body) || roles_.part_of(body) == Part::scenery;
        };
        found_.free_gap =
            std::max(context_.gap, std::min(game::least_gap, game::least_gap_share * largest(size_)));
        SupportSearch search{.most = found_.free_gap,
                             .tolerance = leaning(),
                             .any_will_do = true,
                             .has_ground = !authored(world_).is_ground_guessed};
        for (const bool is_near : {true, false}) {
            for (const BodyId part : prop_.parts) {
                const std::optional<Support> support = find_support(world_, {part}, search, holds);
                if (!support || (found_.support && !is_met_first(world_, *support, *found_.support)))
                    continue;
                found_.support = support;
                found_.lowest = part;
                found_.stands = is_near;
                if (is_near) return;
            }
            search = {.tolerance = search.tolerance, .has_ground = search.has_ground};
        }
    }

    /// Adds to `scenery` that which it reaches into.
    void meet_neighbour(const Ref& ref, std::vector<Ref>& scenery) {
        const Solid other = solid_of(world_, ref);
        const bool is_a_prop = roles_.part_of(ref.body) == Part::prop;
        if (is_a_prop && !item_of(world_, ref.body).collides) return;
        for (const BodyId part : prop_.parts) {
            const Solid own = solid_of(world_, {part});
            if (have_same_surface(own, other, context_.tolerance)) continue;
            if (overlaps(own, other, context_.tolerance)) {
                found_.overlaps = true;
                (is_a_prop ? found_.touches_a_prop : found_.reaches_into_scenery) = true;
                if (!is_a_prop && (found_.stands || overlaps(own, other, leaning())))
                    found_.is_set_in_scenery = true;
                if (!is_a_prop) scenery.push_back(ref);
                found_.mingles = found_.mingles || (is_a_prop && overlaps(own, other, leaning()));
                return is_a_prop ? offer(found_.deep, share_inside(other), part, ref)
                                 : offer(found_.cut, share_cut_off(other), part, ref);
            }
            if (found_.stands || !in_contact(own, other, game::parts_touch)) continue;
            if (is_a_prop) found_.touches_a_prop = true;
            if (!is_a_prop && drop_onto(other, own, {game::parts_touch}, context_.tolerance))
                found_.is_set_in_scenery = true;
        }
    }

    void offer(PropMetrics::Share& best, double share, BodyId part, const Ref& other) const {
        if (share > best.share ||
            (share > 0 && share == best.share && has_lower_id(world_, other, best.other)))
            best = {share, part, other};
    }

    /// Points spread evenly over its faces, and just under them.
    const std::vector<Vec3>& samples() {
        constexpr std::size_t count = 128;
        if (!samples_.empty()) return samples_;
        std::vector<Facet> facets;
        double area = 0;
        for (const BodyId part : prop_.parts) {
            const Solid solid = solid_of(world_, {part});
            for_facets_of(solid, [&](const Facet& facet) {
                area += glm::length(area_of(facets.emplace_back(facet).corners));
            });
        }
        double passed = 0;
        for (const Facet& facet : facets) {
            passed += glm::length(area_of(facet.corners)) / area * count;
            while (static_cast<double>(samples_.size()) + 0.5 < passed) {
                // Steps of the plastic number fill a square evenly, and its upper half is folded onto the
                // triangle.
                Vec2 at =
                    glm::fract(0.5 + Vec2(0.7548776662, 0.5698402910) * static_cast<double>(samples_.size()));
                if (at.x + at.y > 1) at = 1.0 - at;
                const auto& [a, b, c] = facet.corners;
                samples_.push_back(
                    glm::mix(a + (b - a) * at.x + (c - a) * at.y, middle_of(prop_.bounds), 0.02));
            }
        }
        return samples_;
    }

    template <class Test>
    double share_that(const Test& test) {
        const std::vector<Vec3>& points = samples();
        return points.empty() ? 0
                              : static_cast<double>(std::count_if(points.begin(), points.end(), test)) /
                                    static_cast<double>(points.size());
    }

    double share_inside(const Solid& other) {
        return share_that([&](const Vec3& point) { return contains(other, point); });
    }

    /// If a wall parts a share s from the rest, it crosses 2s(1 - s) of the lines between two points.
    double share_cut_off(const Solid& other) {
        const std::vector<Vec3>& points = samples();
        const double crossed = share_that([&](const Vec3& from) {
            constexpr std::size_t stride = 37;
            const Vec3& to =
                points[(static_cast<std::size_t>(&from - points.data()) * stride + 11) % points.size()];
            if (from == to) return false;
            const double length = glm::distance(from, to);
            const std::optional<Crossing> crossing =
                nearest_crossing(other, {from, (to - from) / length, 0, length});
            return crossing &&
                   std::abs(crossing->normal.y) <= game::steep_normal * glm::length(crossing->normal);
        });
        return (1 - std::sqrt(std::max(1 - 2 * crossed, 0.0))) / 2;
    }

    /// Under one of its corners, since the rest may be within a wall.
    [[nodiscard]] bool has_a_floor() const {
        const Bounds& box = prop_.bounds;
        if (!authored(world_).is_ground_guessed &&
            std::abs(ground_under(world_, prop_.parts[0]).value_or(infinity) - box.min.y) <= game::least_gap)
            return true;
        for (const Vec2& corner : {Vec2(0.1, 0.1), Vec2(0.1, 0.9), Vec2(0.9, 0.1), Vec2(0.9, 0.9)}) {
            const Vec3 start = box.min + size_ * Vec3(corner.x, 0.25, corner.y);
            const auto floor = first_scenery({start, {0, -1, 0}, 0, size_.y / 4 + game::least_gap});
            if (floor &&
                std::abs(floor->crossing.normal.y) > game::steep_normal * glm::length(floor->crossing.normal))
                return true;
        }
        return false;
    }

    [[nodiscard]] std::optional<FirstCrossing> first_scenery(const Ray& ray) const {
        return first_crossing(world_, Purpose::drawn, ray,
                              [&](const Ref& ref) { return is_seen_scenery(ref.body); });
    }

    /// Whether a point with scenery over it is on the wrong side of the ground. It is if nothing is under the
    /// prop, or if it hangs just under the back of a sheet.
    [[nodiscard]] bool is_underground(const Vec3& point, const Ref& ref, const Crossing& crossing) const {
        if (found_.may_be_held || (found_.stands && !found_.is_set_in_scenery)) return false;
        const Solid cover = solid_of(world_, ref);
        if (!found_.support || !found_.support->on) return true;
        if (!cover.is_mesh() || found_.is_thin ||
            point.y + crossing.distance > prop_.bounds.max.y + game::greatest_slip)
            return false;
        const Piece face = triangle_of(cover, crossing.triangle);
        return face.facing == 0 && face.shape.normals()[0].y * glm::determinant(cover.frame.axes) > 0;
    }

    void measure_hiding(std::span<const Ref> scenery) {
        if (scenery.empty() && !first_scenery({middle_of(prop_.bounds), {0, 1, 0}})) return;
        std::map<Ref, int> covers;
        const double share = share_that([&](const Vec3& point) {
            for (const Ref& ref : scenery) {
                if (contains(solid_of(world_, ref), point)) return ++covers[ref] > 0;
            }
            const auto cover = first_scenery({point, {0, 1, 0}});
            return cover && is_underground(point, cover->ref, cover->crossing) && ++covers[cover->ref] > 0;
        });
        if (covers.empty()) return;
        const auto most = std::max_element(covers.begin(), covers.end(),
                                           [](const auto& a, const auto& b) { return a.second < b.second; });
        found_.hidden = {share, prop_.parts[0], most->first};
    }

    const CheckContext& context_;
    const WorldState& world_;
    const ObjectRoles& roles_;
    const Prop& prop_;
    Vec3 size_;
    std::vector<Vec3> samples_;
    PropMetrics found_;
};

}  // namespace

PropMetrics measure_prop(const CheckContext& context, const ObjectRoles& roles, const Unknowns& unknowns,
                         const Prop& prop) {
    return Survey(context, roles, prop).run(unknowns);
}

}  // namespace plumb
