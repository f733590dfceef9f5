#include "formats/gltf/extensions.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "base/output.hpp"

namespace plumb {
namespace {

/// An extension's name is its maker, its subject and then what it adds. These subjects move no triangle.
bool has_harmless_subject(std::string_view name) {
    static constexpr std::array<std::string_view, 18> subjects{"material",
                                                               "texture",
                                                               "image",
                                                               "light",
                                                               "technique",
                                                               "shader",
                                                               "blend",
                                                               "audio",
                                                               "animation",
                                                               "physics",
                                                               "collision",
                                                               "collider",
                                                               "implicit_shapes",
                                                               "xmp",
                                                               "interactivity",
                                                               "node_visibility",
                                                               "node_hoverability",
                                                               "node_selectability"};
    const std::string_view rest = name.substr(name.find('_') + 1);
    return std::any_of(subjects.begin(), subjects.end(),
                       [&](std::string_view subject) { return rest.starts_with(subject); });
}

void collect_extensions(JsonValue value, std::set<std::string_view>& names) {
    for (const JsonValue member : value) {
        if (value.key() == "extensions") names.insert(member.key());
        if (member.key() != "extras") collect_extensions(member, names);
    }
}

/// The extensions that the file uses, and only on what it looks like.
std::set<std::string_view> extensions_of_looks(JsonValue root) {
    std::set<std::string_view> looks;
    std::set<std::string_view> shapes;
    for (const char* list : {"materials", "textures", "images", "samplers", "cameras", "animations"})
        collect_extensions(root[list], looks);
    for (const char* list : {"scenes", "nodes", "meshes", "accessors", "bufferViews", "buffers"})
        collect_extensions(root[list], shapes);
    for (const std::string_view name : shapes) looks.erase(name);
    return looks;
}

}  // namespace

bool requires_extension(const GltfFile& file, std::string_view name) {
    const std::vector<JsonValue> names = file.list("extensionsRequired");
    return std::any_of(names.begin(), names.end(), [&](JsonValue entry) { return entry.text() == name; });
}

void refuse_unknown_extensions(const GltfFile& file) {
    static constexpr std::array read{khr_draco,   khr_quantization, ext_meshopt,
                                     khr_meshopt, ext_instancing,   msft_lod};
    std::optional<std::set<std::string_view>> looks;
    const std::vector<JsonValue> names = file.list("extensionsRequired");
    for (std::size_t index = 0; index < names.size(); ++index) {
        const std::string_view name = names[index].text();
        if (!names[index].is_string() || has_harmless_subject(name)) continue;
        if (std::find(read.begin(), read.end(), name) != read.end()) continue;
        if (!looks) looks = extensions_of_looks(file.root());
        if (looks->contains(name)) continue;
        file.fail(fmt::format("/extensionsRequired/{}", index),
                  fmt::format("plumb does not read the extension {}, which may change the geometry: export "
                              "without it",
                              in_quotes(name)));
    }
}

}  // namespace plumb
