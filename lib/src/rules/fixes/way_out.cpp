#include "rules/fixes/way_out.hpp"

#include <queue>

#include "geometry/triangle.hpp"
#include "rules/fixes/thresholds.hpp"
#include "solids/overlap.hpp"

namespace plumb {
namespace {

/// Nothing unless the solid is one convex piece that stands upright.
std::optional<Convex> upright_piece_of(const Solid& solid) {
    const bool is_tilted = solid.type == Solid::Type::box && std::abs(solid.frame.axes[1].y) <= 1 - 1e-14;
    if (!solid.is_convex() || is_tilted) return std::nullopt;
    return only_piece(solid);
}

/// How far `own` must go along `direction` for a face of either to part them. For two pieces that stand
/// upright no shorter move that way does.
double exit_along(const Convex& own, const Convex& other, const Vec3& direction) {
    double least = infinity;
    for (const Convex* piece : {&own, &other}) {
        for (const Vec3& normal : piece->normals()) {
            const double speed = glm::dot(direction, normal);
            if (std::abs(speed) <= tolerances::rounding * glm::length(normal)) continue;
            const Interval mine = own.projection(normal);
            const Interval theirs = other.projection(normal);
            least = std::min(least, (speed > 0 ? theirs.high - mine.low : theirs.low - mine.high) / speed);
        }
    }
    return least;
}

class WayOutSearch {
public:
    WayOutSearch(const MoveTrial& trial, const Freedom& freedom) : trial_(trial), freedom_(freedom) {}

    std::optional<WayOut> run(const std::optional<Vec3>& given, double least) {
        if (given) add_place(*given, true);
        if (const std::optional<Obstacle> fault = trial_.fault_after(Vec3(0)))
            leave(*fault, Vec3(0), true, least);
        std::optional<WayOut> best;
        for (int tried = 0; !candidates_.empty();) {
            const Candidate candidate = candidates_.top();
            candidates_.pop();
            const bool is_past_hope = tried >= fixes::most_places || candidate.length > fixes::nearby;
            if (is_past_hope && best && best->quality == WayOut::Quality::keeps_place) break;
            if (is_past_hope && !candidate.is_direct) continue;
            if (candidate.obstacle != arrived) {
                advance(candidate);
                continue;
            }
            if (!is_new(candidate.base)) continue;
            const std::optional<WayOut::Quality> quality = judge(candidate);
            const WayOut way{trial_.in_world(candidate.base), quality.value_or(WayOut::Quality::any),
                             ++tried == 1};
            if (quality == WayOut::Quality::clean) return way;
            if (quality && candidate.is_direct && (!best || way.quality < best->quality)) best = way;
        }
        return best;
    }

private:
    static constexpr std::size_t arrived = std::numeric_limits<std::size_t>::max();

    /// A place to try, or a way along which the edge of an obstacle is still to be found.
    struct Candidate {
        double length = 0;  ///< Of the place, or the least of one on this way.
        std::size_t order = 0;
        Vec3 base{0};
        bool is_direct = false;  ///< It leads straight out of the fault.
        std::size_t obstacle = arrived;
        Vec3 direction{0};
        double blocked = 0;       ///< In grains: it is still in the obstacle this far along.
        double clear = infinity;  ///< And out of it this far.

        /// Lengths that only rounding tells apart count as one, and the first to be thought of wins.
        bool operator<(const Candidate& other) const {
            return std::pair(std::round(length / tolerances::same_pose), order) >
                   std::pair(std::round(other.length / tolerances::same_pose), other.order);
        }
    };

    void add_place(const Vec3& move, bool is_direct) {
        candidates_.push({glm::length(move), made_++, move, is_direct});
    }

    bool is_new(const Vec3& move) {
        const auto is_it = [&](const Vec3& other) { return glm::distance(move, other) < 2 * fixes::grain; };
        if (std::any_of(tried_.begin(), tried_.end(), is_it)) return false;
        tried_.push_back(move);
        return true;
    }

    /// Nothing if the fault is still there.
    std::optional<WayOut::Quality> judge(const Candidate& candidate) {
        const Vec3& move = candidate.base;
        if (const std::optional<Obstacle> fault = trial_.fault_after(move)) {
            leave(*fault, move, candidate.is_direct && ++repeats_ <= fixes::most_places, 0);
            return std::nullopt;
        }
        if (!trial_.keeps_place(move)) return WayOut::Quality::any;
        if (const std::optional<Obstacle> obstacle = trial_.obstacle_after(move)) {
            leave(*obstacle, move, false, 0);
        } else if (trial_.is_settled(move)) {
            return WayOut::Quality::clean;
        } else if (freedom_.may_fall) {
            if (const std::optional<double> drop = trial_.movers.drop_after(move, fixes::nearby))
                add_place(move - Vec3(0, *drop, 0), false);
        }
        return WayOut::Quality::keeps_place;
    }

