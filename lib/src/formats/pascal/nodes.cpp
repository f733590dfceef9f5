#include "formats/pascal/nodes.hpp"

#include <fmt/core.h>

#include "base/limits.hpp"
#include "geometry/tolerances.hpp"
#include "scene/validate.hpp"

namespace plumb::pascal {
namespace {

Stored read_site(const NodeInput& input) {
    if (input.fields.take("terrain")) input.draft.sculpted_sites.push_back(input.node);
    return {NodeType::site};
}

Stored read_building(const NodeInput& input) {
    const Item pose = posed_item(input, Kind::item);
    const Vec3 angles = euler_angles(euler_turn(std::get<Vec3>(pose.rotation)));
    if (angles.x != 0 || angles.z != 0)
        input.add_flaw(Severity::warning, "is tilted, and is checked as if it stood upright");
    const bool is_usable = largest(glm::abs(pose.position)) <= limits::coordinate;
    if (!is_usable) input.fields.report("\"position\" is past the limit of 1e9 m");
    input.draft.buildings.push_back({is_usable ? pose.position : Vec3(0), angles.y});
    return {NodeType::building, static_cast<std::uint32_t>(input.draft.buildings.size() - 1)};
}

/// A level with a flaw keeps the usual values, so that what is on it is still checked.
Stored read_level(const NodeInput& input) {
    LevelDraft level;
    level.is_old = !input.fields.take("height");
    level.level.height = input.size("height", level.level.height);
    input.fields.read("level", level.number);
    input.fields.read("baseElevation", level.base_elevation);
    input.name(level.level);
    input.draft.level_nodes.push_back(std::move(level));
    return {NodeType::level, static_cast<std::uint32_t>(input.draft.level_nodes.size() - 1)};
}

template <class Area>
Area read_outline(Fields& fields) {
    Area area;
    fields.require("polygon", area.polygon);
    fields.read("holes", area.holes);
    // The editor passes over a hole that was begun and not finished.
    std::erase_if(area.holes, [](const Polygon& hole) { return hole.size() < 3; });
    return area;
}

Stored read_slab(const NodeInput& input) {
    auto slab = read_outline<Slab>(input.fields);
    input.fields.read("elevation", slab.elevation);
    const SlabTraits traits{input.fields.read("thickness", slab.thickness),
                            input.fields.get("recessed", false)};
    if (!input.fields.problem()) input.draft.slab_traits.push_back(traits);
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
    Fields& fields = input.fields;
    Wall wall;
    fields.require("start", wall.start);
    fields.require("end", wall.end);
    fields.read("thickness", wall.thickness);
    fields.read("height", wall.height);
    fields.read("supportSlabId", wall.support_slab);
    fields.read("supportOffset", wall.support_offset);
    wall.curve_offset = drawn_curve_offset(wall.start, wall.end, fields.get("curveOffset", 0.0));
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
    opening.offset = pose.position.x;
    opening.sill = pose.position.y - opening.height / 2;
    const bool is_turned_round = std::cos(std::get<Vec3>(pose.rotation).y) < 0;
    opening.hinge_at_end = is_door && says("hingesSide", "right") != is_turned_round;
    opening.swing =
        is_door && says("swingDirection", "outward") != is_turned_round ? Side::back : Side::front;
    if (says("doorCategory", "garage") || says("doorType", "garage"))
        input.labels.tags.emplace_back("garage");
    return input.store(NodeType::opening, input.draft.openings, std::move(opening));
}

Stored read_annotation(const NodeInput& /*input*/) {
    return {NodeType::annotation};
}

struct NodeReader {
    std::string_view type;
    Stored (*read)(const NodeInput&);
};

constexpr std::array<NodeReader, 24> node_readers{{
    {"item", read_item},
    {"wall", read_wall},
    {"slab", read_slab},
    {"ceiling", read_ceiling},
    {"door", read_opening},
    {"window", read_opening},
    {"level", read_level},
    {"building", read_building},
    {"site", read_site},
    {"column", read_column},
    {"shelf", read_shelf},
    {"fence", read_fence},
    {"block", read_block},
    {"spawn", read_spawn},
    {"stair", read_stair},
    {"stair-segment", read_stair_segment},
    {"zone", read_annotation},
    {"guide", read_annotation},
    {"scan", read_annotation},
    {"measurement", read_annotation},
    {"dimension", read_annotation},
    {"construction-dimension", read_annotation},
    {"grid", read_annotation},
    {"structural-grid", read_annotation},
}};

}  // namespace

void NodeInput::name(Object& object) const {
    object.id = draft.graph.id_of(node);
    object.source = draft.graph[node].source;
    object.labels = draft.labels.share(labels);
}

void NodeInput::add_flaw(Severity severity, std::string_view fault) const {
    Object object;
    name(object);
    const bool is_plain = !type.empty() && std::all_of(type.begin(), type.end(), [](char letter) {
        return letter >= 'a' && letter <= 'z';
    });
    draft.node_flaws.emplace(
        node,
        Flaw{
            severity, object.id, {}, fault_sentence(is_plain ? type : "node", object, fault), object.source});
}

void NodeInput::adopt_problem(const Fields& inner, std::string_view key) const {
    if (inner.problem())
        fields.report(fmt::format("in \"{}\", {}", key, inner.problem()->message), inner.object());
}

double NodeInput::size(std::string_view key, double usual) const {
    const double value = fields.get(key, usual);
    if (value > 0 && value <= limits::coordinate) return value;
    fields.report(
        fmt::format("\"{}\" must be more than 0 and within the limit of 1e9 m, not {}", key, value));
    return usual;
}

Item posed_item(const NodeInput& input, Kind kind) {
    Item item;
    item.kind = kind;
    input.fields.read("position", item.position);
    input.fields.read("supportSlabId", item.support_slab);
    Vec3 angles{0};
    if (const JsonValue rotation = input.fields.take("rotation")) {
        rotation.is_array() ? input.fields.convert(rotation, angles)
                            : input.fields.convert(rotation, angles.y);
    }
    item.rotation = angles;
    return item;
}

double drawn_curve_offset(const Vec2& start, const Vec2& end, double stored) {
    const double chord = glm::distance(start, end);
    if (stored == 0 || !std::isfinite(chord)) return 0;
    const double offset = std::clamp(stored, -chord / 2, chord / 2);
    return std::abs(offset) <= std::clamp(chord * 0.005, 0.005, 0.03) ? 0 : offset;
}

Stored read_node(const NodeInput& input) {
    if (input.type.empty()) {
        input.fields.report_missing("type");
        return {NodeType::flawed};
    }
    for (const NodeReader& reader : node_readers) {
        if (same_word(input.type, reader.type)) return reader.read(input);
    }
    return read_unknown(input);
}

Stored read_unknown(const NodeInput& input) {
    // Its fields are not ours to judge, so whatever is not a plain number is passed over.
    const JsonValue node = input.fields.object();
    const auto number = [](JsonValue value) {
        return value.is_number() && std::abs(value.number()) <= limits::coordinate / 1000 ? value.number()
                                                                                          : 0;
    };
    const auto field = [&](std::string_view key) { return std::abs(number(node[key])); };
    UnknownDraft unknown{std::string(input.type), input.draft.labels.share(input.labels)};
    if (const JsonValue position = node["position"]; position.is_array() && position.size() == 3) {
        const JsonValue rotation = node["rotation"];
        unknown.frame = {{number(position.at(0)), number(position.at(1)), number(position.at(2))},
                         turn_about_y(number(rotation.is_array() ? rotation.at(1) : rotation))};
        constexpr double least_half_width = 0.5;
        constexpr double usual_height = 2.5;
        constexpr double room_for_a_slab = 0.5;
        const double round = std::max({least_half_width, field("radius"), field("length") / 2});
        const Vec2 half(std::max(round, field("width") / 2),
                        std::max({round, field("depth") / 2, field("leftWidth"), field("rightWidth")}));
        const double height = std::max(field("height"), field("wallHeight") + field("roofHeight"));
        unknown.extent = {at_height(-half, 0),
                          at_height(half, (height > 0 ? height : usual_height) + room_for_a_slab)};
    }
    input.draft.unknowns.push_back(std::move(unknown));
    return {NodeType::unknown, static_cast<std::uint32_t>(input.draft.unknowns.size() - 1)};
}

}  // namespace plumb::pascal
