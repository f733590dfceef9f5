#include "rules/game/prop_metrics.hpp"

#include <glm/matrix.hpp>

#include "rules/game/thresholds.hpp"
#include "solids/overlap.hpp"
#include "solids/same_surface.hpp"
#include "solids/surface.hpp"
#include "world/queries/ray_walk.hpp"

namespace plumb {
namespace {

/// Whether a face is a wall's: steeper than 60 degrees.
bool is_steep(const Vec3& normal) {
    return std::abs(normal.y) <= 0.5 * glm::length(normal);
}

class PropSurvey {
public:
    PropSurvey(const CheckContext& context, const ObjectRoles& roles, const SurfaceSamples& sampler,
               const Prop& prop)
        : context_(context),
          world_(context.world),
          roles_(roles),
          sampler_(sampler),
          prop_(prop),
          graze_(grazing_depth(context, prop)) {}

    PropMetrics run() && {
        find_what_is_below();
        if (prop_.is_large) return found_;
        std::vector<Ref> scenery;
        for_things_near(world_, prop_.bounds, [&](const Ref& ref) {
            // Water, glass and fog neither hide nor cut.
            if (is_seen(ref.body) && !is_clear_scenery(ref.body)) meet_neighbour(ref, scenery);
            return true;
        });
        if (!found_.stands || !scenery.empty()) measure_hiding(scenery);
        found_.is_on_a_floor =
            (found_.cut.share > 0 || found_.deep.share > 0 || found_.mingles) && has_a_floor();
        found_.is_ragged =
            (found_.overlaps || !found_.stands) && (squareness_of(samples()) < 0.4 || is_a_tuft());
        return found_;
    }

private:
    [[nodiscard]] bool is_seen(BodyId body) const {
        return roles_.is_seen(body) && roles_.prop_of(body) != roles_.prop_of(prop_.parts[0]);
    }
    /// What is large hides and cuts as scenery does, though it may be loose.
    [[nodiscard]] bool is_a_small_prop(BodyId body) const {
        return roles_.part_of(body) == Part::prop && !roles_.props()[roles_.prop_of(body)].is_large;
    }

    [[nodiscard]] bool is_clear_scenery(BodyId body) const {
        return !is_a_small_prop(body) && roles_.is_see_through(body);
    }

    /// Upright blades with no inside, which have next to nothing level.
    bool is_a_tuft() {
        const Solid solid = solid_of(world_, {prop_.parts[0]});
        return solid.is_mesh() && !solid.is_solid_mesh() && !is_thin(prop_) &&
               share_of(samples(),
                        [](const SurfaceSample& sample) { return std::abs(sample.normal.y) > 0.98; }) < 0.02;
    }

    /// Something tall does not stand on a prop that is nowhere under its bottom, however they overlap.
    [[nodiscard]] bool is_only_beside(BodyId body) const {
        if (!is_made_to_stand(prop_) || !is_a_small_prop(body)) return false;
        const Solid other = solid_of(world_, {body});
        if (other.bounds.max.y < prop_.bounds.min.y + size_of(prop_.bounds).y / 2) return false;
        const Vec3 middle = middle_of(prop_.bounds);
        return !nearest_crossing(other,
                                 {middle, {0, -1, 0}, 0, middle.y - prop_.bounds.min.y + game::touching});
    }

