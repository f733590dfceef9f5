#include "formats/godot/godot_scene.hpp"

#include <fmt/format.h>

#include "formats/bare_scene.hpp"
#include "formats/doubtful_encoding.hpp"
#include "formats/godot/binary/resource_file.hpp"
#include "formats/godot/items.hpp"
#include "formats/godot/trees.hpp"
#include "formats/load.hpp"
#include "formats/readers.hpp"

namespace plumb {
namespace {

Scene scene_in(const GodotDocument& document, const LoadOptions& options) {
    const GodotSection& head = document.sections().front();
    if (document.is_from_older_godot()) {
        head.fail(
            fmt::format("this is a Godot {} file, and plumb reads Godot 4: convert the project in Godot 4 "
                        "and save it again",
                        document.format() < 2 ? 2 : 3));
    }
    if (head.tag == "gd_resource")
        head.fail("this is a Godot resource, not a scene: check a .tscn that uses it");
    if (head.tag != "gd_scene") head.fail("a Godot scene starts with [gd_scene]");

    GodotTrees trees(document, *options.meshes);
    const GodotTree tree = trees.read();
    Scene scene{document.file().path};
    scene.containers = {"", "/nodes"};
    reserve_large(scene.nodes, tree.size);
    GodotTable table{scene.nodes, {}, scene.files, scene.path};
    table.entries.reserve(tree.size);
    MeshItems items(scene, options);
    expand_tree(*tree.root, items.root_frame(), trees.resources(), table);
    add_csg_meshes(trees.resources(), table);
    mark_players(table);
    add_godot_items(table, trees.resources(), options.obj, items, scene);
    if (scene.items.empty() && scene.unchecked.empty() && scene.flaws.empty() && scene.colliders.empty())
        throw NotAScene(scene.path, 0, 0, "the scene has no objects: none of its nodes shows 3D geometry");
    scene.ground.reset();
    scene.profile = Profile::game;
    scene.use = trees.project().is_instanced() ? SceneUse::instanced : SceneUse::unknown;
    scene.inputs.assign(trees.project().inputs().begin(), trees.project().inputs().end());
    const std::size_t flaws = scene.flaws.size();
    finish_bare_scene(scene, options.obj, "a Godot scene");
    // Without the warning that there is only one item, as in most of a project's scenes.
    scene.flaws.resize(flaws);
    return scene;
}

}  // namespace

bool holds_godot(ByteInput& bytes) {
    TextInput input(bytes);
    std::string_view head = input.peek();
    while (head.starts_with(';') || head.starts_with('\n'))
        head.remove_prefix(std::min(head.find('\n'), head.size() - 1) + 1);
    return head.starts_with("[gd_") ||
           (has_extension(bytes.name(), ".tscn") && !head.empty() && head[0] != '{');
}

Scene read_godot_scene(ByteInput& bytes, const LoadOptions& options) {
    check_scale(options.obj);
    if (bytes.look_ahead([&] { return holds_binary_resource(bytes); }))
        return scene_in(GodotDocument(bytes), options);
    TextInput input(bytes);
    Scene scene = scene_in(GodotDocument(input), options);
    scene.source_format = SourceFormat::godot;
    warn_of_doubtful_encoding(input, scene);
    return scene;
}

}  // namespace plumb
