#include <algorithm>
#include <glm/trigonometric.hpp>
#include <numeric>
#include <unordered_set>

#include "base/words.hpp"
#include "formats/gltf/model.hpp"
#include "formats/godot/nodes.hpp"
#include "formats/text/tokens.hpp"

/// A scene overrides a model's nodes by their paths, so they must have the names and parents that Godot
/// gives.
namespace plumb {
namespace {

/// Takes an import hint such as "-col" out of `name`, if it is there. A copy's number may follow it.
bool take_hint(std::string& name, std::string_view hint) {
    std::size_t end = name.size();
    while (end > 0 && (is_digit(name[end - 1]) || name[end - 1] == ' ' || name[end - 1] == '_')) --end;
    for (std::size_t at = 0; at + hint.size() < end; ++at) {
        const bool is_marked =
            name[at] == '$' || (at + hint.size() + 1 == end && (name[at] == '-' || name[at] == '_'));
        if (!is_marked || !same_word(std::string_view(name).substr(at + 1, hint.size()), hint)) continue;
        name.erase(at, hint.size() + 1);
        return true;
    }
    return false;
}

const char* godot_body_type(NodeKind kind) {
    if (kind == NodeKind::kinematic_body) return "AnimatableBody3D";
    if (kind == NodeKind::rigid_body) return "RigidBody3D";
    if (kind == NodeKind::character) return "CharacterBody3D";
    return kind == NodeKind::trigger ? "Area3D" : "StaticBody3D";
}

/// What `generate/physics` makes of a mesh, with the importer's defaults. The mesh stands for its convex
/// decomposition.
ColliderShape generated_collider(const GodotValue& own, std::shared_ptr<const Mesh> mesh, double scale) {
    enum class Type : std::uint8_t { decomposed, hull, faces, box, sphere, cylinder, capsule, automatic };
    const auto type = static_cast<Type>(std::clamp<std::int64_t>(own["physics/shape_type"].whole(), 0, 7));
    if (type < Type::box || type == Type::automatic)
        return {type == Type::hull ? ColliderShape::Form::hull : ColliderShape::Form::mesh, std::move(mesh)};
    const double radius = own["primitive/radius"].number(1) * scale;
    const double height = own["primitive/height"].number(1) * scale;
    ColliderShape shape =
        type == Type::box ? box_collider(own["primitive/size"].vector(Vec3(2)) * scale)
        : type == Type::cylinder
            ? cylinder_collider(radius, height)
            : capsule_collider(radius, type == Type::sphere ? 0 : std::max(height - 2 * radius, 0.0));
    shape.frame = nested_in({own["primitive/position"].vector(Vec3(0)) * scale,
                             godot_euler_rotation(glm::radians(own["primitive/rotation"].vector(Vec3(0))))},
                            shape.frame);
    return shape;
}

class GodotImporter {
public:
    GodotImporter(const GltfModel& model, const std::string& path, const GodotSection& settings,
                  GodotNodes& nodes, GodotResources& resources)
        : model_(model),
          path_(path),
          settings_(settings),
          nodes_(nodes),
          resources_(resources),
          owner_(nodes.new_owner()) {}

    GodotTree build() {
        const std::string stem = std::filesystem::path(path_).stem();
        const std::string type = settings_["nodes/root_type"].text();
        GodotNode* root = &nodes_.make(owner_, stem, type.empty() ? "Node3D" : type);
        root->is_3d = type != "Node";
        root->declared = root->placed = {&path_};
        // Either may make nodes that plumb does not foresee.
        root->is_unread = !settings_["import_script/path"].text().empty() ||
                          settings_["nodes/import_as_skeleton_bones"].flag(false);
        const double scale = settings_["nodes/root_scale"].number(1);
        const bool is_baked = settings_["nodes/apply_root_scale"].flag(true);
        baked_scale_ = is_baked ? scale : 1;
        root->frame.axes = Mat3(is_baked ? 1 : scale);
        const std::vector<GodotValue> own_settings = settings_["_subresources"]["nodes"].items();
        for (std::size_t at = 0; at + 1 < own_settings.size(); at += 2)
            node_settings_[own_settings[at].text()] = own_settings[at + 1];
        for (const auto& [key, value] : node_settings_) longest_key_ = std::max(longest_key_, key.size());

        const std::vector<std::string> names = unique_names(stem);
        for (std::size_t index = 0; index < names.size(); ++index)
            siblings_.emplace(model_.nodes[index].parent, names[index]);
        Place top{root};
        places_.reserve(names.size());
        for (std::size_t index = 0; index < names.size(); ++index) {
            const GltfNode& node = model_.nodes[index];
            if (model_.has_single_root && node.source.index == 0 && !node.parent) {
                root->frame.axes *= node.local.axes;
                root->frame.origin = node.local.origin * scale;
                if (node.mesh) set_mesh(node, *root);
                if (type.empty() && node.body != NodeKind::plain) root->type = godot_body_type(node.body);
                places_.push_back(top);
            } else {
                places_.push_back(add(node, names[index], node.parent ? places_[*node.parent] : top));
            }
        }
        for (const auto& [skeleton, joints] : joints_) number_bones(*skeleton, joints);
        return {root, size_};
    }

private:
    /// Where the children of one of the model's nodes go.
    struct Place {
        GodotNode* node = nullptr;  ///< Null if it is not imported.
        /// Its own, with a slash after it. It is cut once it is too long to have settings.
        std::string path;
        /// That which holds it, if it is a bone; else its child, if it has one.
        GodotNode* skeleton = nullptr;
    };

