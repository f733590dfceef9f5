#pragma once

#include <deque>
#include <unordered_map>

#include "formats/godot/resources.hpp"

namespace plumb {

struct GodotNode;

/// A scene is built once, and its instances share its nodes. Each node and list of children belongs to the
/// scene that made it, and any other copies it before changing it.
enum class GodotOwner : std::uint32_t {};

struct GodotChildren {
    GodotOwner owner{};
    std::vector<GodotNode*> nodes;
    std::unordered_map<std::string_view, std::size_t> by_name;  ///< Of the first `indexed` nodes.
    std::size_t indexed = 0;
};

struct GodotNode {
    std::string name;
    std::string type;
    Frame frame;
    GodotOwner owner{};
    GodotChildren* children = nullptr;
    const GodotProperties* properties = nullptr;
    const GodotShape* shape = nullptr;
    const std::vector<GodotCell>* cells = nullptr;
    const GodotSection* item = nullptr;  ///< Its heading in the file being checked, if it is an object there.
    bool is_3d = true;
    bool is_visible = true;
    bool is_top_level = false;
    bool moves = false;  ///< By its type.
    bool is_animated = false;
    bool is_opaque = false;  ///< A model or an unread file, so it may have children that plumb does not know.
    bool is_stand_in = false;   ///< For one of those, whose transform is not known.
    bool is_imported = false;   ///< From a model.
    bool is_elsewhere = false;  ///< A viewport with a world of its own.
    bool is_shadow_only = false;
    bool is_skinned = false;
    bool cuts = false;

    [[nodiscard]] bool is_csg() const { return type.starts_with("CSG"); }
};

/// A scene's root, and how many nodes and cells it has once its instances are counted.
struct GodotTree {
    GodotNode* root = nullptr;
    std::uint64_t size = 1;
};

class GodotNodes {
public:
    GodotOwner new_owner() { return GodotOwner{++owners_}; }
    GodotNode& make(GodotOwner owner, std::string name, std::string type);
    GodotNode& copy(GodotOwner owner, const GodotNode& node);
    void adopt(GodotNode& parent, GodotNode& child);
    /// The child of that name, made its parent's owner's to change; or null.
    GodotNode* child_to_edit(GodotNode& parent, std::string_view name);
    const GodotProperties* keep(const GodotProperties& properties) {
        return &properties_.emplace_back(properties);
    }

private:
    GodotChildren& children_to_edit(GodotNode& parent);

    std::uint32_t owners_ = 0;
    std::deque<GodotNode> nodes_;
    std::deque<GodotChildren> lists_;
    std::deque<GodotProperties> properties_;
};

/// Sets on `node` what `section` says of it.
void apply_section(const GodotSection& section, GodotNode& node, GodotNodes& nodes,
                   GodotResources& resources);

struct GltfModel;
/// The nodes that Godot's importer makes of a model. `settings` are its import's, and `stem` is its file's
/// name.
GodotTree imported_tree(const GltfModel& model, const std::string& stem, const GodotSection& settings,
                        GodotNodes& nodes, GodotResources& resources);

}  // namespace plumb
