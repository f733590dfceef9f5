#include "formats/godot/csg.hpp"
#include "formats/godot/node_table.hpp"
#include "formats/mesh_items.hpp"
#include "scene/nodes.hpp"

namespace plumb {
namespace {

/// Each in its own node's frame, or null.
struct CsgParts {
    std::vector<std::shared_ptr<const Mesh>> meshes;
    std::vector<bool> left_out;
};

/// One CSG tree of a table.
class CsgTreeOfTable {
public:
    CsgTreeOfTable(GodotResources& resources, GodotTable& table, std::uint32_t root)
        : resources_(resources), table_(table) {
        std::unordered_map<std::uint32_t, std::uint32_t> places;
        for (std::uint32_t index = root; index < table.entries[root].end;) {
            const GodotEntry& entry = table.entries[index];
            if (!entry.node->is_csg() || (index != root && !entry.node->is_visible) ||
                !is_finite(entry.world)) {
                index = entry.end;
                continue;
            }
            const std::uint32_t parent = index == root ? 0 : places.at(index_of(table.nodes[index].parent));
            places[index] = static_cast<std::uint32_t>(members_.size());
            add(index++, parent);
        }
    }

    /// Trees that are written alike share their meshes: with other levels, if they come from a file that
    /// those may use too and depend on nothing that goes with this level.
    void build(MeshCache& for_this_level) {
        if (members_.empty()) return;
        const GodotNode& root = *table_.entries[members_[0]].node;
        const bool is_shared = root.declared.file != table_.entries[0].node->declared.file &&
                               std::all_of(brushes_.begin(), brushes_.end(), [](const GodotCsgNode& brush) {
                                   return brush.mesh == nullptr && brush.curve == nullptr;
                               });
        MeshCache& built = is_shared ? resources_.cache() : for_this_level;
        const std::shared_ptr<const CsgParts> parts = parts_with(CsgJoints::open, built);
        // Rays must meet only the engine's faces, while each collider needs an inside of its own.
        const std::shared_ptr<const CsgParts> solids = !root["use_collision"].flag(false) ? nullptr
                                                       : members_.size() == 1
                                                           ? parts
                                                           : parts_with(CsgJoints::closed, built);
        const Node top = table_.nodes[members_[0]];
        const std::optional<Material> over_all = resources_.material(root.all(), "material_override");
        for (std::size_t at = 0; at < members_.size(); ++at) {
            Node& node = table_.nodes[members_[at]];
            GodotEntry& entry = table_.entries[members_[at]];
            node.mesh = parts->meshes[at];
            if (const TriangleMesh* const open = brushes_[at].mesh; parts->left_out[at] && open != nullptr) {
                entry.gap =
                    resources_.keep({.unchecked = "CSG mesh that is not closed", .extent = bounds_of(*open)});
                node.has_unknown_shape = true;
            }
            const std::optional<Material> material =
                over_all ? over_all : resources_.material(entry.node->all(), "material");
            if (material) node.materials = std::make_shared<const std::vector<Material>>(1, *material);
            // The root draws the whole tree, and is its body.
            node.is_hidden = top.is_hidden;
            if (!solids || !solids->meshes[at]) continue;
            entry.csg_collider = resources_.keep_colliders({{{.mesh = solids->meshes[at]}}});
            node.kind = NodeKind::static_body;
            node.collision_layers = top.collision_layers;
            node.collision_mask = top.collision_mask;
        }
    }

private:
    std::shared_ptr<const CsgParts> parts_with(CsgJoints joints, MeshCache& built) {
        return built.once<CsgParts>(key_ + static_cast<char>(joints), [&] {
            auto made = std::make_shared<CsgParts>();
            const std::vector<TriangleMesh> meshes =
                build_csg(brushes_, resources_.size(), joints, &made->left_out);
            for (std::size_t at = 0; at < meshes.size(); ++at) {
                Mesh own;
                if (glm::determinant(brushes_[at].frame.axes) != 0)
                    add_placed_copy(meshes[at], inverse_of(brushes_[at].frame), own.geometry);
                made->meshes.push_back(shape_with(std::move(own)).mesh);
            }
            return made;
        });
    }

    template <class Plain>
    void add_to_key(const Plain& value) {
        key_.append(reinterpret_cast<const char*>(&value), sizeof value);
    }

    void add(std::uint32_t index, std::uint32_t parent) {
        const GodotNode& node = *table_.entries[index].node;
        GodotCsgNode brush{node.type, &node.all(), parent,
                           members_.empty() ? Frame() : nested_in(brushes_[parent].frame, node.frame)};
        if (node.shape != nullptr && node.shape->mesh) brush.mesh = &node.shape->mesh->geometry;
        if (const auto path =
                node["path_node"] ? table_.find(index, node["path_node"].text()) : std::nullopt) {
            brush.curve = resources_.curve_of(table_.entries[*path].node->all());
            brush.path_frame = table_.entries[*path].world;
        }
        key_ += fmt::format("\n{} {} {} {}", node.type, parent, fmt::ptr(brush.mesh), fmt::ptr(brush.curve));
        add_to_key(brush.frame);
        add_to_key(brush.path_frame);
        for (const GodotProperties* at = node.properties; at != nullptr; at = at->earlier) {
            for (const auto& [key, value] : at->section->properties) {
                if (key != "transform" && !value.is_a_resource()) key_.append(key).append(value.written());
            }
        }
        members_.push_back(index);
        brushes_.push_back(brush);
    }

    GodotResources& resources_;
    GodotTable& table_;
    std::vector<std::uint32_t> members_;
    std::vector<GodotCsgNode> brushes_;
    std::string key_;
};

}  // namespace

void add_csg_meshes(GodotResources& resources, GodotTable& table) {
    MeshCache built;
    for (std::uint32_t index = 0; index < table.nodes.size(); ++index) {
        const NodeId parent = table.nodes[index].parent;
        const GodotEntry& entry = table.entries[index];
        if (!entry.node->is_csg() || entry.is_adrift ||
            (parent != NodeId::none && table.entries[index_of(parent)].node->is_csg()))
            continue;
        try {
            CsgTreeOfTable(resources, table, index).build(built);
        } catch (const Error& error) {
            if (!error.path().empty()) throw;
            table.fail(index, error);
        }
    }
}

}  // namespace plumb
