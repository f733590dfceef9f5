#include <fmt/format.h>

#include <numbers>

#include "rules/analyses/copies.hpp"
#include "rules/game/object_roles.hpp"
#include "rules/game/scene_kind.hpp"
#include "rules/play/coplanar_faces.hpp"
#include "rules/play/thresholds.hpp"
#include "rules/play/walkable_floor.hpp"
#include "solids/surface.hpp"

namespace plumb {
namespace {

/// What can be seen from where one walks.
class Sightlines {
public:
    explicit Sightlines(CheckContext& context)
        : world_(context.world),
          floor_(context.shared<WalkableFloor>()),
          eye_(0.9 * (floor_.empty() ? play::player_height : floor_.player().height)),
          is_confined_(!floor_.empty() && floor_.open_share() < play::open_share) {}

    [[nodiscard]] bool reach(const Vec3& point, const Vec3& normal) const {
        const Vec3 start = point + normal * 2e-4;
        for (const double distance : {0.5, 1.5, 4.0}) {
            constexpr int directions = 8;
            for (int step = 0; step < directions; ++step) {
                const Vec2 place =
                    in_plan(point) + heading_of(2 * std::numbers::pi * step / directions) * (distance * eye_);
                for (const double height : floors_at(place, point.y)) {
                    const Vec3 way = at_height(place, height + eye_) - start;
                    const double length = glm::length(way);
                    if (glm::dot(way, normal) > 0.1 * length && !first_seen({start, way / length, 0, length}))
                        return true;
                }
            }
        }
        return false;
    }

private:
    [[nodiscard]] std::optional<FirstCrossing> first_seen(const Ray& ray) const {
        return first_crossing(world_, Purpose::drawn, ray, [&](const Ref& ref) {
            const Node* const node = node_of(world_, ref.body);
            return node == nullptr || (!node->is_proxy && !node->moves);
        });
    }

    /// Where the player is not shut in it may jump and be carried, and any wide floor is taken for one that
    /// it gets to.
    [[nodiscard]] std::vector<double> floors_at(const Vec2& place, double near) const {
        std::vector<double> heights = floor_.heights_at(place);
        if (is_confined_ || !heights.empty()) return heights;
        std::optional<double> height;
        for (const Vec2& side : {Vec2(1, 1), Vec2(-1, 1), Vec2(1, -1), Vec2(-1, -1)}) {
            const Vec3 start = at_height(place + side * (eye_ / 2), near + eye_ / 2);
            const std::optional<FirstCrossing> floor = first_seen({start, {0, -1, 0}, 0, 4 * eye_});
            if (!floor || contains(solid_of(world_, floor->ref), start)) return {};
            if (std::abs(start.y - floor->crossing.distance -
                         height.value_or(start.y - floor->crossing.distance)) > eye_ / 4)
                return {};
            height = start.y - floor->crossing.distance;
        }
        return {height.value_or(0)};
    }

