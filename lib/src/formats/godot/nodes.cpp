#include "formats/godot/nodes.hpp"

#include <glm/matrix.hpp>
#include <glm/trigonometric.hpp>

#include "scene/pose.hpp"

namespace plumb {
namespace {

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::find(words.begin(), words.end(), word) != words.end();
}

/// Only a Node3D passes its transform and its visibility on.
bool is_a_3d_type(std::string_view type) {
    if (type.ends_with("3D")) return type != "NavigationAgent3D";
    return type.starts_with("OpenXR") || type.ends_with("Terrain") ||
           is_one_of(type, {"GridMap", "Decal", "ReflectionProbe", "VoxelGI", "LightmapGI", "LightmapProbe",
                            "FogVolume", "RootMotionView"});
}

/// Godot 4.0 drops from a name the characters that later ones turn into underscores.
/// Returns the size of `nodes` if none is called `name` but for those.
std::size_t place_among_imported(const std::vector<GodotNode*>& nodes, std::string name) {
    std::erase(name, '_');
    for (std::size_t place = 0; place < nodes.size() && nodes[place]->is_imported; ++place) {
        std::string own = nodes[place]->name;
        std::erase(own, '_');
        if (own == name) return place;
    }
    return nodes.size();
}

Vec3 scale_in(const Mat3& axes) {
    return Vec3(glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2])) *
           (glm::determinant(axes) < 0 ? -1.0 : 1.0);
}

/// The editor writes only `transform`, but Godot also takes its parts. Returns whether the property is one of
/// these.
bool set_transform(const GodotProperty& property, GodotNode& node) {
    const auto& [key, value] = property;
    Mat3& axes = node.frame.axes;
    if (key != "transform" && (value.type().empty() || value.type() == "Vector2")) return false;
    if (key == "transform") {
        node.frame = value.frame();
    } else if (key == "position") {
        node.frame.origin = value.vector(Vec3(0));
    } else if (key == "basis") {
        axes = value.frame().axes;
    } else if (key == "scale") {
        set_scale(value.vector(Vec3(1)), axes);
    } else if (key == "quaternion") {
        set_rotation(godot_quaternion(value), axes);
    } else if (key == "rotation" || key == "rotation_degrees") {
        const Vec3 angles = value.vector(Vec3(0));
        set_rotation(
            godot_euler_rotation(key == "rotation" ? angles : glm::radians(angles), node["rotation_order"]),
            axes);
    } else {
        return false;
    }
    return true;
}

/// Whether a property bears on what the node draws or gives physics. Scripts may have variables of the same
/// names.
bool changes_its_shape(std::string_view key, const GodotNode& node) {
    if (node.type == "GridMap") return key.starts_with("cell_") || key == "mesh_library" || key == "data";
    if (node.type == "CollisionShape3D") return key == "shape";
    if (node.type == "CollisionPolygon3D") return key == "polygon" || key == "depth";
    return node.type == "Sprite3D" || is_one_of(key, {"mesh", "multimesh"});
}

void find_shapes(GodotNode& node, GodotResources& resources) {
    if (node.type == "GridMap") {
        node.cells = resources.cells_of(node.all(), node.shape);
    } else if (node.type == "MultiMeshInstance3D") {
        node.cells = resources.instances_of(node.all(), node.shape);
    } else if (node.type == "CollisionShape3D" || node.type == "CollisionPolygon3D") {
        node.colliders = resources.colliders_of_node(node.type, node.all());
    } else if (const GodotShape* const shape = resources.shape_of_node(node.type, node.all())) {
        node.shape = shape;
    }
}

}  // namespace

Mat3 godot_euler_rotation(const Vec3& angles, const GodotValue& written_order) {
    constexpr std::array<std::string_view, 6> orders{"xyz", "xzy", "yxz", "yzx", "zxy", "zyx"};
    const std::int64_t order = written_order.whole(2);
    if (order < 0 || order >= std::ssize(orders)) written_order.expected("a rotation order from 0 to 5");
    Mat3 rotation(1);
    for (const char axis : orders[order]) {
        Vec3 one{0};
        one[axis - 'x'] = angles[axis - 'x'];
        rotation *= euler_rotation(one);
    }
    return rotation;
}

void set_scale(const Vec3& scale, Mat3& axes) {
    const Vec3 before = scale_in(axes);
    for (int axis = 0; axis < 3; ++axis)
        axes[axis] = (before[axis] == 0 ? Mat3(1)[axis] : axes[axis] / before[axis]) * scale[axis];
}

void set_rotation(const Mat3& rotation, Mat3& axes) {
    axes = rotation * scaled_axes(scale_in(axes), UpAxis::y);
}

