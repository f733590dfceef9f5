#include <fmt/format.h>

#include <numbers>

#include "base/disjoint_sets.hpp"
#include "base/words.hpp"
#include "rules/analyses/unknowns.hpp"
#include "rules/play/thresholds.hpp"
#include "rules/play/walkable_floor.hpp"
#include "solids/nearest_point.hpp"

namespace plumb {
namespace {

/// A stretch of edge with an endless fall beyond it.
struct Break {
    std::vector<Vec3> points;
    Bounds bounds;
};

std::vector<Break> breaks_in(const WalkableFloor& floor) {
    std::vector<const WalkableFloor::Fall*> falls;
    std::unordered_multimap<std::uint64_t, std::uint32_t> by_column;
    for (const WalkableFloor::Fall& fall : floor.falls()) {
        if (!fall.is_endless) continue;
        by_column.emplace(HeightField::key_of(fall.column), static_cast<std::uint32_t>(falls.size()));
        falls.push_back(&fall);
    }
    // A post or a kerb does not part one break from the next.
    constexpr int bridged = 4;
    DisjointSets sets(falls.size());
    for (std::uint32_t at = 0; at < falls.size(); ++at) {
        for (int x = 0; x <= bridged; ++x) {
            for (int z = -bridged; z <= bridged; ++z) {
                for (auto [other, last] =
                         by_column.equal_range(HeightField::key_of(falls[at]->column + Column(x, z)));
                     other != last; ++other)
                    sets.unite(at, other->second);
            }
        }
    }
    std::map<std::uint32_t, Break> by_set;
    for (std::uint32_t at = 0; at < falls.size(); ++at) {
        Break& own = by_set[sets.find(at)];
        extend(own.bounds, own.points.emplace_back(falls[at]->point));
    }
    std::vector<Break> breaks;
    breaks.reserve(by_set.size());
    for (auto& [set, own] : by_set) breaks.push_back(std::move(own));
    return breaks;
}

struct WayDown {
    double length;
    Vec3 middle;
};

class LeakSearch {
public:
    explicit LeakSearch(CheckContext& context)
        : world_(context.world),
          tree_(context.shared<NodeTree>()),
          bodies_(context.shared<PhysicsBodies>()),
          unknowns_(context.shared<Unknowns>()),
          floor_(context.shared<WalkableFloor>()),
          player_(floor_.player()) {
        for (const PhysicsBody& body : bodies_.all()) {
            if (tree_[body.node].kind != NodeKind::trigger || tree_.is_at_or_under(body.node, player_.node))
                continue;
            for (const BodyId collider : body.colliders)
                triggers_.set(collider, body_bounds(world_, collider));
        }
    }