    /// 0 up to Godot 4.1, 1 up to 4.4, and then 2. A model keeps that of its first import.
    [[nodiscard]] std::int64_t naming_version() const {
        return settings_.document != nullptr ? settings_["gltf/naming_version"].whole(0) : 2;
    }

    [[nodiscard]] std::vector<std::string> unique_names(const std::string& stem) const {
        const bool is_old = naming_version() == 0;
        std::unordered_set<std::string> taken;
        std::unordered_map<std::string, unsigned> repeats;
        const auto unique = [&](std::string name) {
            for (const char banned : std::string_view(".:@/\"%"))
                std::replace(name.begin(), name.end(), banned, '_');
            std::string numbered = name;
            while (!taken.insert(numbered).second) numbered = name + std::to_string(++repeats[name] + 1);
            return numbered;
        };
        // The root's name is taken first.
        if (is_old) unique(model_.name.empty() || model_.name.starts_with("Scene") ? stem : model_.name);
        std::vector<std::size_t> order(model_.nodes.size());
        std::iota(order.begin(), order.end(), 0);
        std::sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) {
            return model_.nodes[a].source.index < model_.nodes[b].source.index;
        });
        std::vector<std::string> names(order.size());
        for (const std::size_t index : order) {
            const GltfNode& node = model_.nodes[index];
            const std::string fallback = node.mesh ? "Mesh" : "Node";
            names[index] = node.is_joint && !node.mesh ? node.name
                           : !node.name.empty()        ? unique(node.name)
                                                       : unique(is_old ? unique(fallback) : fallback);
        }
        return names;
    }

    GodotNode& add_child(GodotNode& parent, const std::string& name, const char* type) {
        GodotNode& child = nodes_.make(owner_, name, type);
        child.is_imported = true;
        child.declared = child.placed = {&path_, source_, parent.declared.depth + 1};
        nodes_.adopt(parent, child);
        ++size_;
        return child;
    }

    /// Retargeting renames it. What is in it, and under which names, differs between Godot's releases.
    GodotNode& add_skeleton(const Place& above) {
        const auto found = node_settings_.find("PATH:" + above.path + "Skeleton3D");
        const GodotValue own = found == node_settings_.end() ? GodotValue() : found->second;
        std::string name = "Skeleton3D";
        if (own["retarget/bone_map"] && own["retarget/bone_renamer/unique_node/make_unique"].flag(true)) {
            const GodotValue chosen = own["retarget/bone_renamer/unique_node/skeleton_name"];
            name = chosen ? chosen.text() : "GeneralSkeleton";
        }
        GodotNode& skeleton = add_child(*above.node, name, "Skeleton3D");
        skeleton.is_unread = true;
        return skeleton;
    }

    void set_mesh(const GltfNode& node, GodotNode& made) {
        made.type = "MeshInstance3D";
        made.shape = resources_.keep({scaled_mesh(node)});
        made.is_skinned = node.is_skinned;
    }

    std::shared_ptr<const Mesh> scaled_mesh(const GltfNode& node) {
        return resources_.baked(node.mesh, {Vec3(0), Mat3(baked_scale_)});
    }

    void add_shape(GodotNode& body, ColliderShape shape) {
        const bool lacks_its_mesh = !shape.mesh && (shape.form == ColliderShape::Form::mesh ||
                                                    shape.form == ColliderShape::Form::hull);
        if (!lacks_its_mesh)
            add_child(body, "CollisionShape3D", "CollisionShape3D").colliders =
                resources_.keep_colliders({{std::move(shape)}});
    }

