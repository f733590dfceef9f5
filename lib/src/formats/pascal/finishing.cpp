#include "formats/pascal/finishing.hpp"

#include <unordered_set>

#include "scene/names.hpp"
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
            frames[level] = {at_height(in_plan(building.position), 0), rotation_about_y(building.yaw)};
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

void move_object(const Frame& frame, Zone& zone) {
    for (Vec2& point : zone.polygon) move_point(frame, point);
}

void move_object(const Frame& frame, Wall& wall) {
    move_point(frame, wall.start);
    move_point(frame, wall.end);
}

void move_object(const Frame& frame, Item& item) {
    if (!item.parent.empty() && item.attach_to != Attachment::ceiling) return;
    item.position = frame.point(item.position);
    if (frame.axes != Mat3(1)) item.rotation = euler_angles(frame.axes * rotation_matrix(item.rotation));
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

/// A straight stair and a run of cabinets are nothing but their parts.
void set_aside_if_empty(Scene& scene, std::uint32_t slot, std::string_view kind) {
    Item& item = scene.items[slot];
    if (item.mesh || item.level == no_level) return;
    scene.unchecked.push_back({static_cast<const LevelObject&>(item), std::string(kind)});
    item.level = no_level;
}

void set_aside_empty_items(Draft& draft) {
    for (const auto& [slot, stair] : draft.stairs) set_aside_if_empty(draft.scene, slot, "stair");
    // The editor draws nothing for a roof without segments, and one of unknown shape is listed by itself.
    for (const auto& [slot, roof] : draft.roofs) {
        if (Item& item = draft.scene.items[slot]; !item.mesh) item.level = no_level;
    }
    for (const CabinetPart& part : draft.cabinets) {
        if (!part.slot || draft.scene.items[*part.slot].mesh ||
            draft.scene.items[*part.slot].level == no_level)
            continue;
        set_aside_if_empty(draft.scene, *part.slot, "cabinet");
        const Vec2 half = in_plan(part.size) / 2.0;
        draft.scene.unchecked.back().extent =
            bounds_in(part.frame, at_heights({-half, half}, 0, part.size.y + 0.5));
    }
}

/// The editor sets each thing on the ground at one point, so the rest of it is in the slope or over it.
void add_terrain(Draft& draft) {
    if (!draft.terrain || draft.levels.empty()) return;
    const auto level =
        std::min_element(draft.levels.begin(), draft.levels.end(), [](const auto& a, const auto& b) {
            return std::abs(a.level.elevation.value_or(0)) < std::abs(b.level.elevation.value_or(0));
        });
    draft.scene.items.push_back(
        {{draft.terrain->object, static_cast<std::uint32_t>(level - draft.levels.begin())},
         {0, -level->level.elevation.value_or(0), 0}});
    Item& terrain = draft.scene.items.back();
    terrain.mesh = draft.terrain->field.mesh();
    terrain.support_slab = ground_id;
    terrain.kind = Kind::terrain;
    terrain.is_static = true;
    terrain.collides = false;
}

/// Among real models, only a seat or a table that stayed a box needs an excuse.
void tag_boxes_among_models(Draft& draft) {
    for (Item& item : draft.scene.items) {
        if (item.mesh || !item.labels) continue;
        for (const auto& [tag, box_tag] :
             {std::pair(seat_tag, seat_box_tag), std::pair(table_tag, table_box_tag)}) {
            if (std::count(item.labels->tags.begin(), item.labels->tags.end(), tag) > 0)
                draft.add_tag(item, box_tag);
        }
    }
}

void add_allowances(Scene& scene, bool has_models) {
    std::unordered_set<std::string_view> tags;
    const Labels* last = nullptr;
    for (const Item& item : scene.items) {
        if (!item.labels || item.labels.get() == last) continue;
        last = item.labels.get();
        tags.insert(last->tags.begin(), last->tags.end());
    }
    const auto tagged = [](std::string_view tag) { return Selector{Selector::Field::tag, std::string(tag)}; };
    const auto allow_between = [&](Rule rule, std::string_view a, std::string_view b, const char* reason) {
        if (tags.contains(a) && tags.contains(b))
            scene.allow.push_back({rule, std::nullopt, std::array{tagged(a), tagged(b)}, reason});
    };
    for (const Rule rule : {Rule::collision, Rule::graze, Rule::clearance}) {
        const char* const tucks = "a seat tucks under a table";
        if (has_models && rule != Rule::clearance) {
            allow_between(rule, seat_box_tag, table_tag, tucks);
            allow_between(rule, seat_tag, table_box_tag, tucks);
        } else {
            allow_between(rule, seat_tag, table_tag, tucks);
        }
        allow_between(rule, plant_tag, plant_tag, "plants grow into each other");
    }
    for (const Rule rule : {Rule::floating, Rule::hanging, Rule::unstable}) {
        if (tags.contains(mounted_tag))
            scene.allow.push_back({rule, tagged(mounted_tag), std::nullopt, "it is fixed in place"});
        if (tags.contains(on_terrain_tag))
            scene.allow.push_back({rule, tagged(on_terrain_tag), std::nullopt, "it stands on the terrain"});
        if (tags.contains(wall_shelf_tag) && rule != Rule::floating)
            scene.allow.push_back(
                {rule, tagged(wall_shelf_tag), std::nullopt, "a wall shelf is fixed to what it touches"});
    }
}

}  // namespace

void finish_scene(Draft& draft) {
    Scene& scene = draft.scene;
    set_aside_empty_items(draft);
    const std::vector<std::optional<Frame>> frames = building_frames(draft);
    finish_objects(frames, scene.slabs);
    finish_objects(frames, scene.ceilings);
    finish_objects(frames, scene.walls);
    finish_objects(frames, scene.items);
    finish_objects(frames, scene.unchecked);
    finish_objects(frames, scene.zones);
    add_terrain(draft);
    for (LevelDraft& level : draft.levels) scene.levels.push_back(std::move(level.level));
    if (!draft.assets.empty()) tag_boxes_among_models(draft);
    add_allowances(scene, !draft.assets.empty());
    scene.gap = resting_gap;
}

}  // namespace plumb::pascal
