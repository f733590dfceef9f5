#include <algorithm>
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

class GodotImporter {
public:
    GodotImporter(const GltfModel& model, const GodotSection& settings, GodotNodes& nodes,
                  GodotResources& resources)
        : model_(model),
          settings_(settings),
          nodes_(nodes),
          resources_(resources),
          owner_(nodes.new_owner()) {}

    GodotTree build(const std::string& stem) {
        const std::string type = settings_["nodes/root_type"].text();
        GodotNode* root = &nodes_.make(owner_, stem, type.empty() ? "Node3D" : type);
        root->is_3d = type != "Node";
        root->is_opaque = true;
        const double scale = settings_["nodes/root_scale"].number(1);
        const bool is_baked = settings_["nodes/apply_root_scale"].flag(true);
        baked_scale_ = is_baked ? scale : 1;
        root->frame.axes = Mat3(is_baked ? 1 : scale);
        const std::vector<GodotValue> own_settings = settings_["_subresources"]["nodes"].items();
        for (std::size_t at = 0; at + 1 < own_settings.size(); at += 2)
            node_settings_[own_settings[at].text()] = own_settings[at + 1];
        for (const auto& [key, value] : node_settings_) longest_key_ = std::max(longest_key_, key.size());

        const std::vector<std::string> names = unique_names(stem);
        Place top{root};
        places_.reserve(names.size());
        for (std::size_t index = 0; index < names.size(); ++index) {
            const GltfNode& node = model_.nodes[index];
            if (model_.has_single_root && node.source.index == 0 && !node.parent) {
                root->frame.axes *= node.local.axes;
                root->frame.origin = node.local.origin * scale;
                set_mesh(node, *root);
                places_.push_back(top);
            } else {
                places_.push_back(add(node, names[index], node.parent ? places_[*node.parent] : top));
            }
        }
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
        nodes_.adopt(parent, child);
        ++size_;
        return child;
    }

    void set_mesh(const GltfNode& node, GodotNode& made) {
        if (!node.mesh) return;
        made.type = "MeshInstance3D";
        made.shape = resources_.keep({node.mesh, {Vec3(0), Mat3(baked_scale_)}});
        made.is_skinned = node.is_skinned;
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
        bool is_drawn = !hinted("colonly") && !hinted("convcolonly") && !hinted("navmesh");
        const bool is_rigid = hinted("rigid") || (takes_types && take_hint(name, "vehicle"));
        const bool is_wrapped = is_rigid || (takes_types && take_hint(name, "wheel"));
        const bool has_a_body = hinted("col") || hinted("convcol");
        hinted("occ");

        // Bones are no nodes. What hangs from one is under a node in the skeleton, which is named for the
        // bone or, earlier, for what hangs.
        const bool is_in_skeleton = node.is_joint || node.is_skinned;
        const bool is_under_a_bone = node.parent && model_.nodes[*node.parent].is_joint;
        const bool is_attached = is_under_a_bone && !is_in_skeleton;
        if (is_in_skeleton && above.skeleton == nullptr)
            above.skeleton = &add_child(*above.node, "Skeleton3D", "Skeleton3D");
        GodotNode* parent = is_in_skeleton ? above.skeleton : above.node;
        Frame frame{node.local.origin * baked_scale_, node.local.axes};
        if (is_in_skeleton && is_under_a_bone) frame = nested_in(above.node->frame, frame);
        if (is_attached && naming_version() < 2) {
            parent = &add_child(*above.skeleton, name, "BoneAttachment3D");
            parent->frame = above.node->frame;
        }

        std::string path = above.path;
        if (is_in_skeleton && !is_under_a_bone) path += "Skeleton3D/";
        if (is_attached) path += parent->name + '/';
        path = (path + (node.is_joint ? "" : name)).substr(0, longest_key_);
        const auto found = node_settings_.find("PATH:" + path);
        const GodotValue own = found == node_settings_.end() ? GodotValue() : found->second;
        if (own["import/skip_import"].flag(false)) return {};
        constexpr std::int64_t dynamic_body = 1;
        constexpr std::int64_t area = 2;
        constexpr std::int64_t navmesh_only = 2;
        constexpr std::int64_t static_body = 0;
        const std::int64_t body = own["generate/physics"].flag(false) ? own["physics/body_type"].whole() : -1;
        is_drawn &= body != area && own["generate/navmesh"].whole() != navmesh_only;

        GodotNode* made = &add_child(*parent, name, "Node3D");
        made->frame = frame;
        // Godot plays none of a model's animations by itself.
        made->moves = is_rigid || body == dynamic_body || node.is_body;
        if (is_drawn)
            set_mesh(node, is_wrapped || body == dynamic_body ? add_child(*made, name, "Node3D") : *made);
        if (has_a_body || body == static_body) add_child(*made, "StaticBody3D", "StaticBody3D");
        return node.is_joint ? Place{made, path, above.skeleton} : Place{made, path + '/'};
    }

    const GltfModel& model_;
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

GodotTree imported_tree(const GltfModel& model, const std::string& stem, const GodotSection& settings,
                        GodotNodes& nodes, GodotResources& resources) {
    return GodotImporter(model, settings, nodes, resources).build(stem);
}

}  // namespace plumb
