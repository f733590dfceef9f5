#include "formats/pascal/floor_holes.hpp"

#include "base/limits.hpp"
#include "formats/pascal/nodes.hpp"
#include "formats/pascal/stairs.hpp"
#include "geometry/outline.hpp"
#include "geometry/tolerances.hpp"
#include "scene/pose.hpp"
#include "scene/validate.hpp"

namespace plumb::pascal {
namespace {

bool holds_corners(const Polygon& outline, const Polygon& figure) {
    return std::all_of(figure.begin(), figure.end(), [&](const Vec2& corner) {
        return encloses(outline, corner) ||
               glm::distance(corner, nearest_on_ring(corner, outline)) <= tolerances::same_pose;
    });
}

bool share_area(const Polygon& outline, const Polygon& figure) {
    double left = 0;
    for (const Ring& ring : outline_less_holes(figure, {&outline, 1})) left += signed_area(ring);
    constexpr double least_area = 1e-4;
    return std::abs(left) < std::abs(signed_area(figure)) - least_area;
}

class HoleCutter {
public:
    explicit HoleCutter(Draft& draft) : draft_(draft), scene_(draft.scene) {
        for (std::uint32_t level = 0; level < draft.levels.size(); ++level)
            by_id_.emplace(draft.levels[level].level.id, level);
    }

    void cut_for(const StairDraft& stair, const Item& item) {
        const std::uint32_t from =
            level_called(stair.from_level, draft_.levels[item.level].building).value_or(item.level);
        std::uint32_t to = level_called(stair.to_level, draft_.levels[from].building).value_or(from);
        if (to == from) to = draft_.levels[from].above;
        if (to == no_level) return;
        const Frame frame{item.position, rotation_matrix(item.rotation)};
        const double foot = draft_.levels[from].level.elevation.value_or(0) + item.position.y;
        for_surfaces_between(from, to,
                             [&](const Polygon& outline, double height, std::vector<Polygon>& holes) {
                                 for (Polygon& hole : stair_holes(stair, height - foot)) {
                                     for (Vec2& corner : hole)
                                         corner = in_plan(frame.point(at_height(corner, 0)));
                                     if (!fault_in_polygon(hole, "") && share_area(outline, hole))
                                         add(std::move(hole), holes);
                                 }
                             });
    }

    void cut_for(const ElevatorDraft& elevator, NodeId building) {
        const auto first = std::find_if(draft_.levels.begin(), draft_.levels.end(),
                                        [&](const LevelDraft& level) { return level.building == building; });
        if (first == draft_.levels.end()) return;
        std::vector<std::uint32_t> served;
        for (const std::string& id : elevator.served_levels) {
            if (const auto level = level_called(id, building)) served.push_back(*level);
        }
        std::sort(served.begin(), served.end());
        const std::uint32_t usual = level_called(elevator.default_level, building)
                                        .value_or(static_cast<std::uint32_t>(first - draft_.levels.begin()));
        const std::uint32_t from =
            level_called(elevator.from_level, building).value_or(served.empty() ? usual : served.front());
        const std::uint32_t to = level_called(elevator.to_level, building)
                                     .value_or(served.empty() ? draft_.levels[from].above : served.back());
        if (to == no_level) return;
        for_surfaces_between(from, to,
                             [&](const Polygon& outline, double /*height*/, std::vector<Polygon>& holes) {
                                 if (holds_corners(outline, elevator.hole)) add(elevator.hole, holes);
                             });
    }

private:
    [[nodiscard]] std::optional<std::uint32_t> level_called(std::string_view id, NodeId building) const {
        const auto found = by_id_.find(id);
        if (found == by_id_.end() || draft_.levels[found->second].building != building) return std::nullopt;
        return found->second;
    }

    static void add(Polygon hole, std::vector<Polygon>& holes) {
        if (std::none_of(holes.begin(), holes.end(),
                         [&](const Polygon& other) { return holds_corners(other, hole); }))
            holes.push_back(std::move(hole));
    }

    /// Calls `visit(outline, world height, holes)` for the ceilings and slabs that part two levels.
    template <class Visit>
    void for_surfaces_between(std::uint32_t from, std::uint32_t to, const Visit& visit) {
        for (std::uint32_t index = std::min(from, to); index < std::max(from, to); ++index) {
            const LevelDraft& lower = draft_.levels[index];
            const LevelDraft& upper = draft_.levels[index + 1];
            for (const std::uint32_t slot : lower.ceilings) {
                Ceiling& ceiling = scene_.ceilings[slot];
                visit(ceiling.polygon, lower.level.elevation.value_or(0) + ceiling.height.value_or(0),
                      ceiling.holes);
            }
            for (const std::uint32_t slot : upper.slabs) {
                Slab& slab = scene_.slabs[slot];
                visit(slab.polygon, upper.level.elevation.value_or(0) + slab.elevation, slab.holes);
            }
        }
    }

    Draft& draft_;
    Scene& scene_;
    std::unordered_map<std::string_view, std::uint32_t> by_id_;
};

}  // namespace

Stored read_elevator(const NodeInput& input) {
    // It stays unchecked, so a field that is not as expected is passed over and is no fault.
    const JsonValue node = input.fields.object();
    const auto length = [&](std::string_view key, double usual) {
        return node[key].is_number() ? std::min(node[key].number(), limits::coordinate) : usual;
    };
    const Stored stored = read_unknown(input);
    if (node["visible"].type() == JsonType::boolean && !node["visible"].is_true()) return stored;
    constexpr double least_side = 0.8;
    constexpr double play = 0.08;
    const Vec2 shaft(std::max({length("shaftWidth", 0), length("width", 1.84), least_side}),
                     std::max({length("shaftDepth", 0), length("depth", 1.84), least_side}));
    const Frame& frame = input.draft.unknowns[stored.slot].frame;
    const Quad hole =
        rotated_rectangle(in_plan(frame.origin), in_plan(frame.axes[0]),
                          shaft / 2.0 + std::max(length("shaftWallThickness", 0.09), 0.04) + play);
    ElevatorDraft elevator{{hole.begin(), hole.end()},
                           std::string(node["fromLevelId"].text()),
                           std::string(node["toLevelId"].text()),
                           std::string(node["defaultLevelId"].text())};
    if (elevator.from_level.empty() && elevator.to_level.empty()) {
        for (const JsonValue level : node["servedLevelIds"])
            elevator.served_levels.emplace_back(level.text());
    }
    input.draft.elevators.insert_or_assign(input.node, std::move(elevator));
    return stored;
}

void cut_floor_holes(Draft& draft) {
    if (draft.has_floor_openings) return;
    HoleCutter cutter(draft);
    for (const auto& [node, elevator] : draft.elevators) {
        if (draft.graph[node].parent != no_node) cutter.cut_for(elevator, draft.graph[node].parent);
    }
    for (const auto& [slot, stair] : draft.stairs) {
        const Item& item = draft.scene.items[slot];
        if (stair.cuts_floors && item.level != no_level && !fault_in(item)) cutter.cut_for(stair, item);
    }
}

}  // namespace plumb::pascal
