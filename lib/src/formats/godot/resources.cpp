#include "formats/godot/resources.hpp"

#include "formats/mesh_items.hpp"
#include "formats/name_hints.hpp"
#include "scene/pose.hpp"

namespace plumb {
namespace {

struct BakedMesh {
    Mesh mesh;
    std::shared_ptr<const Mesh> source;  ///< Its address is in the key, so it must stay.
};

}  // namespace

template <class Value, class Make>
const Value& GodotResources::decoded(const GodotSection& section, const Make& make) {
    MeshCache& keeper = section.document == &checked_ ? own_cache_ : cache();
    return *keeper.once<Value>(fmt::to_string(fmt::ptr(&section)),
                               [&] { return std::make_shared<Value>(make()); });
}

const GodotDocument* GodotResources::document_of(const GodotSection& resource, GodotShape& instead) {
    try {
        std::string path = project_.locate(resource);
        if (GodotProject::kind_of(path) == GodotFileKind::foreign &&
            (path = project_.imported_copy(path)).empty()) {
            instead.unchecked = "model that is not imported";
            instead.remedy = fmt::format(
                "Godot has not imported {} since it last changed; run `godot --headless --import` first",
                resource.attribute("path").text());
            return nullptr;
        }
        const GodotDocument& document = project_.document(path);
        if (!document.is_from_older_godot()) return &document;
        instead.unchecked = godot_3_kind;
    } catch (const Error& error) {
        if (error.line() != 0) throw;
        instead.failure = project_.cannot_use(resource, error);
    }
    return nullptr;
}

GodotResources::Found GodotResources::find(const GodotSection& heading) {
    if (heading.tag == "sub_resource") return {&heading, heading.attribute("type").text()};
    Found found;
    const GodotDocument* const document = document_of(heading, found.instead);
    if (document == nullptr) return found;
    const GodotSection& head = document->sections().front();
    if (head.tag != "gd_resource")
        return {.instead = {.failure = project_.cannot_use(heading, Error("it is not a resource"))}};
    const GodotSection& resource = document->section("resource");
    return {resource.document != nullptr ? &resource : &head, head.attribute("type").text()};
}

GodotResources::Found GodotResources::find(const GodotProperties& properties, std::string_view key) {
    return find(properties.holder_of(key)->document->target_of(properties[key]));
}

std::shared_ptr<const Mesh> GodotResources::baked(const std::shared_ptr<const Mesh>& mesh,
                                                  const Frame& frame) {
    if (frame.origin == Vec3(0) && frame.axes == Mat3(1)) return mesh;
    const std::string key =
        fmt::to_string(fmt::ptr(mesh.get())).append(reinterpret_cast<const char*>(&frame), sizeof frame);
    const auto made = cache().once<BakedMesh>(key, [&] {
        auto copy =
            std::make_shared<BakedMesh>(BakedMesh{{.faces = mesh->faces, .surfaces = mesh->surfaces}, mesh});
        JoinedSize(size_).add(mesh->geometry);
        add_placed_copy(mesh->geometry, frame, copy->mesh.geometry);
        return copy;
    });
    return made->mesh.geometry.triangles.empty() ? nullptr : std::shared_ptr<const Mesh>(made, &made->mesh);
}

const GodotShape& GodotResources::model_as_mesh(const GodotSection& resource) {
    const std::string path = project_.locate(resource);
    const GodotSection& settings = project_.import_settings(path);
    const Vec3 scale = settings["scale_mesh"].vector(Vec3(1)) * settings["nodes/root_scale"].number(1);
    const Frame frame{settings["offset_mesh"].vector(Vec3(0)), scaled_axes(scale, UpAxis::y)};
    GodotShape shape;
    try {
        project_.note_input(path);
        const std::shared_ptr<const Mesh> whole = cache().load(path);
        for (const std::string& input : whole->inputs) project_.note_input(input);
        shape.mesh = baked(whole, frame);
    } catch (const Error& error) {
        shape.failure = project_.cannot_use(resource, error);
    }
    return *keep(std::move(shape));
}

const GodotShape& GodotResources::mesh(const GodotSection* holder, const GodotValue& reference) {
    static const GodotShape nothing;
    if (!reference) return nothing;
    const GodotSection& heading = holder->document->target_of(reference);
    const GodotShape*& known = known_[&heading];
    if (known != nullptr) return *known;
    if (heading.tag == "ext_resource") {
        const GodotFileKind kind = GodotProject::kind_of(project_.locate(heading));
        if (kind == GodotFileKind::obj || kind == GodotFileKind::gltf)
            return *(known = &model_as_mesh(heading));
    }
    Found found = find(heading);
    if (found.section == nullptr) return *(known = keep(std::move(found.instead)));
    const GodotSection& own = *found.section;
    known = &decoded<GodotShape>(own, [&] {
        if (found.type != "ArrayMesh")
            return primitive_shape(found.type, {&own}, material(&own, own["material"]), size_);
        return array_mesh_shape(
            own, [&](const GodotValue& named) { return material(&own, named); }, size_);
    });
    return *known;
}

const GodotShape& GodotResources::mesh(const GodotProperties& properties) {
    return mesh(properties.holder_of("mesh"), properties["mesh"]);
}

/// Pictures are never opened, so its size is known only where the scene says it.
GodotShape GodotResources::sprite(const GodotProperties& node) {
    if (node["billboard"].whole() != 0 || !node["texture"]) return {};
    const auto size_in = [](const GodotValue& rectangle) {
        return rectangle ? Vec2(rectangle.numbers(4)[2], rectangle.numbers(4)[3]) : Vec2(0);
    };
    const GodotSection& texture = node.holder_of("texture")->document->target_of(node["texture"]);
    const std::string type = texture.tag == "sub_resource" ? texture.attribute("type").text() : "";
    Vec2 size = node["region_enabled"].flag(false) ? size_in(node["region_rect"])
                : type == "AtlasTexture"           ? size_in(texture["region"])
                : type == "PlaceholderTexture2D"   ? texture["size"].vector(Vec2(1))
                : type == "GradientTexture2D"
                    ? Vec2(texture["width"].number(64), texture["height"].number(64))
                    : Vec2(0);
    size /= glm::max(Vec2(node["hframes"].number(1), node["vframes"].number(1)), 1.0);
    if (!(size.x > 0 && size.y > 0)) return {.unchecked = "sprite", .extent = small_godot_extent()};
    const Vec2 low = node["offset"].vector(Vec2(0)) - (node["centered"].flag(true) ? size / 2.0 : Vec2(0));
    const std::int64_t axis = node["axis"].whole(2);
    Mesh quad{.geometry = {{}, {{0, 1, 2}, {0, 2, 3}}},
              .surfaces = {{0, {.is_opaque = false, .is_textured = true}}}};
    for (const Vec2& corner : {Vec2(0, 0), Vec2(1, 0), Vec2(1, 1), Vec2(0, 1)}) {
        const Vec2 at = (low + corner * size) * node["pixel_size"].number(0.01);
        quad.geometry.vertices.push_back(axis == 0   ? Vec3(0, at.y, -at.x)
                                         : axis == 1 ? Vec3(at.x, 0, -at.y)
                                                     : Vec3(at, 0));
    }
    return shape_with(std::move(quad));
}

std::optional<std::string> GodotResources::script_of(const GodotProperties& node) {
    if (!node["script"].is_a_resource()) return std::nullopt;
    return node.holder_of("script")->document->target_of(node["script"]).attribute("path").text();
}

const GodotShape* GodotResources::shape_of_node(std::string_view type, const GodotProperties& properties) {
    if (type == "MeshInstance3D" || type == "SoftBody3D" || type == "CSGMesh3D") return &mesh(properties);
    if (type == "Sprite3D") return keep(sprite(properties));
    // Extensions and add-ons make these, and keep the heights in files of their own.
    const std::string script = script_of(properties).value_or("");
    if (type.find("Terrain") != std::string_view::npos ||
        (has_word(script, "addons/") && (has_word(script, "terrain.") || has_word(script, "terrain3d."))))
        return keep({.unchecked = godot_terrain_kind});
    return nullptr;
}

void GodotResources::add_collider(const GodotSection* holder, const GodotValue& reference, const Frame& frame,
                                  GodotColliders& colliders) {
    if (!reference) return;
    const GodotSection& heading = holder->document->target_of(reference);
    const auto [known, is_new] = known_colliders_.try_emplace(&heading);
    if (is_new) {
        Found found = find(heading);
        // A ray has no volume, but its body has a shape.
        if (found.section == nullptr || found.type == "SeparationRayShape3D") {
            known->second.unread = keep(std::move(found.instead));
        } else if (!is_a_known_collider(found.type)) {
            known->second.unread = keep({.unchecked = "collider of an unknown type"});
        } else if (const auto& shape = decoded<std::optional<ColliderShape>>(
                       *found.section, [&] { return collider_shape(found.type, {found.section}, size_); })) {
            known->second.shapes = {*shape};
        }
    }
    if (known->second.unread != nullptr) colliders.unread = known->second.unread;
    for (const ColliderShape& shape : known->second.shapes)
        colliders.shapes.emplace_back(shape).frame = nested_in(frame, shape.frame);
}

const GodotColliders* GodotResources::colliders_of_node(std::string_view type,
                                                        const GodotProperties& properties) {
    GodotColliders colliders;
    if (type == "CollisionShape3D") {
        add_collider(properties.holder_of("shape"), properties["shape"], {}, colliders);
    } else if (std::optional<ColliderShape> shape = collider_shape(type, properties, size_)) {
        colliders.shapes = {std::move(*shape)};
    }
    return keep_colliders(std::move(colliders));
}

const GodotCurve* GodotResources::curve_of(const GodotProperties& path) {
    const GodotSection* const section = path["curve"] ? find(path, "curve").section : nullptr;
    return section == nullptr ? nullptr
                              : &decoded<GodotCurve>(*section, [&] { return GodotCurve(*section, size_); });
}

}  // namespace plumb