    [[nodiscard]] std::optional<Finding> judge(const Break& own) const {
        const Vec3 size = size_of(own.bounds);
        const bool is_a_hole = is_surrounded(own);
        // A hole's rim is rounded inward.
        const auto [length, point] =
            is_a_hole ? WayDown{std::max(size.x, size.z) + 2 * floor_.cell(), middle_of(own.bounds)}
                      : way_through(own);
        const double scale = std::max(1.0, player_.height / play::player_height);
        if (length > play::longest_break * scale || length < 2 * player_.radius ||
            (!is_a_hole && floor_.open_share() >= play::open_share))
            return std::nullopt;
        const auto caught = std::count_if(own.points.begin(), own.points.end(),
                                          [&](const Vec3& edge) { return is_caught(edge); });
        if (2 * caught >= std::ssize(own.points)) return std::nullopt;

        const BodyId beside = collider_beside(own, is_a_hole);
        if (beside == no_body) return std::nullopt;
        // It is the level that leaks, and not the file of the prop that happens to stand there.
        NodeId subject = node_id_of(world_, beside);
        while (tree_[subject].source.file != 0 && tree_[subject].parent != NodeId::none &&
               tree_[tree_[subject].parent].parent != NodeId::none)
            subject = tree_[subject].parent;
        std::optional<Finding> finding = tree_.begin(Rule::leak, Severity::warning, {subject});
        if (!finding) return finding;
        finding->point = point;
        finding->length = length;
        finding->region = {own.bounds.min - at_height(Vec2(floor_.footprint() / 2), 0),
                           own.bounds.max + at_height(Vec2(floor_.footprint() / 2), player_.height)};
        finding->message = fmt::format(
            "The player can fall out of the level through a {} of about {:.1f} m beside {}, at ({:.1f}, "
            "{:.1f}, {:.1f}); {}, or catch the fall with a trigger",
            is_a_hole ? "hole" : "break", length, finding->subject, point.x, point.y, point.z,
            is_a_hole ? "fill it" : "close it with a collider");
        return finding;
    }

private:
    /// Between the walls at its two ends. The player's middle keeps half its footprint from each, and may
    /// get a little way round them.
    [[nodiscard]] WayDown way_through(const Break& own) const {
        const Vec3 size = size_of(own.bounds);
        const double walked = glm::length(in_plan(size)) + floor_.footprint();
        const int axis = size.x >= size.z ? 0 : 2;
        const auto [first, last] =
            std::minmax_element(own.points.begin(), own.points.end(),
                                [&](const Vec3& a, const Vec3& b) { return a[axis] < b[axis]; });
        const Vec3 lift(0, player_.height / 2, 0);
        const std::array<BodyId, 2> walls{wall_at(*first + lift), wall_at(*last + lift)};
        if (walls[0] == no_body || walls[1] == no_body || walls[0] == walls[1])
            return {walked, middle_of(own.bounds)};
        std::array<Vec3, 2> ends{*first + lift, *last + lift};
        for (std::size_t turn = 0; turn < 4; ++turn)
            ends[turn % 2] =
                nearest_point(solid_of(world_, {walls[turn % 2]}), ends[1 - turn % 2], infinity).point;
        const double between = glm::distance(ends[0], ends[1]);
        if (between < std::max(2 * player_.radius, walked - 2 * player_.height) ||
            between > walked + 2 * floor_.cell())
            return {walked, middle_of(own.bounds)};
        return {between, at_height(in_plan(ends[0] + ends[1]) / 2.0, middle_of(own.bounds).y)};
    }

    /// The nearest collider that the player all but touches there.
    [[nodiscard]] BodyId wall_at(const Vec3& point) const {
        std::pair<double, BodyId> best{std::max(2 * player_.radius, 4 * floor_.cell()), no_body};
        bodies_.for_obstacles_near(grown(Bounds{point, point}, best.first), [&](BodyId collider) {
            const NearestPoint nearest = nearest_point(solid_of(world_, {collider}), point, best.first);
            if (nearest.point.y > point.y - player_.height / 4)
                best = std::min(best, {nearest.distance, collider});
            return true;
        });
        return best.second;
    }

    /// By a trigger, by a floor that is too far down to have been looked at, or by what may be there unread.
    [[nodiscard]] bool is_caught(const Vec3& point) const {
        const Vec3 top = point + Vec3(0, player_.height / 2, 0);
        const Bounds way = grown(Bounds{at_height(in_plan(point), -limits::coordinate), top}, player_.radius);
        // One that only lies on the floor, and is no doorway, is there for the camera or the music.
        const auto lets_it_fall = [&](BodyId trigger) {
            const Bounds box = body_bounds(world_, trigger);
            return box.max.y > point.y && box.min.y > point.y - 2 * player_.height &&
                   std::min(size_of(box).x, size_of(box).z) > 2 * player_.height;
        };
        return !triggers_.query(way, lets_it_fall) || unknowns_.one_under(way) != nullptr || has_ground(top);
    }

    /// An endless plane right under the level is no ground where nothing is drawn on it: one walks off the
    /// set.
    [[nodiscard]] bool has_ground(const Vec3& top) const {
        const std::optional<FirstCrossing> ground = bodies_.first_obstacle({top, {0, -1, 0}}, player_.mask);
        if (!ground || !is_boundless(solid_of(world_, ground->ref))) return ground.has_value();
        const double depth = ground->crossing.distance;
        return depth > 2 * player_.height ||
               first_crossing(world_, Purpose::drawn, {top, {0, -1, 0}, 0, depth + play::covered_within},
                              [](const Ref& /*ref*/) { return true; });
    }

