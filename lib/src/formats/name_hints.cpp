#include "formats/name_hints.hpp"

#include <algorithm>
#include <map>

#include "base/parallel.hpp"
#include "base/words.hpp"
#include "formats/bare_scene.hpp"

namespace plumb {
namespace {

/// In lower case, and without the number that Blender gives a copy, as in "wall-colonly.001".
std::string plain_name(std::string_view written) {
    std::string name(written);
    std::transform(name.begin(), name.end(), name.begin(), lower_case);
    const std::size_t dot = name.rfind('.');
    if (dot != std::string::npos && name.find_first_not_of("0123456789", dot + 1) == std::string::npos)
        name.erase(dot);
    return name;
}

bool is_among(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::find(words.begin(), words.end(), word) != words.end();
}

/// "PlayerStart", "player_spawn_2" or just "SpawnPoint", but not "EnemySpawn" or "PlayerSpawner".
bool names_a_spawn(std::string_view plain) {
    if (plain.find("spawn") == std::string::npos && plain.find("start") == std::string::npos) return false;
    std::string name(plain);
    std::erase_if(name, [](char letter) { return letter < 'a' || letter > 'z'; });
    for (const std::string_view ending : {"point", "position", "pos", "location", "marker"}) {
        if (name.ends_with(ending)) name.erase(name.size() - ending.size());
    }
    return is_among(name, {"spawn", "playerspawn", "playerstart", "spawnplayer", "infoplayerstart"});
}

std::string_view name_or_id(const Item& item) {
    return item.labels && !item.labels->name.empty() ? item.labels->name : item.id;
}

/// From the top down, ending with its own.
std::vector<std::string_view> names_down_to(const Item& item, bool ids_are_paths) {
    std::vector<std::string_view> names;
    if (ids_are_paths) {
        names.emplace_back(".");
        for (std::string_view rest = item.id == "." ? std::string_view() : item.id; !rest.empty();) {
            names.push_back(rest.substr(0, rest.find('/')));
            rest.remove_prefix(std::min(rest.size(), names.back().size() + 1));
        }
        return names;
    }
    if (item.labels) names.assign(item.labels->tags.begin(), item.labels->tags.end());
    names.push_back(name_or_id(item));
    return names;
}

NodeId add_named_node(Scene& scene, std::string_view name, NodeId parent) {
    Node node{std::string(name), parent};
    apply_hints(hints_in(name),
                parent == NodeId::none ? nullptr : &scene.nodes[static_cast<std::size_t>(parent)], node);
    scene.nodes.push_back(std::move(node));
    return NodeId{static_cast<std::uint32_t>(scene.nodes.size() - 1)};
}

void add_exported_tree(Scene& scene) {
    const bool ids_are_paths = std::any_of(scene.items.begin(), scene.items.end(), [](const Item& item) {
        return item.labels && item.id.ends_with('/' + item.labels->name);
    });
    std::multimap<std::vector<std::string_view>, Item*> in_order;
    for (Item& item : scene.items) in_order.emplace(names_down_to(item, ids_are_paths), &item);
    std::vector<NodeId> open;
    for (const auto& [names, item] : in_order) {
        std::size_t shared = 0;
        while (shared < open.size() && shared + 1 < names.size() &&
               scene.nodes[static_cast<std::size_t>(open[shared])].name == names[shared])
            ++shared;
        open.resize(shared);
        while (open.size() < names.size())
            open.push_back(
                add_named_node(scene, names[open.size()], open.empty() ? NodeId::none : open.back()));
        item->node = open.back();
    }
}

}  // namespace

bool has_word(std::string_view name, std::string_view word) {
    return plain_name(name).find(word) != std::string::npos;
}

/// Unreal's prefixes, Godot's suffixes, and the words that Unity's users add.
NameHints hints_in(std::string_view written) {
    const std::string name = plain_name(written);
    const std::string_view first = std::string_view(name).substr(0, name.find('_') + 1);
    const std::string_view last = std::string_view(name).substr(name.find_last_of("-_$ ") + 1);
    const bool is_a_suffix = last.size() < name.size();
    const bool is_only_a_hull =
        is_among(first, {"ucx_", "ubx_", "usp_", "ucp_", "mcdcx_"}) || last == "convcolonly";
    const bool is_only_a_mesh =
        is_among(last, {"colonly", "collider", "colliders", "collision", "collisions"});
    NameHints hints{
        .is_proxy = is_only_a_hull || is_only_a_mesh || is_among(last, {"occonly", "navmesh", "noimp"}),
        .is_level_of_detail = last.size() == 4 && last.starts_with("lod") && last[3] >= '1' && last[3] <= '9',
        .is_rigid = is_a_suffix && last == "rigid",
        .is_a_spawn = names_a_spawn(name)};
    if (is_only_a_mesh || (is_a_suffix && last == "col")) hints.collider = ColliderHint::mesh;
    if (is_only_a_hull || hints.is_rigid || (is_a_suffix && last == "convcol"))
        hints.collider = ColliderHint::hull;
    return hints;
}

void apply_hints(const NameHints& hints, const Node* parent, Node& node) {
    node.is_proxy |= hints.is_proxy || (parent != nullptr && parent->is_proxy);
    node.is_level_of_detail |= hints.is_level_of_detail || (parent != nullptr && parent->is_level_of_detail);
    node.moves |= hints.is_rigid || (parent != nullptr && parent->moves);
}

void add_nodes_by_labels(Scene& scene) {
    if (has_a_bare_level(scene)) return add_exported_tree(scene);
    const auto hinted =
        parallel_collect<Item*>(scene.items.size(), 4096, [&](std::size_t index, std::vector<Item*>& found) {
            const NameHints hints = hints_in(name_or_id(scene.items[index]));
            if (hints.is_proxy || hints.is_level_of_detail || hints.is_rigid)
                found.push_back(&scene.items[index]);
        });
    for (Item* const item : hinted) item->node = add_named_node(scene, name_or_id(*item), NodeId::none);
}

}  // namespace plumb