    /// A skeleton lists its bones depth first, and those of one parent in the file's order.
    void number_bones(GodotNode& skeleton, const std::vector<std::uint32_t>& joints) {
        std::map<std::optional<std::uint32_t>, std::vector<std::uint32_t>> children;
        for (const std::uint32_t joint : joints) {
            const std::optional<std::uint32_t> parent = model_.nodes[joint].parent;
            children[parent && model_.nodes[*parent].is_joint ? parent : std::nullopt].push_back(joint);
        }
        std::vector<GodotBone>& bones = nodes_.keep_bones({});
        std::vector<std::pair<std::uint32_t, std::int64_t>> pending;
        const auto add_children = [&](std::optional<std::uint32_t> parent) {
            std::vector<std::uint32_t>& own = children[parent];
            std::sort(own.begin(), own.end(), [&](std::uint32_t a, std::uint32_t b) {
                return model_.nodes[a].source.index > model_.nodes[b].source.index;
            });
            for (const std::uint32_t joint : own) pending.emplace_back(joint, std::ssize(bones) - 1);
        };
        for (add_children(std::nullopt); !pending.empty();) {
            const auto [joint, parent] = pending.back();
            pending.pop_back();
            const Frame& local = model_.nodes[joint].local;
            bones.push_back(
                {bone_name(model_.nodes[joint]), parent, {local.origin * baked_scale_, local.axes}});
            add_children(joint);
        }
        skeleton.bones = &bones;
    }

    /// Bones may share a name in a file, and are never named outside it but for attachments of a scene's own.
    std::string bone_name(const GltfNode& joint) {
        return first_bones_.try_emplace(joint.name, &joint).first->second == &joint && !joint.name.empty()
                   ? joint.name
                   : fmt::format("{}_{}", joint.name, joint.source.index);
    }

    /// The body that a node's name asks for.
    struct Physics {
        enum Where : std::uint8_t { nowhere, under_it, around_it, in_its_place };
        Where where = nowhere;
        NodeKind kind = NodeKind::static_body;
        bool is_convex = false;
    };
    enum class Drawn : std::uint8_t { nowhere, on_it, under_it };

    /// Gives a node its mesh, and the body and shape that its name, its import settings or its extensions ask
    /// for.
    void fill(const GltfNode& node, GodotNode& made, Physics physics, const GodotValue& settings,
              Drawn drawn) {
        std::optional<ColliderShape> shape;
        if (physics.where != Physics::nowhere)
            shape = {physics.is_convex ? ColliderShape::Form::hull : ColliderShape::Form::mesh,
                     scaled_mesh(node)};
        if (node.mesh && drawn != Drawn::nowhere && settings["generate/physics"].flag(false)) {
            const std::int64_t type = settings["physics/body_type"].whole();
            physics = type == 1   ? Physics{Physics::around_it, NodeKind::rigid_body}
                      : type == 2 ? Physics{Physics::in_its_place, NodeKind::trigger}
                                  : Physics{Physics::under_it};
            shape = generated_collider(settings, scaled_mesh(node), baked_scale_);
        } else if (!shape && (node.collider || node.body != NodeKind::plain)) {
            shape = node.collider;
            if (shape) shape->frame = nested_in({Vec3(0), Mat3(baked_scale_)}, shape->frame);
            const bool is_in_a_body = node.body == NodeKind::plain && node.parent &&
                                      model_.nodes[*node.parent].body != NodeKind::plain;
            physics = {is_in_a_body ? Physics::nowhere : Physics::around_it, node.body};
            if (is_in_a_body && shape) {
                made.type = "CollisionShape3D";
                made.colliders = resources_.keep_colliders({{*shape}});
                if (drawn == Drawn::on_it) drawn = Drawn::under_it;
            }
        }
        if (node.mesh && drawn != Drawn::nowhere && physics.where != Physics::in_its_place)
            set_mesh(node, drawn == Drawn::under_it || physics.where == Physics::around_it
                               ? add_child(made, made.name, "Node3D")
                               : made);
        if (physics.where == Physics::nowhere) return;
        GodotNode& body =
            physics.where == Physics::under_it ? add_child(made, "StaticBody3D", "StaticBody3D") : made;
        body.type = godot_body_type(physics.kind);
        body.collision_layer = static_cast<std::uint32_t>(settings["physics/layer"].whole(1));
        body.collision_mask = static_cast<std::uint32_t>(settings["physics/mask"].whole(1));
        if (shape) add_shape(body, std::move(*shape));
    }