    [[nodiscard]] std::vector<Vec3> directions_from(const Obstacle& pair, bool is_the_fault,
                                                    bool are_plain) const {
        std::vector<Vec3> all;
        all.reserve(16);
        const auto add = [&](const Vec3& direction) {
            const auto is_it = [&](const Vec3& other) {
                return glm::dot(direction, other) > 1 - tolerances::rounding;
            };
            if (direction != Vec3(0) && std::none_of(all.begin(), all.end(), is_it)) all.push_back(direction);
        };
        if (const std::optional<Frame>& wall = trial_.wall()) {
            all = {wall->axes[0], -wall->axes[0]};
            // A way through belongs on the floor, and a window in line with the others.
            if (role_of(trial_.context().world, trial_.leader().ref.body) == Role::item || freedom_.may_rise)
                all.insert(all.end(), {Vec3(0, 1, 0), Vec3(0, -1, 0)});
            return all;
        }
        const auto add_cross = [&](const Vec2& heading) {
            const Vec3 along = unit_or_zero(at_height(heading, 0));
            for (const Vec3& way : {along, -along, Vec3(-along.z, 0, along.x), Vec3(along.z, 0, -along.x)})
                add(way + 0.0);
        };
        const Vec2 own = in_plan(unit_or_zero(at_height(in_plan(pair.own.frame.axes[0]), 0)));
        add_cross(pair.heading);
        add_cross(own);
        if (is_the_fault && !are_plain) add_cross(own + front_of(own));
        if (all.empty()) add_cross({1, 0});
        if (is_the_fault && freedom_.may_rise) add({0, 1, 0});
        if (is_the_fault && freedom_.may_fall) add({0, -1, 0});
        return all;
    }

    void leave(const Obstacle& pair, const Vec3& base, bool is_direct, double least) {
        const NearOrigin near(moved(pair.own, base), pair.other);
        const std::optional<Convex> own = upright_piece_of(near.a);
        const std::optional<Convex> other = upright_piece_of(near.b);
        if (!own || !other) obstacles_.push_back(pair);
        for (const Vec3& direction : directions_from(pair, is_direct, own && other)) {
            if (own && other) {
                add_place(base + direction * exit_along(*own, *other, direction), is_direct);
            } else {
                add_way({0, made_++, base, is_direct, obstacles_.size() - 1, direction,
                         std::floor(least / fixes::grain)});
            }
        }
    }

    void add_way(Candidate candidate) {
        const double nearest =
            std::max(candidate.blocked * fixes::grain, -glm::dot(candidate.base, candidate.direction));
        candidate.length = glm::length(candidate.base + candidate.direction * nearest);
        candidates_.push(candidate);
    }

    /// One step along a way, so that no direction is followed farther than the best.
    void advance(Candidate candidate) {
        constexpr double first_step = 0.02 / fixes::grain;
        constexpr double widening = 1.3;
        const Obstacle& pair = obstacles_[candidate.obstacle];
        const auto place_at = [&](double grains) {
            return candidate.base + candidate.direction * (grains * fixes::grain);
        };
        const double next =
            candidate.clear < infinity
                ? std::floor((candidate.blocked + candidate.clear) / 2)
                : std::round(std::max(candidate.blocked * widening, candidate.blocked + first_step));
        const bool is_in_it =
            overlaps(moved(pair.own, place_at(next)), pair.other, trial_.context().tolerance / 100);
        (is_in_it ? candidate.blocked : candidate.clear) = next;
        if (candidate.clear - candidate.blocked > 1) return add_way(candidate);
        candidates_.push({glm::length(place_at(candidate.clear)), candidate.order, place_at(candidate.clear),
                          candidate.is_direct});
    }

    const MoveTrial& trial_;
    Freedom freedom_;
    std::priority_queue<Candidate> candidates_;
    std::vector<Obstacle> obstacles_;
    std::vector<Vec3> tried_;
    std::size_t made_ = 0;
    int repeats_ = 0;
};

}  // namespace

bool WayOut::is_better_than(const WayOut& other) const {
    return quality != other.quality ? quality < other.quality
                                    : glm::length(move) < glm::length(other.move) - 5 * fixes::grain;
}

std::optional<WayOut> find_way_out(const MoveTrial& trial, const Freedom& freedom,
                                   const std::optional<Vec3>& given, double least) {
    return WayOutSearch(trial, freedom).run(given, least);
}

}  // namespace plumb
