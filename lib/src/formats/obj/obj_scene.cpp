#include "formats/obj/obj_scene.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <plumb/runtime.hpp>
#include <unordered_map>
#include <unordered_set>

#include "base/utf8.hpp"
#include "formats/bare_scene.hpp"
#include "formats/doubtful_encoding.hpp"
#include "formats/obj/parser.hpp"
#include "geometry/bounds.hpp"

namespace plumb {
namespace {

struct ObjPart {
    Object identity;
    FaceNumbers faces;
    bool is_static = false;
};

Source source_of_face(const ObjFile& file, std::uint32_t face) {
    const std::uint32_t line = file.face_lines[face];
    return {line, 1, line, 2};
}

/// Faces without a name go under `stem`.
std::vector<ObjPart> named_parts(const ObjFile& file, const std::string& stem) {
    std::vector<ObjPart> parts;
    std::unordered_map<std::string_view, std::size_t> places;
    const auto add_run = [&](const ObjName& run, std::uint32_t end) {
        if (run.first_face == end) return;
        const std::string& name = run.name.empty() ? stem : run.name;
        const auto [place, is_new] = places.try_emplace(name, parts.size());
        if (is_new) parts.push_back({{name, nullptr, run.source}});
        for (std::uint32_t face = run.first_face; face < end; ++face)
            parts[place->second].faces.push_back(face);
    };
    const ObjName unnamed{{}, 0, source_of_face(file, 0)};
    const ObjName* run = &unnamed;
    for (const ObjName& next : file.objects.empty() ? file.groups : file.objects) {
        add_run(*run, next.first_face);
        run = &next;
    }
    add_run(*run, file.faces.size());
    return parts;
}

/// The pieces of "rock" are "rock#1", "rock#2" and so on, each with the name "rock".
std::vector<ObjPart> split_parts(const ObjFile& file, std::vector<ObjPart> parts, FaceParts& faces) {
    std::unordered_set<std::string> taken;
    for (const ObjPart& part : parts) taken.insert(part.identity.id);
    std::vector<ObjPart> all;
    for (ObjPart& part : parts) {
        std::vector<FaceNumbers> pieces = faces.pieces_of(part.faces);
        if (pieces.size() == 1) {
            all.push_back(std::move(part));
            continue;
        }
        const auto labels = std::make_shared<const Labels>(Labels{part.identity.id});
        std::size_t number = 0;
        for (FaceNumbers& piece : pieces) {
            std::string id = part.identity.id;
            while (taken.contains(id)) id = fmt::format("{}#{}", part.identity.id, ++number);
            const Source source = source_of_face(file, piece.front());
            all.push_back({{std::move(id), labels, source}, std::move(piece), part.is_static});
        }
    }
    return all;
}

void mark_static(std::vector<ObjPart>& parts, const ObjOptions& options) {
    for (ObjPart& part : parts) part.is_static |= is_marked_static(part.identity, options);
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
        parts = split_parts(file, std::move(parts), faces);
        mark_static(parts, options);
    }

    Scene scene;
    scene.path = input.name();
    for (ObjPart& part : parts) {
        Item& item = scene.items.emplace_back();
        static_cast<Object&>(item) = std::move(part.identity);
        item.mesh = std::make_shared<const Mesh>(faces.mesh_of(part.faces));
        item.is_static = part.is_static;
    }
    scene.ground = lowest_vertex(scene);
    finish_bare_scene(scene, options, "an OBJ file");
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
    return whole_mesh(parse_obj(input).faces);
}

}  // namespace plumb
