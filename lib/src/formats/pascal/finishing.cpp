#include "formats/pascal/finishing.hpp"

#include <unordered_set>

#include "scene/pose.hpp"

namespace plumb::pascal {
namespace {

/// For each level, its building's place in the plan, unless that is the origin. Its height is in the level's
/// elevation.
std::vector<std::optional<Frame>> building_frames(const Draft& draft) {
    std::vector<std::optional<Frame>> frames(draft.levels.size());
    for (std::size_t level = 0; level < frames.size(); ++level) {
        if (draft.levels[level].building == no_node) continue;
        const BuildingDraft& building = draft.buildings[draft.graph[draft.levels[level].building].slot];
        if (in_plan(building.position) != Vec2(0) || building.yaw != 0)
            frames[level] = {at_height(in_plan(building.position), 0), turn_about_y(building.yaw)};
    }
    return frames;
}

void move_point(const Frame& frame, Vec2& point) {
    point = in_plan(frame.point(at_height(point, 0)));
}

template <class Area>
void move_object(const Frame& frame, Area& area) {
    for (Vec2& point : area.polygon) move_point(frame, point);
    for (Polygon& hole : area.holes) {
        for (Vec2& point : hole) move_point(frame, point);
    }
}

void move_object(const Frame& frame, Wall& wall) {
    move_point(frame, wall.start);
    move_point(frame, wall.end);
}

void move_object(const Frame& frame, Item& item) {
    if (!item.parent.empty() && item.attach_to != Attachment::ceiling) return;
    item.position = frame.point(item.position);
    if (frame.axes != Mat3(1)) item.rotation = euler_angles(frame.axes * turn_of(item.rotation));
}

void move_object(const Frame& frame, Unchecked& object) {
    if (object.extent) object.extent = bounds_in(frame, *object.extent);
}

template <class Type>
void finish_objects(const std::vector<std::optional<Frame>>& frames, std::vector<Type>& objects) {
    std::erase_if(objects, [](const Type& object) { return object.level == no_level; });
    for (Type& object : objects) {
        if (object.level >= frames.size()) continue;
        if (const std::optional<Frame>& frame = frames[object.level]) move_object(*frame, object);
    }
}

/// A straight stair is nothing but its segments.
void set_aside_empty_stairs(Draft& draft) {
    for (const auto& [slot, stair] : draft.stairs) {
        Item& item = draft.scene.items[slot];
        if (item.mesh || item.level == no_level) continue;
        draft.scene.unchecked.push_back({static_cast<const LevelObject&>(item), "stair"});
        item.level = no_level;
    }
}

void add_allowances(Scene& scene) {
    std::unordered_set<std::string_view> tags;
    const Labels* last = nullptr;
    for (const Item& item : scene.items) {
        if (!item.labels || item.labels.get() == last) continue;
        last = item.labels.get();
        tags.insert(last->tags.begin(), last->tags.end());
    }
    const auto tagged = [](std::string_view tag) { return Selector{Selector::Field::tag, std::string(tag)}; };
    if (tags.contains(seat_tag) && tags.contains(table_tag)) {
        for (const Rule rule : {Rule::collision, Rule::graze, Rule::clearance}) {
            scene.allow.push_back({rule, std::nullopt, std::array{tagged(seat_tag), tagged(table_tag)},
                                   "a seat tucks under a table"});
        }
    }
    for (const Rule rule : {Rule::floating, Rule::hanging, Rule::unstable}) {
        if (tags.contains(mounted_tag))
            scene.allow.push_back({rule, tagged(mounted_tag), std::nullopt, "it is fixed in place"});
        if (tags.contains(wall_shelf_tag) && rule != Rule::floating)
            scene.allow.push_back(
                {rule, tagged(wall_shelf_tag), std::nullopt, "a wall shelf is fixed to what it touches"});
    }
}

}  // namespace

void finish_scene(Draft& draft) {
    Scene& scene = draft.scene;
    set_aside_empty_stairs(draft);
    const std::vector<std::optional<Frame>> frames = building_frames(draft);
    finish_objects(frames, scene.slabs);
    finish_objects(frames, scene.ceilings);
    finish_objects(frames, scene.walls);
    finish_objects(frames, scene.items);
    finish_objects(frames, scene.unchecked);
    for (LevelDraft& level : draft.levels) scene.levels.push_back(std::move(level.level));
    add_allowances(scene);
}

}  // namespace plumb::pascal
