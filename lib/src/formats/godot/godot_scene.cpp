#include "formats/godot/godot_scene.hpp"

#include <fmt/format.h>

#include <set>

#include "base/hash.hpp"
#include "formats/bare_scene.hpp"
#include "formats/doubtful_encoding.hpp"
#include "formats/gltf/model.hpp"
#include "formats/godot/objects.hpp"
#include "formats/godot/trees.hpp"
#include "formats/load.hpp"
#include "formats/mesh_items.hpp"
#include "formats/readers.hpp"

namespace plumb {
namespace {

/// Whether each node's path is its own, and like no id that is made by adding to another. So it is in what
/// the editor saves, and the paths then need no table.
bool has_plain_paths(const GodotDocument& document, std::vector<std::uint64_t>& hashes) {
    bool is_plain = true;
    for (const GodotSection& section : document.sections()) {
        if (section.tag != "node") continue;
        const std::string path = node_path_of(section);
        is_plain &= path.find_first_of("[~#") == std::string::npos;
        hashes.push_back(stable_hash(path));
    }
    std::sort(hashes.begin(), hashes.end());
    return is_plain && std::adjacent_find(hashes.begin(), hashes.end()) == hashes.end();
}

class GodotSceneBuilder {
public:
    GodotSceneBuilder(Scene& scene, const GodotDocument& document, const ObjOptions& options,
                      DecodedSize& size)
        : scene_(scene),
          options_(options),
          size_(size),
          items_(scene, options),
          has_plain_paths_(has_plain_paths(document, path_hashes_)) {}

    void add(const GodotObject& drawn) {
        if (drawn.parts.empty() && drawn.gaps.empty() && !drawn.grid_frame) return;
        const GodotSection& heading = *drawn.node->item;
        try {
            const std::string path = node_path_of(heading);
            const Object object{has_plain_paths_ ? path : items_.ids().take(path), labels_of(*drawn.node),
                                heading.source()};
            const bool is_whole = drawn.failure.empty();
            const bool has_item = is_whole && !drawn.parts.empty();
            if (has_item) add_item(object, drawn);
            if (is_whole && drawn.grid_frame) add_cells(object, *drawn.node->cells, *drawn.grid_frame);
            if (!is_whole) {
                scene_.flaws.push_back(
                    {Severity::error, object.id, 0,
                     fmt::format("{} {}", object.id == "." ? drawn.node->name : object.id, drawn.failure),
                     object.source});
            }
            for (const GodotObject::Gap& gap : drawn.gaps)
                add_gap(object, gap, !has_item && &gap == drawn.gaps.data());
        } catch (const Error& error) {
            if (error.line() != 0) throw;
            heading.fail(error.cause());
        }
    }

private:
    static std::shared_ptr<const Labels> labels_of(const GodotNode& node) {
        Labels labels{.name = node.name, .tags = {node.type}};
        std::set<std::string> seen;
        for (const GodotProperties* at = node.properties; at != nullptr; at = at->earlier) {
            for (const GodotValue& group : at->section->attribute("groups").items()) {
                if (group.text() != node.type && seen.insert(group.text()).second)
                    labels.tags.push_back(group.text());
            }
        }
        return std::make_shared<const Labels>(std::move(labels));
    }

    void add_item(const Object& object, const GodotObject& drawn) {
        const Frame frame = nested_in(items_.root_frame(), drawn.frame);
        const bool is_one = drawn.parts.size() == 1;
        const std::shared_ptr<const Mesh>& mesh = is_one ? *drawn.parts[0].mesh : joined(drawn.parts);
        if (mesh->geometry.triangles.empty())
            return items_.add_unchecked(object, MeshItems::scaled_to_nothing);
        items_.add(object, mesh, is_one ? nested_in(frame, drawn.parts[0].frame) : frame,
                   {is_marked_static(object, options_), drawn.moving_lead > 0 || drawn.is_animated});
    }

