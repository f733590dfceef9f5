#include "formats/native/object_reader.hpp"

#include <array>

#include "formats/native/inline_mesh.hpp"
#include "scene/doors.hpp"
#include "scene/validate.hpp"

namespace plumb {
namespace {

template <std::size_t count>
void read_kind_among(Fields& fields, const std::array<Kind, count>& kinds, Kind& out) {
    std::array<std::string_view, count> names;
    for (std::size_t i = 0; i < count; ++i) names[i] = enum_names<Kind>[static_cast<std::size_t>(kinds[i])];
    if (const std::optional<std::size_t> index = fields.choice("kind", names)) out = kinds[*index];
}

void read_item_scale(Fields& fields, Vec3& scale) {
    const JsonValue value = fields.take("scale");
    if (value.is_array()) {
        fields.convert(value, scale);
    } else if (double factor = 1; value && fields.convert(value, factor)) {
        scale = Vec3(factor);
    }
}

}  // namespace

std::string mesh_path_meant(std::string_view written) {
    // In "meshes\table.obj", JSON has taken the backslash and the t for a tab.
    constexpr std::string_view controls = "\b\f\n\r\t";
    constexpr std::string_view letters = "bfnrt";
    std::string path;
    for (const char byte : written) {
        const std::size_t escape = controls.find(byte);
        path += byte == '\\' || escape != std::string_view::npos ? '/' : byte;
        if (escape != std::string_view::npos) path += letters[escape];
    }
    return path;
}

ObjectReader::ObjectReader(const std::string& scene_path)
    : folder_(std::filesystem::path(scene_path).parent_path()) {}

std::shared_ptr<const Labels> ObjectReader::read_labels(Fields& fields) {
    if (!fields.read("name", labels_.name)) labels_.name.clear();
    if (!fields.read("layer", labels_.layer)) labels_.layer.clear();
    if (!fields.read("tags", labels_.tags)) labels_.tags.clear();
    labels_.metadata.clear();
    if (const JsonValue metadata = fields.take("metadata")) {
        JsonWriter json(labels_.metadata);
        metadata.write(json);
    }
    return pool_.share(labels_);
}

void ObjectReader::read_own(Fields& fields, Level& level) {
    fields.read("elevation", level.elevation);
    fields.read("height", level.height);
    fields.read("ground", level.ground);
}

void ObjectReader::read_own(Fields& fields, Slab& slab) {
    fields.require("polygon", slab.polygon);
    fields.read("holes", slab.holes);
    fields.read("elevation", slab.elevation);
    fields.read("thickness", slab.thickness);
    fields.read("rim", slab.rim);
    fields.read("skirt", slab.skirt);
}

void ObjectReader::read_own(Fields& fields, Zone& zone) {
    if (!fields.require("polygon", zone.polygon)) return;
    if (const Fault fault = fault_in_polygon(zone.polygon, "polygon")) fields.report("it " + *fault);
}

void ObjectReader::read_own(Fields& fields, Wall& wall) {
    fields.require("start", wall.start);
    fields.require("end", wall.end);
    fields.read("thickness", wall.thickness);
    fields.read("height", wall.height);
    fields.read("top", wall.top);
    fields.read("curveOffset", wall.curve_offset);
    fields.read("supportSlab", wall.support_slab);
    fields.read("supportOffset", wall.support_offset);
    fields.read("shift", wall.shift);
    for (const Vec3& step : fields.get("steps", std::vector<Vec3>()))
        wall.steps.push_back({step[0], step[1], step[2]});
}

void ObjectReader::read_own(Fields& fields, Opening& opening) {
    static constexpr std::array<std::string_view, 2> hinges{"start", "end"};
    read_kind_among(fields, std::array{Kind::door, Kind::window, Kind::opening}, opening.kind);
    fields.require("offset", opening.offset);
    fields.require("width", opening.width);
    fields.require("height", opening.height);
    fields.read("sill", opening.sill);
    fields.read("margin", opening.margin);
    const std::optional<std::size_t> hinge = fields.choice("hinge", hinges);
    opening.hinge_at_end = hinge == 1;
    if (fields.read("swing", opening.swing) || hinge) opening.door_type = swinging_door_of(opening.width);
    if (const std::optional<std::size_t> type = fields.choice("doorType", door_type_names))
        opening.door_type = static_cast<DoorType>(*type);
    fields.read("arch", opening.arch);
    fields.read("reveal", opening.reveal);
    fields.read("depth", opening.depth);
    const auto radii = fields.get("radii", std::vector<double>(opening.radii.size()));
    if (radii.size() != opening.radii.size()) return fields.report("\"radii\" must be a list of 4 numbers");
    std::copy(radii.begin(), radii.end(), opening.radii.begin());
}

void ObjectReader::read_own(Fields& fields, Ceiling& ceiling) {
    fields.require("polygon", ceiling.polygon);
    fields.read("holes", ceiling.holes);
    fields.read("height", ceiling.height);
    fields.read("drop", ceiling.drop);
}

void ObjectReader::read_own(Fields& fields, Blocks& blocks) {
    fields.read("size", blocks.size);
    fields.read("origin", blocks.origin);
    fields.read("static", blocks.is_static);
}

void ObjectReader::read_own(Fields& fields, Unchecked& unchecked) {
    fields.require("kind", unchecked.kind);
    const JsonValue extent = fields.take("extent");
    if (!extent) return;
    Fields corners(extent);
    unchecked.extent = {corners.required<Vec3>("min"), corners.required<Vec3>("max")};
    if (corners.problem()) fields.report("in \"extent\", " + corners.problem()->message, extent);
}

void ObjectReader::read_own(Fields& fields, Item& item) {
    static constexpr std::array kinds{Kind::item,    Kind::block, Kind::column, Kind::shelf,
                                      Kind::fence,   Kind::stair, Kind::spawn,  Kind::roof,
                                      Kind::cabinet, Kind::duct,  Kind::pipe,   Kind::terrain};
    fields.require("position", item.position);
    fields.read("dimensions", item.dimensions);
    read_mesh(fields, item);
    if (!item.dimensions && !item.mesh) fields.report(R"("dimensions" or "mesh" is missing)");
    fields.read("rotation", item.rotation);
    read_item_scale(fields, item.scale);
    fields.read("meshUp", item.mesh_up);
    fields.read("parent", item.parent);
    fields.read("attachTo", item.attach_to);
    fields.read("side", item.side);
    fields.read("supportSlab", item.support_slab);
    fields.read("static", item.is_static);
    fields.read("margin", item.margin);
    fields.read("collides", item.collides);
    read_kind_among(fields, kinds, item.kind);
    fields.read("standoff", item.standoff);
    fields.read("recessed", item.recessed);
    fields.read("shear", item.shear);
    fields.read("moves", item.moves);
    fields.read("boxMargin", item.box_margin);
    fields.read("floorMargin", item.floor_margin);
    fields.read("jointMargin", item.joint_margin);
}

void ObjectReader::read_mesh(Fields& fields, Item& item) {
    const JsonValue value = fields.take("mesh");
    if (!value || (value.is_string() && value.text().empty())) return;
    if (!value.is_string()) {
        if (Mesh mesh; fields.convert(value, mesh)) item.mesh = std::make_shared<const Mesh>(std::move(mesh));
        return;
    }
    auto request = requests_.find(value.text());
    if (request == requests_.end()) {
        auto stand_in = std::make_shared<const Mesh>(Mesh{.path = folder_ / mesh_path_meant(value.text())});
        request = requests_.emplace(value.text(), std::move(stand_in)).first;
    }
    item.mesh = request->second;
}

}  // namespace plumb
