#include "formats/godot/node_table.hpp"

#include <glm/matrix.hpp>

#include "formats/mesh_items.hpp"
#include "formats/name_hints.hpp"
#include "scene/nodes.hpp"
#include "scene/unchecked_kinds.hpp"

namespace plumb {
namespace {

NodeKind kind_of_type(const GodotNode& node) {
    constexpr std::array<std::pair<std::string_view, NodeKind>, 12> kinds{
        {{"StaticBody3D", NodeKind::static_body},
         {"AnimatableBody3D", NodeKind::kinematic_body},
         {"RigidBody3D", NodeKind::rigid_body},
         {"VehicleBody3D", NodeKind::rigid_body},
         {"PhysicalBone3D", NodeKind::rigid_body},
         {"CharacterBody3D", NodeKind::character},
         {"Area3D", NodeKind::trigger},
         {"CollisionShape3D", NodeKind::shape},
         {"CollisionPolygon3D", NodeKind::shape},
         {"Camera3D", NodeKind::camera},
         {"XRCamera3D", NodeKind::camera},
         {"XROrigin3D", NodeKind::spawn}}};
    const auto* const found =
        std::find_if(kinds.begin(), kinds.end(), [&](const auto& kind) { return kind.first == node.type; });
    return found == kinds.end() ? NodeKind::plain : found->second;
}

/// What falls, walks, is picked up, or goes with a bone or the player's eyes.
bool carries_its_children(const GodotNode& node, const Node& made) {
    return (is_a_body(made.kind) && made.kind != NodeKind::static_body && !made.is_frozen) ||
           made.kind == NodeKind::camera || node.type == "SoftBody3D" || node.type == "PathFollow3D" ||
           node.type == "XROrigin3D" || node.type == "BoneAttachment3D";
}

/// The engine keeps these at their own size, and with them all that is under them.
bool ignores_scale(std::string_view type) {
    return type.ends_with("Light3D") || type.ends_with("Camera3D") || type == "AudioStreamPlayer3D" ||
           type == "ReflectionProbe" || type == "VoxelGI";
}

/// By Gram and Schmidt.
Mat3 orthonormalized(Mat3 axes) {
    for (int axis = 0; axis < 3; ++axis) {
        for (int earlier = 0; earlier < axis; ++earlier)
            axes[axis] -= axes[earlier] * glm::dot(axes[earlier], axes[axis]);
        axes[axis] = glm::normalize(axes[axis]);
    }
    return axes;
}

class GodotExpansion {
public:
    GodotExpansion(const Frame& root_frame, GodotResources& resources, GodotTable& table)
        : root_frame_(root_frame),
          resources_(resources),
          table_(table),
          nodes_(table.nodes),
          entries_(table.entries) {}

    void run(const GodotNode& root) {
        enter(root);
        while (!way_.empty()) {
            Step& step = way_.back();
            const GodotNode& node = *entries_[step.index].node;
            if (node.children != nullptr && !node.is_elsewhere &&
                step.next_child < node.children->nodes.size()) {
                enter(*node.children->nodes[step.next_child++]);
                continue;
            }
            if (!node.is_3d && step.index + 1 == nodes_.size() && step.index > 0) {
                nodes_.pop_back();
                entries_.pop_back();
            } else {
                entries_[step.index].end = static_cast<std::uint32_t>(nodes_.size());
            }
            way_.pop_back();
        }
    }

private:
    /// A node on the way down to the one at hand.
    struct Step {
        std::uint32_t index = 0;
        std::size_t next_child = 0;
        bool is_visible = true;
        bool is_switched_off = false;  ///< Its processing is disabled, which takes bodies out of physics.
    };

    [[nodiscard]] std::uint32_t root_of_file(const GodotPlace& place) const {
        return way_[way_.size() - 1 - std::min<std::size_t>(place.depth, way_.size() - 1)].index;
    }

    Frame local_frame(const GodotNode& node, const GodotNode* parent) {
        if (parent == nullptr) return node.frame;
        if (!node.bone.empty() && parent->bones != nullptr)
            return pose_of_bone(*parent->bones, node.bone).value_or(node.frame);
        const GodotCurve* const curve = node.type == "PathFollow3D" && parent->type == "Path3D"
                                            ? resources_.curve_of(parent->all())
                                            : nullptr;
        return curve != nullptr ? followed_frame(*curve, node.all(), node.frame) : node.frame;
    }

