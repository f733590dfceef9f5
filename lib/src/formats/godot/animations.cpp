#include "formats/godot/trees.hpp"

namespace plumb {
namespace {

/// Null for one in a file of its own, which is never opened.
const GodotSection* built_in(const GodotSection& user, const GodotValue& reference) {
    return reference.type() == "SubResource" ? &user.document->target_of(reference) : nullptr;
}

std::string text_of_node_path(const GodotValue& path) {
    if (path.type().empty()) return path.text();
    const std::vector<GodotValue> arguments = path.items();
    return arguments.empty() ? "" : arguments[0].text();
}

void add_moved_paths(const GodotSection& animation, const std::filesystem::path& base,
                     std::vector<std::string>& paths) {
    std::string type;
    for (const auto& [key, value] : animation.properties) {
        if (key.ends_with("/type")) type = value.text();
        if (!key.ends_with("/path")) continue;
        const std::string target = text_of_node_path(value);
        const std::size_t colon = target.find(':');
        // In a track of a transform, what follows a colon is a bone.
        bool moves = type.ends_with("_3d") && colon == std::string::npos;
        for (const std::string_view property :
             {":position", ":rotation", ":scale", ":transform", ":quaternion"})
            moves |= colon != std::string::npos && target.substr(colon).starts_with(property);
        if (moves) paths.push_back((base / target.substr(0, colon)).lexically_normal());
    }
}

}  // namespace

std::vector<std::string> animated_paths(const GodotSection& player) {
    const std::filesystem::path base = std::filesystem::path(node_path_of(player)) /
                                       (player["root_node"] ? text_of_node_path(player["root_node"]) : "..");
    // A dictionary, or since Godot 4.6 a property for each.
    std::vector<GodotValue> libraries = player["libraries"].items();
    for (const auto& [key, value] : player.properties) {
        if (key.starts_with("libraries/")) libraries.push_back(value);
    }
    std::vector<std::string> paths;
    for (const GodotValue& reference : libraries) {
        const GodotSection* const library = built_in(player, reference);
        if (library == nullptr) continue;
        for (const GodotValue& entry : (*library)["_data"].items()) {
            if (const GodotSection* const animation = built_in(player, entry))
                add_moved_paths(*animation, base, paths);
        }
    }
    return paths;
}

}  // namespace plumb
