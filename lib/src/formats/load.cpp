#include "formats/load.hpp"

#include <algorithm>
#include <filesystem>

#include "base/words.hpp"
#include "formats/json_scene.hpp"
#include "formats/obj/obj_scene.hpp"
#include "formats/obj/statements.hpp"
#include "formats/text/tokens.hpp"
#include "scene/contents.hpp"

namespace plumb {
namespace {

/// The name decides only for text that starts like neither format, so that its error makes sense.
bool holds_json(TextInput& input) {
    std::string_view head = input.peek();
    if (head.empty()) throw Error(input.name(), 1, 1, "the file is empty");
    if (head[0] == '{' || head[0] == '[') return true;
    const std::string extension = std::filesystem::path(input.name()).extension();
    if (head[0] == '/') return !same_word(extension, ".obj");
    if (head[0] == '#' || obj_keyword(take_word(head)) != ObjKeyword::unknown) return false;
    return same_word(extension, ".json");
}

void require_objects(const Scene& scene) {
    if (has_objects_or_errors(scene)) return;
    const std::string cause = "the scene has no objects";
    if (scene.flaws.empty()) throw Error(scene.path, 1, 1, cause);
    const Flaw& hint = scene.flaws.front();
    throw Error(scene.path, hint.source.line, hint.source.column, cause + ": " + hint.message);
}

Flaw doubtful_encoding(std::uint64_t line) {
    const auto at = static_cast<std::uint32_t>(line);
    return {.severity = Severity::warning,
            .message =
                "The file is not UTF-8 and was read as Windows-1252, which may garble its names: save it as "
                "UTF-8",
            .source = {at, 1, at, 2}};
}

Scene read_scene(TextInput input, const LoadOptions& options) {
    const bool is_json = holds_json(input);
    MeshCache own_meshes;
    Scene scene = is_json ? read_json_scene(input, options.meshes ? *options.meshes : own_meshes)
                          : read_obj_scene(input, options.obj);
    require_objects(scene);
    // Exporters often write an OBJ file's comments in the system's own encoding, which harms nothing.
    const auto has_ascii_id = [](const Item& item) {
        return std::all_of(item.id.begin(), item.id.end(), is_ascii);
    };
    if (input.doubtful_line() != 0 &&
        (is_json || !std::all_of(scene.items.begin(), scene.items.end(), has_ascii_id))) {
        scene.flaws.push_back(doubtful_encoding(input.doubtful_line()));
    }
    return scene;
}

}  // namespace

Scene load_scene(const std::string& path, const LoadOptions& options) {
    return read_scene(TextInput::open(path), options);
}

Scene load_scene_from_memory(std::string_view bytes, const std::string& path, const LoadOptions& options) {
    return read_scene(TextInput::from_memory(bytes, path), options);
}

}  // namespace plumb