    void enter(const GodotNode& node) {
        const Step above = way_.empty() ? Step() : way_.back();
        const GodotEntry over = way_.empty() ? GodotEntry() : entries_[above.index];
        // Only a Node3D passes its transform and its visibility on.
        const bool is_linked = over.node != nullptr && node.is_3d && over.node->is_3d;
        const bool follows = is_linked && !node.is_top_level;
        constexpr std::int64_t disabled = 4;
        const std::int64_t processing = node["process_mode"].whole();
        const Step step{static_cast<std::uint32_t>(nodes_.size()), 0,
                        !node.is_3d || (node.is_visible && (!is_linked || above.is_visible)),
                        processing == 0 ? above.is_switched_off : processing == disabled};
        way_.push_back(step);
        Frame local = follows ? local_frame(node, over.node) : nested_in(root_frame_, node.frame);
        if (const Mat3 outer = follows ? over.world.axes : Mat3(1);
            node.children != nullptr && ignores_scale(node.type) && glm::determinant(outer * local.axes) != 0)
            local.axes =
                glm::inverse(outer) * orthonormalized(outer * local.axes) * glm::length(root_frame_.axes[0]);
        Node made{.name = node.name,
                  .parent = over.node == nullptr ? NodeId::none : NodeId{above.index},
                  .owner = NodeId{root_of_file(node.placed)},
                  .local = transform_of(local),
                  .source = table_.source_of(node.placed),
                  .collision_layers = node.collision_layer,
                  .collision_mask = node.collision_mask,
                  .kind = kind_of_type(node),
                  .is_top_level = !follows,
                  .is_instance = node.is_instance,
                  .is_hidden = !step.is_visible || node.is_shadow_only,
                  .has_script = static_cast<bool>(node["script"])};
        if (is_a_body(made.kind) && step.is_switched_off && node["disable_mode"].whole() == 0)
            made.collision_layers = 0;
        made.is_disabled = made.kind == NodeKind::shape && node["disabled"].flag(false);
        made.is_frozen = made.kind == NodeKind::rigid_body && node["freeze"].flag(false);
        made.has_unknown_shape =
            node.is_unread || (node.colliders != nullptr && node.colliders->unread != nullptr);
        GodotEntry entry{.node = &node,
                         .world = follows ? nested_in(over.world, local) : local,
                         .declarer = root_of_file(node.declared),
                         .is_animated = node.is_animated || (is_linked && over.is_animated),
                         .is_carried = carries_its_children(node, made) || (is_linked && over.is_carried),
                         .is_adrift = node.is_stand_in || (follows && over.is_adrift)};
        made.moves = entry.is_animated || entry.is_carried;
        made.has_unknown_shape |= entry.is_adrift && (made.kind == NodeKind::shape || is_a_body(made.kind));
        try {
            if (node.shape != nullptr && (!node.is_csg() || !node.shape->mesh))
                draw(*node.shape, over.node, entry, made);
            nodes_.push_back(std::move(made));
            entries_.push_back(entry);
            if (node.cells != nullptr) add_cells(step.index);
        } catch (const Error& error) {
            if (!error.path().empty()) throw;
            table_.fail(above.index, error);
        }
    }

    /// A skin needs a skeleton, and is else drawn as it is.
    static bool is_bent(const GodotNode& node, const GodotNode* parent) {
        if (node.is_skinned || !node.shape->has_bones) return node.is_skinned;
        const std::string skeleton = node["skeleton"] ? node["skeleton"].text() : "..";
        return skeleton == ".." ? parent != nullptr && parent->type == "Skeleton3D" : !skeleton.empty();
    }

    void draw(const GodotShape& shape, const GodotNode* parent, GodotEntry& entry, Node& made) {
        static const GodotShape adrift{.unchecked = "node under an unknown one"};
        static const GodotShape nowhere{.failure = "has a transform that is not a finite number"};
        const GodotNode& node = *entry.node;
        if (!shape.mesh) {
            entry.gap = shape.failure.empty() && shape.unchecked.empty() ? nullptr : &shape;
        } else if (entry.is_adrift || !is_finite(entry.world)) {
            entry.gap = entry.is_adrift ? &adrift : &nowhere;
        } else if (is_bent(node, parent)) {
            const GodotShape*& rest = rest_poses_[shape.mesh.get()];
            if (rest == nullptr)
                rest = resources_.keep(
                    {.unchecked = skinned_mesh_kind, .extent = bounds_of(shape.mesh->geometry)});
            entry.gap = rest;
        } else {
            made.mesh = shape.mesh;
            made.materials = materials_of(node, *shape.mesh);
            const NameHints hints = hints_in(node.name);
            made.is_proxy = hints.is_proxy;
            made.is_level_of_detail = hints.is_level_of_detail || node["visibility_range_begin"].number() > 0;
        }
        made.has_unknown_shape |= entry.gap != nullptr;
    }

