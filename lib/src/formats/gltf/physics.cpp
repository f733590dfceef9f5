#include "formats/gltf/physics.hpp"

namespace plumb {
namespace {

std::vector<JsonValue> entries_of(JsonValue list) {
    std::vector<JsonValue> entries;
    for (const JsonValue entry : list) entries.push_back(entry);
    return entries;
}

JsonValue entry_at(const std::vector<JsonValue>& list, JsonValue index) {
    const bool is_listed =
        index.is_number() && index.number() >= 0 && index.number() < static_cast<double>(list.size());
    return is_listed ? list[static_cast<std::size_t>(index.number())] : JsonValue();
}

double length_or(JsonValue value, double absent) {
    return value.is_number() && std::isfinite(value.number()) ? value.number() : absent;
}

/// The two differ in their defaults, and in whether a capsule's height includes its ends.
std::optional<ColliderShape> implicit_shape(JsonValue shape, bool is_omi) {
    const std::string_view type = shape["type"].text();
    const JsonValue own = shape[type];
    if (type == "box")
        return box_collider({length_or(own["size"].at(0), 1), length_or(own["size"].at(1), 1),
                             length_or(own["size"].at(2), 1)});
    if (type == "plane") return plane_collider({0, 1, 0}, 0);
    if (type == "sphere") return capsule_collider(length_or(own["radius"], 0.5), 0);
    if (type != "capsule" && type != "cylinder") return std::nullopt;
    const double radius = length_or(own["radius"], is_omi ? 0.5 : 0.25);
    ColliderShape round{type == "capsule" ? ColliderShape::Form::capsule : ColliderShape::Form::cylinder,
                        nullptr,
                        {},
                        length_or(own["radiusTop"], radius),
                        length_or(own["radiusBottom"], radius),
                        length_or(own["height"], is_omi ? 2 : 0.5)};
    if (is_omi && type == "capsule" && !own["radiusTop"])
        round.height = std::max(round.height - 2 * radius, 0.0);
    return round;
}

std::optional<ColliderShape> mesh_collider(std::shared_ptr<const Mesh> mesh, bool is_convex) {
    if (!mesh) return std::nullopt;
    return ColliderShape{is_convex ? ColliderShape::Form::hull : ColliderShape::Form::mesh, std::move(mesh)};
}

NodeKind body_kind(JsonValue khr, JsonValue omi) {
    if (khr["motion"])
        return khr["motion"]["isKinematic"].is_true() ? NodeKind::kinematic_body : NodeKind::rigid_body;
    // OMI's type was the body's own, and is now its motion's, where "dynamic" and "kinematic" stand for
    // these.
    const std::string_view type = (omi["motion"] ? omi["motion"] : omi)["type"].text();
    if (type == "rigid" || type == "vehicle" || type == "dynamic") return NodeKind::rigid_body;
    if (type == "character") return NodeKind::character;
    if (type == "kinematic") return NodeKind::kinematic_body;
    if (type == "trigger" || khr["trigger"] || omi["trigger"]) return NodeKind::trigger;
    return type == "static" ? NodeKind::static_body : NodeKind::plain;
}

}  // namespace

GltfPhysics::GltfPhysics(const GltfFile& file)
    : nodes_(file.list("nodes")),
      khr_shapes_(entries_of(file.root()["extensions"]["KHR_implicit_shapes"]["shapes"])),
      omi_shapes_(entries_of(file.root()["extensions"]["OMI_physics_shape"]["shapes"])) {}

void GltfPhysics::read(JsonValue written, FunctionRef<std::shared_ptr<const Mesh>(JsonValue index)> mesh_at,
                       GltfNode& node) const {
    const JsonValue extensions = written["extensions"];
    if (!extensions) return;
    const JsonValue khr = extensions["KHR_physics_rigid_bodies"];
    const JsonValue omi = extensions["OMI_physics_body"];
    node.body = body_kind(khr, omi);
    if (const JsonValue geometry = khr[khr["collider"] ? "collider" : "trigger"]["geometry"]) {
        const JsonValue mesh =
            geometry["mesh"] ? geometry["mesh"] : entry_at(nodes_, geometry["node"])["mesh"];
        node.collider = mesh ? mesh_collider(mesh_at(mesh), geometry["convexHull"].is_true())
                             : implicit_shape(entry_at(khr_shapes_, geometry["shape"]), false);
        return;
    }
    const JsonValue user = omi["collider"]  ? omi["collider"]
                           : omi["trigger"] ? omi["trigger"]
                                            : extensions["OMI_physics_shape"];
    const JsonValue shape = entry_at(omi_shapes_, user["shape"]);
    const std::string_view type = shape["type"].text();
    node.collider = shape[type]["mesh"] ? mesh_collider(mesh_at(shape[type]["mesh"]), type == "convex")
                                        : implicit_shape(shape, true);
}

}  // namespace plumb
