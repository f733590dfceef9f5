#include <fstream>
#include <iomanip>
#include <sstream>

#include "base/hash.hpp"
#include "formats/godot/resources.hpp"

namespace plumb {
namespace {

/// Of what a resource says, whatever ids its file gives to those that it uses.
std::uint64_t hash_of_contents(const GodotSection& section, unsigned depth = 0) {
    std::uint64_t hash = stable_hash(section.attribute("path").text());
    for (const auto& [key, value] : section.properties) {
        if (key.starts_with("resource_") || (value.is_a_resource() && depth > 1)) continue;
        hash +=
            mix_bits(stable_hash(key) + (value.is_a_resource()
                                             ? hash_of_contents(section.document->target_of(value), depth + 1)
                                             : stable_hash(value.written())));
    }
    return hash;
}

Material standard_material(const GodotSection& own) {
    // Each of these settles which of two faces in one plane is drawn.
    const bool gives_way = own["transparency"].whole() != 0 || own["blend_mode"].whole() != 0 ||
                           own["no_depth_test"].flag(false) || own["grow"].flag(false) ||
                           own["billboard_mode"].whole() != 0 || own["depth_draw_mode"].whole() == 2;
    // A texture that is laid out in the world looks the same on every face that is in one place.
    const bool is_laid_in_the_world =
        own["uv1_triplanar"].flag(false) && own["uv1_world_triplanar"].flag(false);
    return {hash_of_contents(own), !gives_way, own["albedo_texture"] && !is_laid_in_the_world};
}

/// As far as its text shows.
Material shader_material(std::uint64_t identity, std::string_view code) {
    const auto has = [&](std::string_view word) { return code.find(word) != std::string_view::npos; };
    constexpr std::array<std::string_view, 8> signs_of_giving_way{"ALPHA",
                                                                  "discard",
                                                                  "blend_add",
                                                                  "blend_sub",
                                                                  "blend_mul",
                                                                  "depth_test_disabled",
                                                                  "depth_draw_never",
                                                                  "screen_texture"};
    return {
        identity, !code.empty() && std::none_of(signs_of_giving_way.begin(), signs_of_giving_way.end(), has),
        has("sampler2D") && !has("MODEL_MATRIX") && !has("INV_VIEW_MATRIX") && !has("world_vertex_coords")};
}

std::string text_of_shader(const std::string& path, GodotProject& project) {
    project.note_input(path);
    std::ostringstream text;
    text << std::ifstream(path).rdbuf();
    return text.str();
}

/// A shader's text without its line comments, and with what it includes.
std::string code_in(const std::string& text, const std::string& path, GodotProject& project,
                    unsigned depth = 0) {
    constexpr unsigned deepest = 3;
    std::string code;
    std::istringstream lines(text);
    for (std::string line; std::getline(lines, line);) {
        std::string directive;
        std::string written;
        std::istringstream(line) >> directive >> std::quoted(written);
        if (directive == "#include" && depth < deepest) {
            const std::string included = project.resolved(written, path);
            code += code_in(text_of_shader(included, project), included, project, depth + 1);
        } else {
            code += line.substr(0, line.find("//")) + '\n';
        }
    }
    return code;
}

}  // namespace

std::string GodotResources::shader_code(const GodotSection& material) {
    if (!material["shader"].is_a_resource()) return {};
    const GodotSection& heading = material.document->target_of(material["shader"]);
    if (heading.tag == "sub_resource" || !heading.attribute("path").text().ends_with(".gdshader")) {
        const Found found = find(heading);
        return found.section != nullptr
                   ? code_in((*found.section)["code"].text(), found.section->document->file().path, project_)
                   : std::string();
    }
    const std::string path = project_.locate(heading);
    return code_in(text_of_shader(path, project_), path, project_);
}

Material GodotResources::material(const GodotSection* holder, const GodotValue& reference) {
    if (!reference.is_a_resource()) return {};
    const GodotSection& heading = holder->document->target_of(reference);
    const auto [known, is_new] = materials_.try_emplace(&heading);
    if (!is_new) return known->second;
    // A material that cannot be read harms no geometry, and may be seen through.
    known->second = {hash_of_contents(heading), false};
    try {
        const Found found = find(heading);
        if (found.type == "StandardMaterial3D" || found.type == "ORMMaterial3D")
            known->second = standard_material(*found.section);
        if (found.type == "ShaderMaterial")
            known->second = shader_material(known->second.identity, shader_code(*found.section));
    } catch (const Error&) {
        return known->second;
    }
    return known->second;
}

std::optional<Material> GodotResources::material(const GodotProperties& properties, std::string_view key) {
    return properties[key] ? std::optional(material(properties.holder_of(key), properties[key]))
                           : std::nullopt;
}

}  // namespace plumb