    /// Null if the node leaves the mesh its own.
    std::shared_ptr<const std::vector<Material>> materials_of(const GodotNode& node, const Mesh& mesh) {
        if (node.properties == nullptr) return nullptr;
        const std::optional<Material> over_all = resources_.material(node.all(), "material_override");
        const bool is_faded = node["transparency"].number() > 0;
        bool differs = over_all || is_faded;
        std::vector<Material> materials;
        for (std::size_t surface = 0; surface < std::max<std::size_t>(mesh.surfaces.size(), 1); ++surface) {
            const std::optional<Material> own =
                over_all
                    ? over_all
                    : resources_.material(node.all(), fmt::format("surface_material_override/{}", surface));
            differs |= own.has_value();
            materials.push_back(
                own.value_or(mesh.surfaces.empty() ? Material() : mesh.surfaces[surface].material));
            materials.back().is_opaque &= !is_faded;
        }
        return differs ? std::make_shared<const std::vector<Material>>(std::move(materials)) : nullptr;
    }

    void add_cells(std::uint32_t holder) {
        const GodotEntry over = entries_[holder];
        if (over.is_adrift || !is_finite(over.world)) return;
        const bool is_a_grid = over.node->type == "GridMap";
        Node model = nodes_[holder];
        model.parent = NodeId{holder};
        model.is_generated = true;
        model.is_instance = model.is_top_level = model.has_script = model.has_unknown_shape = false;
        if (!is_a_grid && !over.node->cells->empty())
            model.materials = materials_of(*over.node, *over.node->cells->front().tile->shape->mesh);
        for (const GodotCell& cell : *over.node->cells) {
            const Frame local = nested_in(cell.frame, cell.tile->frame);
            Node& made = nodes_.emplace_back(model);
            made.name = is_a_grid ? fmt::format("[{},{},{}]", cell.place[0], cell.place[1], cell.place[2])
                                  : fmt::format("[{}]", cell.place[0]);
            made.local = transform_of(local);
            made.mesh = cell.tile->shape->mesh;
            made.has_unknown_shape = cell.tile->colliders.unread != nullptr;
            if (!cell.tile->colliders.shapes.empty()) made.kind = NodeKind::static_body;
            entries_.push_back({.node = over.node,
                                .cell = &cell,
                                .world = nested_in(over.world, local),
                                .end = static_cast<std::uint32_t>(nodes_.size()),
                                .declarer = over.declarer,
                                .is_animated = over.is_animated,
                                .is_carried = over.is_carried});
        }
    }

    Frame root_frame_;
    GodotResources& resources_;
    GodotTable& table_;
    std::vector<Node>& nodes_;
    LargeVector<GodotEntry>& entries_;
    std::vector<Step> way_;
    std::unordered_map<const Mesh*, const GodotShape*> rest_poses_;
};

}  // namespace

Source GodotTable::source_of(const GodotPlace& place) {
    Source source = place.source;
    if (place.file == nullptr) return source;
    // The root is expanded first, and is in the checked file.
    const auto [known, is_new] =
        file_numbers.try_emplace(place.file, static_cast<std::uint32_t>(file_numbers.size()));
    if (is_new && known->second > 0) files.push_back(*place.file);
    source.file = known->second;
    return source;
}

std::optional<std::uint32_t> GodotTable::find(std::uint32_t from, std::string_view path) const {
    while (!path.empty()) {
        const std::string_view name = path.substr(0, path.find('/'));
        path.remove_prefix(std::min(path.size(), name.size() + 1));
        if (name == "..") {
            if (nodes[from].parent == NodeId::none) return std::nullopt;
            from = index_of(nodes[from].parent);
        } else if (name != ".") {
            const std::uint32_t end = entries[from].end;
            for (++from; from < end && nodes[from].name != name;) from = entries[from].end;
            if (from >= end) return std::nullopt;
        }
    }
    return from;
}

void GodotTable::fail(std::uint32_t index, const Error& error) const {
    if (entries.empty()) throw Error(checked_path, 0, 0, error.cause());
    while (index > 0 && entries[index].node->declared.file != entries[0].node->declared.file)
        index = index_of(nodes[index].parent);
    const Source& source = entries[index].node->declared.source;
    throw Error(checked_path, source.line, source.column, error.cause());
}

void expand_tree(const GodotNode& root, const Frame& root_frame, GodotResources& resources,
                 GodotTable& table) {
    GodotExpansion(root_frame, resources, table).run(root);
}

std::vector<std::string> groups_of(const GodotNode& node) {
    std::vector<std::string> groups;
    for (const GodotProperties* at = node.properties; at != nullptr; at = at->earlier) {
        for (const GodotValue& group : at->section->attribute("groups").items()) {
            if (std::string name = group.text(); name != node.type) groups.push_back(std::move(name));
        }
    }
    std::set<std::string> seen;
    if (groups.size() > 1)
        std::erase_if(groups, [&](const std::string& name) { return !seen.insert(name).second; });
    return groups;
}

}  // namespace plumb
