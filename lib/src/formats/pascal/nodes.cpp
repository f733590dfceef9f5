#include "formats/pascal/nodes.hpp"

#include <fmt/format.h>

#include "base/limits.hpp"
#include "geometry/tolerances.hpp"
#include "scene/names.hpp"
#include "scene/validate.hpp"

namespace plumb::pascal {
namespace {

Stored read_site(const NodeInput& input) {
    const JsonValue terrain = input.fields.take("terrain");
    if (!terrain) return {NodeType::site};
    std::optional<HeightField> field = input.draft.terrain ? std::nullopt : HeightField::read(terrain);
    if (field) {
        input.draft.terrain = {std::move(*field), input.node};
        input.name(input.draft.terrain->object);
    } else {
        input.leave_unchecked("terrain");
    }
    return {NodeType::site};
}

Stored read_building(const NodeInput& input) {
    const Item pose = posed_item(input, Kind::item);
    const Vec3 angles = euler_angles(euler_rotation(std::get<Vec3>(pose.rotation)));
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
    if (input.labels.name.empty()) input.labels.name = fmt::format("Level {}", level.number);
    input.name(level.level);
    input.draft.level_nodes.push_back(std::move(level));
    return {NodeType::level, static_cast<std::uint32_t>(input.draft.level_nodes.size() - 1)};
}

/// Its cut is already among the holes of its slabs.
Stored read_floor_opening(const NodeInput& input) {
    input.draft.has_floor_openings = true;
    return {NodeType::annotation};
}

Stored read_annotation(const NodeInput& /*input*/) {
    return {NodeType::annotation};
}

struct NodeReader {
    std::string_view type;
    Stored (*read)(const NodeInput&);
};

constexpr std::array<NodeReader, 35> node_readers{{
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
    {"zone", read_zone},
    {"roof", read_roof},
    {"roof-segment", read_roof_segment},
    {"cabinet", read_cabinet},
    {"cabinet-module", read_cabinet},
    {"duct-segment", read_duct},
    {"pipe-segment", read_duct},
    {"custom-mesh", read_block},
    {"elevator", read_elevator},
    {"floor-opening", read_floor_opening},
    {"drawing-sheet", read_annotation},
    {"separator", read_annotation},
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
    draft.node_flaws.emplace(node, Flaw{severity,
                                        object.id,
                                        {},
                                        fault_sentence(is_plain ? type : "node", object, fault),
                                        object.source,
                                        std::string(fault)});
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

double NodeInput::clamped(std::string_view key, double usual, const Interval& range) const {
    return std::clamp(fields.get(key, usual), range.low, range.high);
}

bool NodeInput::says(std::string_view key, std::string_view word) const {
    return same_word(fields.take(key).text(), word);
}

void NodeInput::leave_unchecked(std::string_view what) const {
    draft.unfollowed.emplace(node, what);
}

Item structure_item(const NodeInput& input, Kind kind) {
    Item item = posed_item(input, kind);
    item.is_static = true;
    item.support_slab = ground_id;
    return item;
}

Frame frame_of_node(const NodeInput& input) {
    const Item pose = posed_item(input, Kind::item);
    if (largest(glm::abs(pose.position)) > limits::coordinate)
        input.fields.report("\"position\" is past the limit of 1e9 m");
    return {pose.position, rotation_about_y(std::get<Vec3>(pose.rotation).y)};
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
                         rotation_about_y(number(rotation.is_array() ? rotation.at(1) : rotation))};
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
