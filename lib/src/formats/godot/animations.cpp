#include <set>

#include "formats/godot/trees.hpp"

namespace plumb {
namespace {

/// Null for one in a file of its own, which is never opened.
const GodotSection* built_in(const GodotSection& user, const GodotValue& reference) {
    return reference.type() == "SubResource" ? &user.document->target_of(reference) : nullptr;
}

void add_moved_targets(const GodotSection& animation, std::set<std::string>& targets) {
    std::string type;
    for (const auto& [key, value] : animation.properties) {
        if (key.ends_with("/type")) type = value.text();
        if (!key.ends_with("/path")) continue;
        const std::string target = value.text();
        const std::size_t colon = target.find(':');
        // In a track of a transform, what follows a colon is a bone.
        bool moves = type.ends_with("_3d") && colon == std::string::npos;
        for (const std::string_view property :
             {":position", ":rotation", ":scale", ":transform", ":quaternion"})
            moves |= colon != std::string::npos && target.substr(colon).starts_with(property);
        if (moves) targets.insert(target.substr(0, colon));
    }
}

}  // namespace

std::vector<std::string> animated_paths(const GodotSection& player) {
    const std::filesystem::path base = std::filesystem::path(node_path_of(player)) /
                                       (player["root_node"] ? player["root_node"].text() : "..");
    // A dictionary, or since Godot 4.6 a property for each.
    std::vector<GodotValue> libraries = player["libraries"].items();
    for (const auto& [key, value] : player.properties) {
        if (key.starts_with("libraries/")) libraries.push_back(value);
    }
    std::set<const GodotSection*> seen{nullptr};
    std::set<std::string> targets;
    for (const GodotValue& reference : libraries) {
        const GodotSection* const library = built_in(player, reference);
        if (!seen.insert(library).second) continue;
        const std::vector<GodotValue> pairs = (*library)["_data"].items();
        for (std::size_t at = 0; at + 1 < pairs.size(); at += 2) {
            // That one only keeps the values that the editor goes back to.
            if (pairs[at].text() == "RESET") continue;
            if (const GodotSection* const animation = built_in(player, pairs[at + 1]);
                seen.insert(animation).second)
                add_moved_targets(*animation, targets);
        }
    }
    std::vector<std::string> paths;
    paths.reserve(targets.size());
    for (const std::string& target : targets) paths.push_back((base / target).lexically_normal());
    return paths;
}

}  // namespace plumb