    Place add(const GltfNode& node, std::string name, Place& above) {
        if (above.node == nullptr) return {};
        const bool takes_hints = settings_["nodes/use_name_suffixes"].flag(true);
        const bool takes_types = takes_hints && settings_["nodes/use_node_type_suffixes"].flag(true);
        if (takes_hints && take_hint(name, "noimp")) return {};
        if (takes_types && node.mesh && take_hint(name, "occonly")) return {};
        const auto hinted = [&](std::string_view hint) {
            return takes_types && node.mesh && take_hint(name, hint);
        };
        source_ = node.source;
        source_.container = 1;
        Physics physics;
        const bool is_only_faces = hinted("colonly");
        if (is_only_faces || hinted("convcolonly"))
            physics = {Physics::in_its_place, NodeKind::static_body, !is_only_faces};
        bool is_drawn = physics.where != Physics::in_its_place && !hinted("navmesh");
        // This hint alone stays in the name.
        if (std::string copy = name; takes_types && node.mesh && take_hint(copy, "rigid"))
            physics = {Physics::around_it, NodeKind::rigid_body, true};
        const bool is_a_vehicle = takes_types && take_hint(name, "vehicle");
        const bool is_wrapped = is_a_vehicle || (takes_types && take_hint(name, "wheel"));
        const std::string written = name;
        std::string mesh_name = node.mesh_name;
        const bool has_faces = hinted("col");
        if (has_faces || hinted("convcol")) {
            physics = {Physics::under_it, NodeKind::static_body, !has_faces};
            if (!siblings_.emplace(node.parent, name).second) name = written;
        } else if (takes_types && node.mesh && physics.where == Physics::nowhere) {
            const bool mesh_has_faces = take_hint(mesh_name, "col");
            if (mesh_has_faces || take_hint(mesh_name, "convcol"))
                physics = {Physics::under_it, NodeKind::static_body, !mesh_has_faces};
        }
        hinted("occ");

        // Bones are no nodes. What hangs from one is under a node in the skeleton, which is named for the
        // bone or, earlier, for what hangs.
        const bool is_in_skeleton = node.is_joint || node.is_skinned;
        const bool is_under_a_bone = node.parent && model_.nodes[*node.parent].is_joint;
        const bool is_attached = is_under_a_bone && !is_in_skeleton;
        if (is_in_skeleton && above.skeleton == nullptr) above.skeleton = &add_skeleton(above);
        GodotNode* parent = is_in_skeleton ? above.skeleton : above.node;
        Frame frame{node.local.origin * baked_scale_, node.local.axes};
        if (is_in_skeleton && is_under_a_bone) frame = nested_in(above.node->frame, frame);
        if (is_attached && naming_version() < 2) {
            parent = &add_child(*above.skeleton, name, "BoneAttachment3D");
            parent->frame = above.node->frame;
            parent->bone = above.node->bone;
        }

        std::string path = above.path;
        if (is_in_skeleton && !is_under_a_bone) path += "Skeleton3D/";
        if (is_attached) path += parent->name + '/';
        path = (path + (node.is_joint ? "" : name)).substr(0, longest_key_);
        const auto found = node_settings_.find("PATH:" + path);
        const GodotValue own = found == node_settings_.end() ? GodotValue() : found->second;
        if (own["import/skip_import"].flag(false)) return {};
        constexpr std::int64_t navmesh_only = 2;
        is_drawn &= own["generate/navmesh"].whole() != navmesh_only;

        GodotNode* made = &add_child(*parent, name, is_a_vehicle ? "VehicleBody3D" : "Node3D");
        made->frame = frame;
        made->is_visible = !node.is_hidden;
        if (node.is_joint) {
            made->bone = bone_name(node);
            joints_[above.skeleton].push_back(static_cast<std::uint32_t>(&node - model_.nodes.data()));
        }
        fill(node, *made, physics, own,
             is_drawn ? is_wrapped ? Drawn::under_it : Drawn::on_it : Drawn::nowhere);
        return node.is_joint ? Place{made, path, above.skeleton} : Place{made, path + '/'};
    }

    const GltfModel& model_;
    const std::string& path_;
    Source source_;  ///< Of the node that is being added.
    std::set<std::pair<std::optional<std::uint32_t>, std::string>>
        siblings_;                                             ///< Each node's parent and name.
    std::map<GodotNode*, std::vector<std::uint32_t>> joints_;  ///< By skeleton.
    std::unordered_map<std::string, const GltfNode*> first_bones_;
    const GodotSection& settings_;
    GodotNodes& nodes_;
    GodotResources& resources_;
    GodotOwner owner_;
    double baked_scale_ = 1;  ///< Of each position and mesh.
    std::unordered_map<std::string, GodotValue> node_settings_;
    std::size_t longest_key_ = 0;
    std::vector<Place> places_;
    std::uint64_t size_ = 1;
};

}  // namespace

GodotTree imported_tree(const GltfModel& model, const std::string& path, const GodotSection& settings,
                        GodotNodes& nodes, GodotResources& resources) {
    return GodotImporter(model, path, settings, nodes, resources).build();
}

}  // namespace plumb