    const WorldState& world_;
    const WalkableFloor& floor_;
    double eye_;
    bool is_confined_;
};

/// The part of an overlap that can be seen.
struct Flicker {
    BodyId subject = no_body;  ///< The smaller of the two.
    BodyId other = no_body;
    CoplanarOverlap::Patch seen;  ///< The largest patch, with the area and bounds of them all.
    bool is_one_material = false;
};

std::optional<Flicker> flicker_of(const WorldState& world, const NodeTree& tree, const Sightlines& sightlines,
                                  CoplanarOverlap overlap) {
    // The largest patches stand for the rest.
    constexpr std::size_t most_looked_at = 16;
    std::vector<CoplanarOverlap::Patch>& patches = overlap.patches;
    std::stable_sort(patches.begin(), patches.end(),
                     [](const auto& a, const auto& b) { return a.area > b.area; });
    Flicker flicker{tree.item_at(overlap.nodes[0]),
                    tree.item_at(overlap.nodes[1]),
                    {Vec3(0), Vec3(0), 0},
                    overlap.is_one_material};
    double looked_at = 0;
    double all = 0;
    for (std::size_t at = 0; at < patches.size(); ++at) {
        all += patches[at].area;
        if (at >= most_looked_at) continue;
        looked_at += patches[at].area;
        if (!sightlines.reach(patches[at].middle, patches[at].normal)) continue;
        const CoplanarOverlap::Patch& first = flicker.seen.area > 0 ? flicker.seen : patches[at];
        flicker.seen = {first.middle, first.normal, flicker.seen.area + patches[at].area,
                        merged(flicker.seen.bounds, patches[at].bounds)};
    }
    flicker.seen.area *= all / looked_at;
    const auto size_of_item = [&](BodyId item) {
        return std::round(glm::length(box_around(solid_of(world, {item})).half) * 1e3);
    };
    if (size_of_item(flicker.subject) != size_of_item(flicker.other)
            ? size_of_item(flicker.subject) > size_of_item(flicker.other)
            : has_lower_id(world, {flicker.subject}, {flicker.other}))
        std::swap(flicker.subject, flicker.other);
    // One texture on both may well match, so it takes more to show.
    return flicker.seen.area >= play::least_fighting_area * (flicker.is_one_material ? 5 : 1)
               ? std::optional(flicker)
               : std::nullopt;
}

}  // namespace

void check_z_fighting(CheckContext& context) {
    if (!is_a_level(context)) return;
    const auto& tree = context.shared<NodeTree>();
    const std::vector<CoplanarOverlap> overlaps =
        coplanar_overlaps(tree, play::least_fighting_area,
                          [&](BodyId item) { return !ObjectRoles::is_scattered(context.world, item); });
    if (overlaps.empty()) return;
    const auto& duplicates = context.shared<Duplicates>();
    const Sightlines sightlines(context);
    const std::vector<Flicker> flickers =
        parallel_collect<Flicker>(overlaps.size(), 8, [&](std::size_t at, std::vector<Flicker>& found) {
            if (duplicates.are_copies(tree.item_at(overlaps[at].nodes[0]),
                                      tree.item_at(overlaps[at].nodes[1])))
                return;
            if (const std::optional<Flicker> flicker =
                    flicker_of(context.world, tree, sightlines, overlaps[at]))
                found.push_back(*flicker);
        });
    // One finding for each thing that is to be moved, and for each tile of a grid, however many cells hold
    // it.
    std::map<std::pair<NodeId, std::size_t>, const Flicker*> worst;
    std::map<std::size_t, std::uint32_t> shapes;
    const auto triangles_of = [&](BodyId item) {
        const auto& mesh = item_of(context.world, item).mesh;
        return mesh ? mesh->geometry.triangles.size() : 0;
    };
    for (const Flicker& flicker : flickers) {
        const NodeId node = node_id_of(context.world, flicker.subject);
        const Flicker*& known =
            worst[{tree[node].is_generated ? tree[node].parent : node, triangles_of(flicker.subject)}];
        if (known == nullptr || flicker.seen.area > known->seen.area) known = &flicker;
    }
    Findings findings;
    for (const auto& [key, flicker] : worst) {
        const BodyId subject = flicker->subject;
        std::optional<Finding> finding = context.begin(Rule::z_fighting, {Ref{subject}, Ref{flicker->other}});
        if (!finding) continue;
        constexpr double lift = 0.002;
        finding->shape =
            shapes.try_emplace(key.second, static_cast<std::uint32_t>(shapes.size() + 1)).first->second;
        finding->area = flicker->seen.area;
        finding->point = flicker->seen.middle;
        finding->region = flicker->seen.bounds;
        finding->other = id_of(context.world, Ref{flicker->other});
        finding->move = flicker->seen.normal * lift;
        finding->moved = {finding->subject};
        finding->message = fmt::format(
            "{} and {} have {:.1f} m² of faces in one plane, which will flicker; move the first 2 mm off the "
            "other, or trim it",
            context.label({subject}), context.label({flicker->other}), flicker->seen.area);
        findings.push_back(std::move(*finding));
    }
    context.add(std::move(findings));
}

}  // namespace plumb