    /// The instances of one scene share a mesh, unless they override something that changes it.
    const std::shared_ptr<const Mesh>& joined(const std::vector<GodotObject::Part>& parts) {
        std::string key;
        for (const GodotObject::Part& part : parts) {
            const auto address = reinterpret_cast<std::uintptr_t>(part.mesh->get());
            key.append(reinterpret_cast<const char*>(&address), sizeof address);
            key.append(reinterpret_cast<const char*>(&part.frame), sizeof part.frame);
        }
        std::shared_ptr<const Mesh>& known = joined_[std::move(key)];
        if (known) return known;
        JoinedSize total(size_);
        for (const GodotObject::Part& part : parts) total.add((*part.mesh)->geometry);
        Mesh mesh;
        for (const GodotObject::Part& part : parts)
            add_placed_copy((*part.mesh)->geometry, part.frame, mesh.geometry);
        return known = std::make_shared<const Mesh>(std::move(mesh));
    }

    void add_cells(const Object& grid, const std::vector<GodotCell>& cells, const Frame& grid_frame) {
        if (!size_.admits(cells.size(), grid.id.size()))
            throw Error("with its cells' ids, it " + DecodedSize::refusal());
        const Frame frame = nested_in(items_.root_frame(), grid_frame);
        const std::string& stem = grid.id == "." ? grid.labels->name : grid.id;
        std::unordered_map<const GodotTile*, std::shared_ptr<const Labels>> labels;
        for (const auto& [place, tile, own_frame] : cells) {
            std::shared_ptr<const Labels>& own = labels[tile];
            if (!own)
                own = std::make_shared<const Labels>(Labels{.name = tile->name, .tags = grid.labels->tags});
            const std::string id =
                items_.ids().take(fmt::format("{}[{},{},{}]", stem, place[0], place[1], place[2]));
            items_.add({id, own, grid.source}, tile->shape->mesh, nested_in(frame, own_frame),
                       {.is_static = true});
        }
    }

    void add_gap(Object object, const GodotObject::Gap& gap, bool is_the_object) {
        if (!is_the_object) {
            const std::string path = fmt::format("{}/{}", object.id, gap.first_name);
            const bool is_a_nodes =
                std::binary_search(path_hashes_.begin(), path_hashes_.end(), stable_hash(path));
            object.id = items_.ids().take(is_a_nodes ? path + '~' : path);
        }
        items_.add_unchecked(object, gap.kind);
        const Bounds anywhere = grown(Bounds{Vec3(0), Vec3(0)}, limits::coordinate);
        const Bounds extent = common_part(bounds_in(items_.root_frame(), gap.extent), anywhere);
        if (glm::all(glm::lessThanEqual(extent.min, extent.max)) && !is_empty(gap.extent))
            scene_.unchecked.back().extent = extent;
    }

    Scene& scene_;
    const ObjOptions& options_;
    DecodedSize& size_;
    MeshItems items_;
    std::vector<std::uint64_t> path_hashes_;  ///< Sorted.
    bool has_plain_paths_;
    std::unordered_map<std::string, std::shared_ptr<const Mesh>> joined_;
};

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
    TextInput input(bytes);
    const GodotDocument document(input);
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

    GodotTrees trees(bytes.name(), *options.meshes);
    const GodotTree tree = trees.read(document);
    Scene scene{bytes.name()};
    scene.items.reserve(document.sections().size());
    GodotSceneBuilder builder(scene, document, options.obj, trees.size());
    for_godot_objects(*tree.root, [&](const GodotObject& object) { builder.add(object); });
    if (scene.items.empty() && scene.unchecked.empty())
        throw NotAScene(scene.path, 0, 0, "the scene has no objects: none of its nodes shows 3D geometry");
    scene.ground.reset();
    scene.profile = Profile::game;
    scene.inputs.assign(trees.project().inputs().begin(), trees.project().inputs().end());
    const std::size_t flaws = scene.flaws.size();
    finish_bare_scene(scene, options.obj, "a Godot scene");
    // Without the warning that there is only one item, as in most of a project's scenes.
    scene.flaws.resize(flaws);
    warn_of_doubtful_encoding(input, scene);
    return scene;
}

}  // namespace plumb
