#include "formats/godot/resources.hpp"

#include "formats/mesh_cache.hpp"
#include "scene/pose.hpp"

namespace plumb {

const GodotDocument* GodotResources::text_file(const GodotSection& resource, GodotShape& instead) {
    if (project_.kind_of(resource) != GodotFileKind::text) {
        instead.unchecked = godot_binary_kind;
        return nullptr;
    }
    try {
        const GodotDocument& document = project_.document(project_.locate(resource));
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
    const GodotDocument* const document = text_file(heading, found.instead);
    if (document == nullptr) return found;
    const GodotSection& head = document->sections().front();
    if (head.tag != "gd_resource")
        return {.instead = {.failure = project_.cannot_use(heading, Error("it is not a resource"))}};
    return {&document->section("resource"), head.attribute("type").text()};
}

const GodotShape& GodotResources::model_as_mesh(const GodotSection& resource) {
    const std::string path = project_.locate(resource);
    const GodotSection& settings = project_.import_settings(path);
    const Vec3 scale = settings["scale_mesh"].vector(Vec3(1)) * settings["nodes/root_scale"].number(1);
    GodotShape shape{.frame = {settings["offset_mesh"].vector(Vec3(0)), scaled_axes(scale, UpAxis::y)}};
    try {
        project_.note_input(path);
        shape.mesh = meshes_.load(path);
        for (const std::string& input : shape.mesh->inputs) project_.note_input(input);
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
    const GodotFileKind kind = project_.kind_of(heading);
    if (kind == GodotFileKind::obj || kind == GodotFileKind::gltf) return *(known = &model_as_mesh(heading));
    Found found = find(heading);
    if (found.section == nullptr) return *(known = keep(std::move(found.instead)));
    // Many scenes may each have a heading for one file.
    const GodotShape*& decoded = found.section->document != nullptr ? known_[found.section] : known;
    if (decoded == nullptr) {
        decoded = keep(found.type == "ArrayMesh" ? array_mesh_shape(*found.section, size_)
                                                 : primitive_shape(found.type, {found.section}, size_));
    }
    return *(known = decoded);
}

const GodotShape& GodotResources::mesh(const GodotProperties& properties) {
    return mesh(properties.holder_of("mesh"), properties["mesh"]);
}

GodotShape GodotResources::multi_mesh(const GodotProperties& node) {
    if (!node["multimesh"]) return {};
    GodotShape shape{.unchecked = godot_multi_mesh_kind};
    const GodotSection& heading = node.holder_of("multimesh")->document->target_of(node["multimesh"]);
    if (heading.tag != "sub_resource") return shape;
    const std::vector<double> buffer = heading["buffer"].numbers();
    const Bounds known = bounds_of(mesh({&heading}));
    const Bounds one = is_empty(known) ? unknown_godot_extent() : known;
    // Each instance is three rows of four numbers, and then its colours.
    const std::size_t stride =
        12 + (heading["use_colors"].flag(false) ? 4 : 0) + (heading["use_custom_data"].flag(false) ? 4 : 0);
    for (std::size_t at = 0; at + stride <= buffer.size(); at += stride) {
        const double* const n = &buffer[at];
        const Frame frame{{n[3], n[7], n[11]}, Mat3(n[0], n[4], n[8], n[1], n[5], n[9], n[2], n[6], n[10])};
        shape.extent = merged(shape.extent, bounds_in(frame, one));
    }
    return shape;
}

const GodotShape* GodotResources::shape_of_node(std::string_view type, const GodotProperties& properties) {
    if (type == "MeshInstance3D" || type == "SoftBody3D") return &mesh(properties);
    if (type == "MultiMeshInstance3D") return keep(multi_mesh(properties));
    if (type == "CSGMesh3D")
        return keep({.unchecked = godot_csg_kind, .extent = bounds_of(mesh(properties))});
    if (type.starts_with("CSG")) return keep(primitive_shape(type, properties, size_));
    // Extensions add these, and keep the heights in files of their own.
    if (type.find("Terrain") != std::string_view::npos) return keep({.unchecked = "terrain"});
    return nullptr;
}

}  // namespace plumb
