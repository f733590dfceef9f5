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

/// Where something about a node is written.
struct GodotPlace {
    const std::string* file = nullptr;  ///< Its real path.
    Source source;
    std::uint32_t depth = 0;  ///< How far the node is under the root of that file.
};

struct GodotBone {
    std::string name;
    std::int64_t parent = -1;
    Frame pose;  ///< In its parent's frame.
};

struct GodotNode {
    std::string name;
    std::string type;
    Frame frame;
    GodotOwner owner{};
    GodotChildren* children = nullptr;
    const GodotProperties* properties = nullptr;
    const GodotShape* shape = nullptr;
    const GodotColliders* colliders = nullptr;
    const std::vector<GodotCell>* cells = nullptr;
    const std::vector<GodotBone>* bones = nullptr;  ///< Of a skeleton.
    std::string bone;                               ///< The one that it follows, if its parent is a skeleton.
    GodotPlace declared;
    GodotPlace placed;  ///< By the last file to give its transform.
    std::int64_t unique_id = 0;
    std::uint32_t collision_layer = 1;
    std::uint32_t collision_mask = 1;
    bool is_3d = true;
    bool is_visible = true;
    bool is_top_level = false;
    bool is_animated = false;
    bool is_instance = false;
    /// It may have children that plumb does not know, as has the root of a file that was not read.
    bool is_unread = false;
    bool is_stand_in = false;   ///< For one of those, whose transform is not known.
    bool is_imported = false;   ///< From a model.
    bool is_elsewhere = false;  ///< A viewport with a world of its own.
    bool is_shadow_only = false;
    bool is_skinned = false;  ///< By its model.

    [[nodiscard]] bool is_csg() const { return type.starts_with("CSG"); }
    [[nodiscard]] const GodotProperties& all() const;
    [[nodiscard]] GodotValue operator[](std::string_view key) const { return all()[key]; }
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
    std::vector<GodotBone>& keep_bones(std::vector<GodotBone> bones) {
        return skeletons_.emplace_back(std::move(bones));
    }

private:
    GodotChildren& children_to_edit(GodotNode& parent);

    std::uint32_t owners_ = 0;
    std::deque<GodotNode> nodes_;
    std::deque<GodotChildren> lists_;
    std::deque<GodotProperties> properties_;
    std::deque<std::vector<GodotBone>> skeletons_;
};

/// Sets on `node` what `section`, which is at `place`, says of it.
void apply_section(const GodotSection& section, const GodotPlace& place, GodotNode& node, GodotNodes& nodes,
                   GodotResources& resources);

/// Sets what the `bones/N/...` properties of a section say.
void set_bones(const GodotSection& section, std::vector<GodotBone>& bones);
/// In its skeleton's frame; nothing if there is no such bone.
std::optional<Frame> pose_of_bone(std::span<const GodotBone> bones, std::string_view name);

/// Godot's turn by Euler angles, in its usual order unless `written_order` gives another.
Mat3 godot_euler_rotation(const Vec3& angles, const GodotValue& written_order = {});
/// These change one part of a transform, and leave the others be.
void set_scale(const Vec3& scale, Mat3& axes);
void set_rotation(const Mat3& rotation, Mat3& axes);
Mat3 godot_quaternion(const GodotValue& value);

struct GltfModel;
/// The nodes that Godot's importer makes of a model. `settings` are its import's, and `path` is its own,
/// which must last.
GodotTree imported_tree(const GltfModel& model, const std::string& path, const GodotSection& settings,
                        GodotNodes& nodes, GodotResources& resources);

}  // namespace plumb
