#include "formats/obj/obj_scene.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <plumb/runtime.hpp>
#include <utility>

#include "base/utf8.hpp"
#include "formats/bare_scene.hpp"
#include "formats/doubtful_encoding.hpp"
#include "formats/name_hints.hpp"
#include "formats/obj/parts.hpp"
#include "geometry/bounds.hpp"

namespace plumb {
namespace {

Flaw stated_unit_warning(const StatedUnit& stated) {
    return {.severity = Severity::warning,
            .message = fmt::format("The file says that it is in {}, and was read as metres: give --scale {}",
                                   stated.unit.name, stated.unit.metres),
            .source = {stated.line, 1, stated.line, 2}};
}

void mark_static(std::vector<ObjPart>& parts, const ObjOptions& options) {
    for (ObjPart& part : parts) part.is_static |= is_marked_static(part.identity, options);
}

/// Starts a surface wherever the mesh's faces come under another `usemtl`.
Mesh with_surfaces(Mesh mesh, const std::vector<ObjMaterialUse>& uses) {
    if (uses.empty()) return mesh;
    std::optional<std::size_t> current;
    for (std::uint32_t triangle = 0; triangle < mesh.geometry.triangles.size(); ++triangle) {
        const std::uint32_t face = mesh.faces.empty() ? triangle : mesh.faces[triangle];
        const auto before = static_cast<std::size_t>(
            std::partition_point(uses.begin(), uses.end(),
                                 [&](const ObjMaterialUse& use) { return use.first_face <= face; }) -
            uses.begin());
        if (std::exchange(current, before) != before)
            mesh.surfaces.push_back({triangle, before == 0 ? Material() : uses[before - 1].material});
    }
    return mesh;
}

double lowest_vertex(const Scene& scene) {
    Bounds bounds;
    for (const Item& item : scene.items) {
        for (const Vec3& vertex : item.mesh->geometry.vertices) extend(bounds, vertex);
    }
    return bounds.min.y;
}

}  // namespace

Scene read_obj_scene(ByteInput& bytes, const LoadOptions& load) {
    TextInput input(bytes);
    const ObjOptions& options = load.obj;
    check_scale(options);
    ObjFile file = parse_obj(input, options.scale);
    if (options.up == UpAxis::z) {
        for (Vec3& vertex : file.faces.vertices) vertex = {vertex.x, vertex.z, 0 - vertex.y};
    }
    const std::string stem =
        input.name() == "-" ? "stdin" : std::filesystem::path(input.name()).stem().string();
    FaceParts faces(file.faces);
    std::vector<ObjPart> parts = named_parts(file, stem);
    mark_static(parts, options);
    if (options.split) {
        parts = split_parts(file, parts, faces);
        mark_static(parts, options);
    }

    Scene scene;
    scene.path = input.name();
    for (ObjPart& part : parts) {
        Item& item = scene.items.emplace_back();
        static_cast<Object&>(item) = std::move(part.identity);
        item.mesh = std::make_shared<const Mesh>(with_surfaces(faces.mesh_of(part.faces), file.materials));
        item.is_static = part.is_static;
    }
    scene.ground = lowest_vertex(scene);
    finish_bare_scene(scene, options, "an OBJ file");
    add_nodes_by_labels(scene);
    // Any scale but the default shows that the user has seen to it.
    if (file.unit && file.unit->unit.metres != 1 && options.scale == 1)
        scene.flaws.push_back(stated_unit_warning(*file.unit));
    // Exporters often write comments in the system's own encoding, which harms nothing.
    const auto has_ascii_id = [](const Item& item) {
        return std::all_of(item.id.begin(), item.id.end(), is_ascii);
    };
    if (!std::all_of(scene.items.begin(), scene.items.end(), has_ascii_id))
        warn_of_doubtful_encoding(input, scene);
    return scene;
}

Mesh read_obj_mesh(ByteInput& bytes) {
    TextInput input(bytes);
    if (input.peek().starts_with('{'))
        bytes.fail("this is JSON, but a mesh must be an OBJ, glTF or GLB file");
    const ObjFile file = parse_obj(input);
    return with_surfaces(whole_mesh(file.faces), file.materials);
}

}  // namespace plumb