Mat3 godot_quaternion(const GodotValue& value) {
    const std::vector<double> n = value.numbers(4);
    if (n == std::vector<double>(4)) value.expected("a quaternion that is not 0");
    return quaternion_rotation({n[0], n[1], n[2]}, n[3]);
}

const GodotProperties& GodotNode::all() const {
    static const GodotSection blank;
    static const GodotProperties none{&blank};
    return properties != nullptr ? *properties : none;
}

GodotNode& GodotNodes::make(GodotOwner owner, std::string name, std::string type) {
    GodotNode& node = nodes_.emplace_back(GodotNode{std::move(name), std::move(type), {}, owner});
    node.is_3d = is_a_3d_type(node.type);
    return node;
}

GodotNode& GodotNodes::copy(GodotOwner owner, const GodotNode& node) {
    GodotNode& own = nodes_.emplace_back(node);
    own.owner = owner;
    return own;
}

GodotChildren& GodotNodes::children_to_edit(GodotNode& parent) {
    if (parent.children == nullptr || parent.children->owner != parent.owner) {
        parent.children = &lists_.emplace_back(GodotChildren{
            parent.owner, parent.children != nullptr ? parent.children->nodes : std::vector<GodotNode*>()});
    }
    return *parent.children;
}

void GodotNodes::adopt(GodotNode& parent, GodotNode& child) {
    children_to_edit(parent).nodes.push_back(&child);
}

GodotNode* GodotNodes::child_to_edit(GodotNode& parent, std::string_view name) {
    if (parent.children == nullptr) return nullptr;
    GodotChildren& list = *parent.children;
    // A scene lists each node's children right after it.
    std::size_t place = list.nodes.size() - 1;
    if (list.nodes[place]->name != name) {
        for (; list.indexed < list.nodes.size(); ++list.indexed)
            list.by_name[list.nodes[list.indexed]->name] = list.indexed;
        const auto found = list.by_name.find(name);
        place =
            found != list.by_name.end() ? found->second : place_among_imported(list.nodes, std::string(name));
        if (place == list.nodes.size()) return nullptr;
    }
    GodotNode*& child = children_to_edit(parent).nodes[place];
    if (child->owner != parent.owner) child = &copy(parent.owner, *child);
    return child;
}

void apply_section(const GodotSection& section, const GodotPlace& place, GodotNode& node, GodotNodes& nodes,
                   GodotResources& resources) {
    node.properties = nodes.keep({&section, node.properties});
    bool changes_shape = static_cast<bool>(section.attribute("type"));
    for (const GodotProperty& property : section.properties) {
        const auto& [key, value] = property;
        const std::string_view type = value.type();
        // An extension's class, or the root of a scene that was not read, shows what it is by its place.
        if (key == "transform" || key == "position")
            node.is_3d = type == "Transform3D" || (node.is_3d && type != "Transform2D" && type != "Vector2");
        if (key == "own_world_3d" && node.type == "SubViewport") node.is_elsewhere = value.flag(false);
        if (key == "world_3d" && node.type == "SubViewport" && !type.empty()) node.is_elsewhere = true;
        if (!node.is_3d) continue;
        if (set_transform(property, node)) {
            node.placed = place;
        } else if (key == "visible") {
            node.is_visible = value.flag(true);
        } else if (key == "top_level") {
            node.is_top_level = value.flag(false);
        } else if (key == "cast_shadow" && (node.is_csg() || node.type.ends_with("MeshInstance3D"))) {
            constexpr std::int64_t shadows_only = 3;
            node.is_shadow_only = value.whole() == shadows_only;
        } else if (key == "collision_layer" || key == "collision_mask") {
            (key == "collision_layer" ? node.collision_layer : node.collision_mask) =
                static_cast<std::uint32_t>(value.whole());
        } else {
            changes_shape |= changes_its_shape(key, node);
            // What is wrong with a collider is most likely what was last said of it.
            if (node.type == "CollisionShape3D" && (key == "shape" || key == "disabled")) node.placed = place;
        }
    }
    if (node.type == "Skeleton3D") {
        std::vector<GodotBone>& bones =
            nodes.keep_bones(node.bones != nullptr ? *node.bones : std::vector<GodotBone>());
        set_bones(section, bones);
        node.bones = &bones;
    }
    if (node.type == "BoneAttachment3D") {
        if (section["bone_name"]) node.bone = section["bone_name"].text();
        if (node["override_pose"].flag(false) || node["use_external_skeleton"].flag(false)) node.bone.clear();
    }
    if (changes_shape && node.is_3d) find_shapes(node, resources);
}

}  // namespace plumb
