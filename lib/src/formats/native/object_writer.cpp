#include "formats/native/object_writer.hpp"

#include <glm/common.hpp>
#include <type_traits>

#include "base/limits.hpp"
#include "scene/doors.hpp"

namespace plumb {
namespace {

template <class Value>
void put_field(JsonWriter& json, std::string_view key, const Value& value) {
    json.key(key);
    if constexpr (std::is_same_v<Value, bool>) {
        json.boolean(value);
    } else if constexpr (std::is_same_v<Value, std::string>) {
        json.string(value);
    } else if constexpr (std::is_enum_v<Value>) {
        json.string(name_of(value));
    } else {
        json.exact(value);
    }
}

template <class Value>
void put_field(JsonWriter& json, std::string_view key, const std::optional<Value>& value) {
    if (value) put_field(json, key, *value);
}

/// Writes the fields of one object that differ from those of a new one.
template <class Owner>
class ChangedFields {
public:
    ChangedFields(JsonWriter& json, const Owner& object) : json_(json), object_(object) {}

    template <class Value>
    void operator()(std::string_view key, Value Owner::*field) const {
        static const Owner fresh{};
        if (object_.*field != fresh.*field) put_field(json_, key, object_.*field);
    }

private:
    JsonWriter& json_;
    const Owner& object_;
};

void put_polygon(JsonWriter& json, const Polygon& polygon) {
    json.begin_array(JsonWriter::Layout::one_line);
    for (const Vec2& point : polygon) json.exact(point);
    json.end_array();
}

void put_outline(JsonWriter& json, const Polygon& polygon, const std::vector<Polygon>& holes) {
    put_polygon(json.key("polygon"), polygon);
    if (holes.empty()) return;
    json.key("holes").begin_array();
    for (const Polygon& hole : holes) put_polygon(json, hole);
    json.end_array();
}

void put_rotation(JsonWriter& json, const Rotation& rotation) {
    if (const auto* quaternion = std::get_if<Quaternion>(&rotation)) {
        json.key("rotation").begin_array(JsonWriter::Layout::one_line);
        json.exact(quaternion->x).exact(quaternion->y).exact(quaternion->z).exact(quaternion->w).end_array();
    } else if (std::get<Vec3>(rotation) != Vec3(0)) {
        put_field(json, "rotation", std::get<Vec3>(rotation));
    }
}

}  // namespace

void write_labels(JsonWriter& json, const Labels* labels) {
    if (labels == nullptr) return;
    const ChangedFields changed(json, *labels);
    changed("name", &Labels::name);
    changed("layer", &Labels::layer);
    if (!labels->tags.empty()) json.key("tags").strings(labels->tags);
    if (!labels->metadata.empty()) json.key("metadata").raw(labels->metadata);
}

void write_identity(JsonWriter& json, const Object& object) {
    if (!object.id.empty()) put_field(json, "id", object.id);
    write_labels(json, object.labels.get());
}

void write_own_fields(JsonWriter& json, const Level& level) {
    put_field(json, "elevation", level.elevation);
    put_field(json, "height", level.height);
    put_field(json, "ground", level.ground);
}

void write_own_fields(JsonWriter& json, const Slab& slab) {
    const ChangedFields changed(json, slab);
    put_outline(json, slab.polygon, slab.holes);
    changed("elevation", &Slab::elevation);
    changed("thickness", &Slab::thickness);
    changed("rim", &Slab::rim);
    changed("skirt", &Slab::skirt);
}

void write_own_fields(JsonWriter& json, const Zone& zone) {
    put_polygon(json.key("polygon"), zone.polygon);
}

void write_own_fields(JsonWriter& json, const Wall& wall) {
    const ChangedFields changed(json, wall);
    put_field(json, "start", wall.start);
    put_field(json, "end", wall.end);
    changed("thickness", &Wall::thickness);
    changed("height", &Wall::height);
    changed("top", &Wall::top);
    changed("curveOffset", &Wall::curve_offset);
    changed("supportSlab", &Wall::support_slab);
    changed("supportOffset", &Wall::support_offset);
    changed("shift", &Wall::shift);
    if (wall.steps.empty()) return;
    json.key("steps").begin_array(JsonWriter::Layout::one_line);
    for (const WallStep& step : wall.steps) json.exact(Vec3(step.from, step.to, step.depth));
    json.end_array();
}

void write_own_fields(JsonWriter& json, const Opening& opening) {
    const ChangedFields changed(json, opening);
    put_field(json, "kind", opening.kind);
    put_field(json, "offset", opening.offset);
    put_field(json, "width", opening.width);
    put_field(json, "height", opening.height);
    changed("sill", &Opening::sill);
    changed("margin", &Opening::margin);
    if (opening.hinge_at_end) json.key("hinge").string("end");
    changed("swing", &Opening::swing);
    const bool says_how = opening.hinge_at_end || opening.swing != Opening().swing;
    if (opening.door_type != (says_how ? swinging_door_of(opening.width) : DoorType::unknown))
        json.key("doorType").string(door_type_names.at(static_cast<std::size_t>(opening.door_type)));
    changed("arch", &Opening::arch);
    changed("reveal", &Opening::reveal);
    changed("depth", &Opening::depth);
    if (opening.radii == Opening().radii) return;
    json.key("radii").begin_array(JsonWriter::Layout::one_line);
    for (const double radius : opening.radii) json.exact(radius);
    json.end_array();
}

void write_own_fields(JsonWriter& json, const Ceiling& ceiling) {
    const ChangedFields changed(json, ceiling);
    put_outline(json, ceiling.polygon, ceiling.holes);
    changed("height", &Ceiling::height);
    changed("drop", &Ceiling::drop);
}

void write_own_fields(JsonWriter& json, const Item& item) {
    const ChangedFields changed(json, item);
    changed("kind", &Item::kind);
    changed("parent", &Item::parent);
    changed("attachTo", &Item::attach_to);
    changed("side", &Item::side);
    put_field(json, "position", item.position);
    changed("dimensions", &Item::dimensions);
    put_rotation(json, item.rotation);
    changed("scale", &Item::scale);
    changed("meshUp", &Item::mesh_up);
    changed("supportSlab", &Item::support_slab);
    changed("static", &Item::is_static);
    changed("margin", &Item::margin);
    changed("collides", &Item::collides);
    changed("standoff", &Item::standoff);
    changed("recessed", &Item::recessed);
    changed("shear", &Item::shear);
    changed("moves", &Item::moves);
    changed("boxMargin", &Item::box_margin);
    changed("floorMargin", &Item::floor_margin);
    changed("jointMargin", &Item::joint_margin);
}

void write_own_fields(JsonWriter& json, const Blocks& blocks) {
    const ChangedFields changed(json, blocks);
    changed("size", &Blocks::size);
    changed("origin", &Blocks::origin);
    changed("static", &Blocks::is_static);
}

void write_own_fields(JsonWriter& json, const Unchecked& unchecked) {
    put_field(json, "kind", unchecked.kind);
    if (!unchecked.extent) return;
    // JSON has no infinity, and nothing lies past the limit.
    const auto finite = [](const Vec3& corner) {
        return glm::clamp(corner, -limits::coordinate, limits::coordinate);
    };
    json.key("extent").begin_object(JsonWriter::Layout::one_line);
    json.key("min").exact(finite(unchecked.extent->min)).key("max").exact(finite(unchecked.extent->max));
    json.end_object();
}

}  // namespace plumb