    void find_what_is_below() {
        const auto holds = [&](BodyId body, const Cell* /*cell*/) {
            if (prop_.is_large && ObjectRoles::is_scattered(world_, prop_.parts[0]) &&
                ObjectRoles::is_scattered(world_, body))
                return false;
            return roles_.part_of(body) == Part::scenery ||
                   (is_seen(body) && (!prop_.is_large || is_a_small_prop(body)) && !is_only_beside(body));
        };
        found_.free_gap =
            std::max(context_.gap,
                     prop_.is_large ? game::grazing : std::min(game::touching, largest(prop_.size()) / 4));
        SupportSearch search{.most = found_.free_gap,
                             .tolerance = graze_,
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
        const bool is_a_prop = is_a_small_prop(ref.body);
        if (is_a_prop && !item_of(world_, ref.body).collides) return;
        for (const BodyId part : prop_.parts) {
            const Solid own = solid_of(world_, {part});
            if (have_same_surface(own, other, context_.tolerance) ||
                !overlaps(own, other, context_.tolerance))
                continue;
            found_.overlaps = true;
            if (is_a_prop) {
                found_.mingles = found_.mingles || overlaps(own, other, graze_);
                offer(found_.deep,
                      share_of(samples(),
                               [&](const SurfaceSample& sample) { return contains(other, sample.point); }),
                      part, ref);
                return;
            }
            found_.is_in_scenery = found_.is_in_scenery || found_.stands || overlaps(own, other, graze_);
            scenery.push_back(ref);
            double depth = 0;
            if (offer(found_.cut, share_cut_off(other, depth), part, ref)) found_.cut_depth = depth;
            return;
        }
    }

    bool offer(PropMetrics::Share& best, double share, BodyId part, const Ref& other) const {
        const bool is_better = share > best.share ||
                               (share > 0 && share == best.share && has_lower_id(world_, other, best.other));
        if (is_better) best = {share, part, other};
        return is_better;
    }

    /// Points spread evenly over its faces, and just under them.
    const std::vector<SurfaceSample>& samples() {
        for (std::size_t at = samples_.empty() ? 0 : prop_.parts.size(); at < prop_.parts.size(); ++at) {
            for (SurfaceSample& sample :
                 sampler_.on(solid_of(world_, {prop_.parts[at]}), std::min<std::size_t>(at + 1, 8))) {
                sample.point = glm::mix(sample.point, prop_.box.frame.origin, 0.02);
                samples_.push_back(sample);
            }
        }
        return samples_;
    }

    /// If a wall parts a share s from the rest, it crosses 2s(1 - s) of the lines between two points.
    double share_cut_off(const Solid& other, double& depth) {
        const std::vector<SurfaceSample>& all = samples();
        const bool has_a_wall = !for_pieces_near(other, prop_.bounds, [](const Piece& piece) {
            return piece.shape.is_triangle() && !is_steep(piece.shape.normals()[0]);
        });
        if (!has_a_wall) return 0;
        std::vector<double> depths;
        const double crossed = share_of(all, [&](const SurfaceSample& sample) {
            constexpr std::size_t stride = 37;
            const Vec3& from = sample.point;
            const Vec3& to =
                all[(static_cast<std::size_t>(&sample - all.data()) * stride + 11) % all.size()].point;
            if (from == to) return false;
            const double length = glm::distance(from, to);
            const std::optional<Crossing> crossing =
                nearest_crossing(other, {from, (to - from) / length, 0, length});
            if (!crossing || !is_steep(crossing->normal)) return false;
            // The lesser of the two parts that the face's plane cuts its box into.
            const Vec3 normal = glm::normalize(crossing->normal);
            depths.push_back(
                glm::dot(prop_.box.half, glm::abs(normal * prop_.box.frame.axes)) -
                std::abs(glm::dot(glm::mix(from, to, crossing->distance / length) - prop_.box.frame.origin,
                                  normal)));
            return true;
        });
        std::sort(depths.begin(), depths.end());
        depth = depths.empty() ? 0 : depths[depths.size() / 2];
        return (1 - std::sqrt(std::max(1 - 2 * crossed, 0.0))) / 2;
    }

    /// Under one of its corners, since the rest may be within a wall.
    [[nodiscard]] bool has_a_floor() const {
        const double bottom = prop_.bounds.min.y;
        const double lift = size_of(prop_.bounds).y / 4;
        if (!authored(world_).is_ground_guessed &&
            std::abs(ground_under(world_, prop_.parts[0]).value_or(infinity) - bottom) <= game::touching)
            return true;
        for (const Vec2& corner : {Vec2(-1, -1), Vec2(-1, 1), Vec2(1, -1), Vec2(1, 1)}) {
            const Vec2 place = in_plan(prop_.box.frame.point(prop_.box.half * at_height(0.8 * corner, 0)));
            const auto floor =
                first_scenery({at_height(place, bottom + lift), {0, -1, 0}, 0, lift + game::touching});
            if (floor && !is_steep(floor->crossing.normal)) return true;
        }
        return false;
    }

    [[nodiscard]] std::optional<FirstCrossing> first_scenery(const Ray& ray) const {
        return first_crossing(world_, Purpose::drawn, ray, [&](const Ref& ref) {
            return is_seen(ref.body) && !is_a_small_prop(ref.body) && !is_clear_scenery(ref.body);
        });
    }

    /// Whether a point with scenery over it is on the wrong side of the ground. It is if nothing is under the
    /// prop, or if it hangs just under the back of a sheet.
    [[nodiscard]] bool is_underground(const Vec3& point, const FirstCrossing& over) const {
        const Solid cover = solid_of(world_, over.ref);
        // What is built into a wall, with a roof far over it, is indoors.
        if (!found_.support || !found_.support->on)
            return !found_.is_in_scenery ||
                   over.crossing.distance <= size_of(prop_.bounds).y + game::greatest_slip;
        if (!cover.is_mesh() || is_thin(prop_) || point.y + over.crossing.distance > prop_.bounds.max.y + 1)
            return false;
        const Piece face = triangle_of(cover, over.crossing.triangle);
        return face.facing == 0 && face.shape.normals()[0].y * glm::determinant(cover.frame.axes) > 0;
    }

    void measure_hiding(std::span<const Ref> scenery) {
        if (scenery.empty() && !first_scenery({prop_.box.frame.origin, {0, 1, 0}})) return;
        std::vector<Solid> solids;
        for (const Ref& ref : scenery) solids.push_back(solid_of(world_, ref));
        std::map<Ref, int> covers;
        const auto is_hidden = [&](const SurfaceSample& sample) {
            for (std::size_t at = 0; at < solids.size(); ++at) {
                if (contains(solids[at], sample.point)) return ++covers[scenery[at]] > 0;
            }
            const auto over = !found_.stands || found_.is_in_scenery
                                  ? first_scenery({sample.point, {0, 1, 0}})
                                  : std::nullopt;
            return over && is_underground(sample.point, *over) && ++covers[over->ref] > 0;
        };
        // Most props only have their feet in the ground, which every eighth point shows.
        std::vector<SurfaceSample> few;
        for (std::size_t at = 0; at < samples().size(); at += 8) few.push_back(samples()[at]);
        double share = share_of(few, is_hidden);
        if (share > 0.3) {
            covers.clear();
            share = share_of(samples(), is_hidden);
        }
        if (covers.empty()) return;
        const auto most = std::max_element(covers.begin(), covers.end(), [&](const auto& a, const auto& b) {
            return a.second != b.second ? a.second < b.second : has_lower_id(world_, b.first, a.first);
        });
        found_.hidden = {share, prop_.parts[0], most->first};
    }

    const CheckContext& context_;
    const WorldState& world_;
    const ObjectRoles& roles_;
    const SurfaceSamples& sampler_;
    const Prop& prop_;
    double graze_;
    std::vector<SurfaceSample> samples_;
    PropMetrics found_;
};

}  // namespace

double grazing_depth(const CheckContext& context, const Prop& prop) {
    return std::max(context.tolerance, std::min(game::grazing, smallest(prop.size()) / 10));
}

PropMetrics measure_prop(const CheckContext& context, const ObjectRoles& roles, const SurfaceSamples& sampler,
                         const Prop& prop) {
    return PropSurvey(context, roles, sampler, prop).run();
}

}  // namespace plumb