    [[nodiscard]] bool is_floor(const Vec3& point) const {
        const double step = player_.height / 4;
        const auto floor =
            bodies_.first_obstacle({point + Vec3(0, step, 0), {0, -1, 0}, 0, 2 * step}, player_.mask);
        return floor && !is_boundless(solid_of(world_, floor->ref));
    }

    /// Whether there is floor or wall in every direction from its middle, and floor in most.
    [[nodiscard]] bool is_surrounded(const Break& own) const {
        const Vec3 middle = middle_of(own.bounds);
        const double reach = glm::length(in_plan(size_of(own.bounds))) / 2 + 4 * floor_.cell();
        constexpr int directions = 8;
        int floors = 0;
        for (int step = 0; step < directions; ++step) {
            const Vec2 heading = heading_of(2 * std::numbers::pi * step / directions);
            if (!floor_.heights_at(in_plan(middle) + heading * reach).empty() ||
                is_floor(middle + at_height(heading * (2 * reach), 0))) {
                ++floors;
            } else if (!bodies_.first_obstacle(
                           {middle + Vec3(0, player_.height / 2, 0), at_height(heading, 0), 0, 2 * reach},
                           player_.mask) &&
                       !has_ground(middle + at_height(heading * reach, player_.height))) {
                return false;
            }
        }
        return floors >= 2;
    }

    /// The nearest wall, or for a hole the nearest floor.
    [[nodiscard]] BodyId collider_beside(const Break& own, bool is_a_hole) const {
        const Vec3 middle = middle_of(own.bounds) + Vec3(0, is_a_hole ? 0 : player_.height / 2, 0);
        const double reach = glm::length(size_of(own.bounds)) + player_.height + 4 * floor_.cell();
        std::tuple<bool, double, BodyId> best{true, infinity, no_body};
        bodies_.for_obstacles_near(grown(Bounds{middle, middle}, reach), [&](BodyId collider) {
            const NearestPoint nearest = nearest_point(solid_of(world_, {collider}), middle, reach);
            if (is_boundless(solid_of(world_, {collider}))) return true;
            const bool is_low = nearest.point.y < middle.y - player_.height / 4 ||
                                largest(size_of(body_bounds(world_, collider))) < player_.height;
            if (nearest.distance <= reach)
                best = std::min(best, {is_low && !is_a_hole, std::round(nearest.distance * 100), collider});
            return true;
        });
        return std::get<BodyId>(best);
    }

    const WorldState& world_;
    const NodeTree& tree_;
    const PhysicsBodies& bodies_;
    const Unknowns& unknowns_;
    const WalkableFloor& floor_;
    const Player& player_;
    BoxTree triggers_;
};

/// On a coarse grid the player is wider than it really is, which must not pass in silence.
void mention_a_coarse_grid(CheckContext& context, const WalkableFloor& floor, Findings& findings) {
    if (floor.cell() <= floor.player().radius / 2) return;
    std::optional<Finding> finding =
        context.shared<NodeTree>().begin(Rule::unchecked, Severity::info, {floor.player().node});
    if (!finding) return;
    finding->kind = "search for narrow leaks";
    finding->count = 1;
    finding->message =
        fmt::format("The level is so large that no way narrower than {} was searched for leaks",
                    spoken_length(floor.footprint() + floor.cell()));
    findings.push_back(std::move(*finding));
}

}  // namespace

void check_leak(CheckContext& context) {
    const auto& floor = context.shared<WalkableFloor>();
    if (floor.empty()) return;
    const LeakSearch search(context);
    Findings findings;
    for (const Break& own : breaks_in(floor)) {
        if (std::optional<Finding> finding = search.judge(own)) findings.push_back(std::move(*finding));
    }
    mention_a_coarse_grid(context, floor, findings);
    context.add(std::move(findings));
}

}  // namespace plumb
