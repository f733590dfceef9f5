#include "formats/pascal/nodes.hpp"
#include "geometry/tolerances.hpp"
#include "scene/validate.hpp"

/// Slabs, ceilings, walls, doors, windows and zones.
namespace plumb::pascal {
namespace {

template <class Area>
Area read_outline(Fields& fields) {
    Area area;
    fields.require("polygon", area.polygon);
    fields.read("holes", area.holes);
    // The editor cuts the holes of stairs and elevators anew, wherever they were saved.
    auto hole = area.holes.begin();
    for (const JsonValue about : fields.take("holeMetadata")) {
        if (hole == area.holes.end()) break;
        const std::string_view source = about["source"].text();
        if (source == "stair" || source == "elevator") hole->clear();
        ++hole;
    }
    // It passes over a hole that was begun and not finished.
    std::erase_if(area.holes, [](const Polygon& corners) { return corners.size() < 3; });
    return area;
}

/// A base plate's `floorHeight` is its top. If that is not its reference height, the editor also raises what
/// is above.
void read_floor_plate(const NodeInput& input, Slab& slab, SlabTraits& traits) {
    Fields& fields = input.fields;
    traits.is_base_plate = input.says("plateRole", "base");
    if (!traits.is_base_plate) return;
    const bool is_authored = fields.read("floorHeight", slab.elevation);
    const double reference =
        fields.get("referenceFloorElevation", is_authored ? Slab().elevation : slab.elevation);
    if (std::abs(slab.elevation - reference) > tolerances::slab_edge)
        input.leave_unchecked("raised floor plate");
    if (fields.take("foundation")["type"].text() == "solid") traits.fills_to_terrain = true;
}

void read_opening_shape(const NodeInput& input, bool is_door, Opening& opening) {
    if (input.says("openingShape", "arch"))
        opening.arch =
            std::min(std::max(input.fields.get("archHeight", is_door ? 0.45 : 0.35), 0.01), opening.height);
    if (!input.says("openingShape", "rounded")) return;
    const double radius = input.clamped("cornerRadius", 0.15, {0, 1000});
    std::vector<double> radii(is_door ? 2 : 4, radius);
    if (input.says("openingRadiusMode", "individual"))
        radii = input.fields.get(is_door ? "openingTopRadii" : "openingCornerRadii",
                                 std::vector(radii.size(), 0.15));
    for (std::size_t corner = 0; corner < std::min<std::size_t>(radii.size(), is_door ? 2 : 4); ++corner)
        opening.radii.at(corner) = std::max(radii[corner], 0.0);
    opening.reveal = input.clamped("openingRevealRadius", 0.025, {0, std::max(radius * 0.45, 0.001)});
}

/// A barn door slides on the face of its wall. Without a `doorType`, the editor hangs one leaf.
DoorType read_door_type(const NodeInput& input) {
    if (input.says("doorType", "double") || input.says("doorType", "french")) return DoorType::double_leaf;
    if (input.says("doorType", "sliding") || input.says("doorType", "barn")) return DoorType::sliding;
    if (input.says("doorType", "pocket")) return DoorType::pocket;
    if (input.says("doorType", "folding")) return DoorType::folding;
    const bool has_a_leaf = input.says("doorType", "hinged") || !input.fields.take("doorType");
    const bool says_how = input.fields.take("hingesSide") || input.fields.take("swingDirection");
    return has_a_leaf && says_how ? DoorType::hinged : DoorType::unknown;
}

}  // namespace

Stored read_slab(const NodeInput& input) {
    Fields& fields = input.fields;
    auto slab = read_outline<Slab>(fields);
    fields.read("elevation", slab.elevation);
    SlabTraits traits{fields.read("thickness", slab.thickness), fields.get("recessed", false)};
    traits.rim = fields.get("recessedRimElevation", 0.0);
    traits.fills_to_terrain = fields.get("fillToTerrain", false);
    traits.grows = !input.says("boundary", "auto");
    read_floor_plate(input, slab, traits);
    if (fields.take("railing").size() > 0) input.leave_unchecked("slab railing");
    if (!fields.problem()) input.draft.slab_traits.push_back(traits);
    return input.store(NodeType::slab, input.draft.scene.slabs, std::move(slab));
}

Stored read_ceiling(const NodeInput& input) {
    auto ceiling = read_outline<Ceiling>(input.fields);
    input.fields.read("height", ceiling.height);
    const bool follows_walls = input.fields.get("autoFromWalls", false);
    if (!input.fields.problem()) input.draft.ceiling_follows_walls.push_back(follows_walls);
    return input.store(NodeType::ceiling, input.draft.scene.ceilings, std::move(ceiling));
}

Stored read_wall(const NodeInput& input) {
    static constexpr std::array<std::string_view, 3> sides{"a", "b", "center"};
    Fields& fields = input.fields;
    Wall wall;
    fields.require("start", wall.start);
    fields.require("end", wall.end);
    fields.read("thickness", wall.thickness);
    double layers = 0;
    for (const JsonValue layer : fields.take("assemblyLayers"))
        layers += std::max(layer["thickness"].number(), 0.0);
    if (layers > 0 && layers != wall.thickness) {
        wall.thickness = layers;
        input.labels.tags.emplace_back(layered_tag);
    }
    const std::size_t side = fields.choice("justification", sides).value_or(2);
    wall.shift = side == 2 ? 0 : (side == 0 ? wall.thickness : -wall.thickness) / 2;
    fields.read("height", wall.height);
    fields.read("supportSlabId", wall.support_slab);
    fields.read("supportOffset", wall.support_offset);
    wall.curve_offset = drawn_curve_offset(wall.start, wall.end, fields.get("curveOffset", 0.0));
    if (fields.take("tilt").number() != 0) input.leave_unchecked("wall tilt");
    if (fields.take("underpinning")) input.leave_unchecked("wall underpinning");
    const bool fills = fields.get("fillToTerrain", false);
    if (!fields.problem()) input.draft.wall_fills_to_terrain.push_back(fills);
    return input.store(NodeType::wall, input.draft.scene.walls, std::move(wall));
}

Stored read_opening(const NodeInput& input) {
    Fields& fields = input.fields;
    const auto says = [&](std::string_view key, std::string_view word) {
        return same_word(fields.take(key).text().substr(0, word.size()), word);
    };
    const bool is_door = same_word(input.type, "door");
    const Item pose = posed_item(input, Kind::item);
    Opening opening;
    opening.kind = says("openingKind", "opening") ? Kind::opening : is_door ? Kind::door : Kind::window;
    opening.width = fields.get("width", is_door ? 0.9 : 1.5);
    opening.height = fields.get("height", is_door ? 2.1 : 1.5);
    if (opening.kind == Kind::window) opening.depth = input.clamped("frameDepth", 0.07, {0.001, 1000});
    opening.offset = pose.position.x;
    opening.sill = pose.position.y - opening.height / 2;
    const bool is_turned_round = std::cos(std::get<Vec3>(pose.rotation).y) < 0;
    opening.hinge_at_end = is_door && says("hingesSide", "right") != is_turned_round;
    opening.swing =
        is_door && says("swingDirection", "outward") != is_turned_round ? Side::back : Side::front;
    if (opening.kind == Kind::door) opening.door_type = read_door_type(input);
    if (says("doorCategory", "garage") || says("doorType", "garage"))
        input.labels.tags.emplace_back("garage");
    read_opening_shape(input, is_door, opening);
    return input.store(NodeType::opening, input.draft.openings, std::move(opening));
}

/// A zone only names a part of the plan, so one that cannot be read is no fault.
Stored read_zone(const NodeInput& input) {
    Zone zone;
    Fields lenient(input.fields.object());
    if (!lenient.read("polygon", zone.polygon) || fault_in_polygon(zone.polygon, ""))
        return {NodeType::annotation};
    return input.store(NodeType::zone, input.draft.scene.zones, std::move(zone));
}

}  // namespace plumb::pascal
