#include "formats/godot/objects.hpp"

#include "formats/gltf/model.hpp"

namespace plumb {
namespace {

/// A node, with what it has from those above it.
struct GodotVisit {
    const GodotNode* node = nullptr;
    Frame world;
    std::optional<Frame> in_object;  ///< Unless it has broken free of the object's transform.
    bool is_visible = true;
    bool is_shadow_only = false;
    bool moves = false;
    bool is_animated = false;
    bool is_cut = false;     ///< A CSG node in a tree that does not only add.
    bool is_adrift = false;  ///< Under a node whose transform is not known.
    bool is_in_a_skeleton = false;
};

GodotVisit visit_below(const GodotVisit& above, const GodotNode& node) {
    const bool is_linked = node.is_3d && above.node->is_3d;
    const bool follows = is_linked && !node.is_top_level;
    GodotVisit own{&node, follows ? nested_in(above.world, node.frame) : node.frame};
    // An object whose root is not 3D has the scene's own frame.
    if (above.in_object && (follows || (above.node->item != nullptr && !above.node->is_3d)))
        own.in_object = nested_in(*above.in_object, node.frame);
    own.is_visible = !node.is_3d || (node.is_visible && (!is_linked || above.is_visible));
    own.moves = node.moves || (is_linked && above.moves);
    own.is_animated = node.is_animated || (is_linked && above.is_animated);
    own.is_adrift = node.is_stand_in || (follows && above.is_adrift);
    own.is_in_a_skeleton = above.node->type == "Skeleton3D";
    // A CSG tree is one mesh, which its root draws.
    own.is_shadow_only = node.is_csg() && above.node->is_csg() ? above.is_shadow_only : node.is_shadow_only;
    if (node.is_csg()) {
        const auto cuts = [](const GodotNode* child) { return child->cuts && child->is_visible; };
        own.is_cut =
            above.is_cut || (node.children != nullptr &&
                             std::any_of(node.children->nodes.begin(), node.children->nodes.end(), cuts));
    }
    return own;
}

class GodotWalk {
public:
    void run(const GodotNode& root, FunctionRef<void(const GodotObject&)> visit) {
        const GodotNode outside;
        std::vector<GodotVisit> heads{visit_below({&outside}, root)};
        while (!heads.empty()) {
            object_ = {heads.back().node, heads.back().world};
            free_parts_.clear();
            pending_ = {heads.back()};
            pending_[0].in_object = Frame();
            heads.pop_back();
            while (!pending_.empty()) {
                const GodotVisit own = pending_.back();
                pending_.pop_back();
                if (own.is_visible && !own.is_shadow_only) draw(own);
                if (own.node->children == nullptr || own.node->is_elsewhere) continue;
                const std::vector<GodotNode*>& children = own.node->children->nodes;
                for (auto child = children.rbegin(); child != children.rend(); ++child)
                    ((*child)->item != nullptr ? heads : pending_).push_back(visit_below(own, **child));
            }
            join_free_parts();
            visit(object_);
        }
    }

private:
    void draw(const GodotVisit& own) {
        const GodotNode& node = *own.node;
        if (node.shape != nullptr) draw_shape(own, *node.shape);
        if (node.cells == nullptr) return;
        if (own.is_adrift) return add_gap(own, adrift_kind, {});
        if (&node == object_.node) {
            object_.grid_frame = own.world;
            return;
        }
        for (const GodotCell& cell : *node.cells) add_part(own, cell.tile->shape->mesh, cell.frame);
    }

    void draw_shape(const GodotVisit& own, const GodotShape& shape) {
        if (!shape.failure.empty()) {
            if (object_.failure.empty()) object_.failure = shape.failure;
            return add_gap(own, "unreadable file", {});
        }
        if (!shape.unchecked.empty())
            return add_gap(own, shape.unchecked, own.is_adrift ? Bounds() : shape.extent);
        if (!shape.mesh) return;
        if (own.is_adrift) return add_gap(own, adrift_kind, {});
        const bool is_skinned = own.node->is_skinned || (shape.has_bones && own.is_in_a_skeleton);
        if (!is_skinned && !own.is_cut) return add_part(own, shape.mesh, shape.frame);
        const auto [known, is_new] = bounds_.try_emplace(&shape);
        if (is_new) known->second = bounds_of(shape);
        add_gap(own, is_skinned ? godot_skinned_kind : godot_csg_kind, known->second);
    }

    void add_part(const GodotVisit& own, const std::shared_ptr<const Mesh>& mesh, const Frame& frame) {
        (own.in_object ? object_.parts : free_parts_)
            .push_back({&mesh, nested_in(own.in_object.value_or(own.world), frame)});
        object_.moving_lead += std::ssize(mesh->geometry.triangles) * (own.moves ? 1 : -1);
        object_.is_animated &= own.is_animated || own.moves;
    }

    void add_gap(const GodotVisit& own, std::string_view kind, const Bounds& local) {
        Bounds extent = bounds_in(own.world, is_empty(local) ? unknown_godot_extent() : local);
        if (is_empty(local)) {
            // A whole level is modelled around the origin and left there. A MultiMesh there is its grass.
            const bool may_be_a_level =
                !own.moves && kind != godot_multi_mesh_kind && in_plan(own.world.origin) == Vec2(0);
            const Bounds unscaled = moved(unknown_godot_extent(), own.world.origin);
            extent = merged(extent, grown(unscaled, may_be_a_level ? limits::coordinate : 0));
        }
        auto gap = std::find_if(object_.gaps.begin(), object_.gaps.end(),
                                [&](const GodotObject::Gap& other) { return other.kind == kind; });
        if (gap == object_.gaps.end()) gap = object_.gaps.insert(gap, {kind, own.node->name});
        // What cuts only takes away.
        if (!own.node->cuts || !own.is_cut) gap->extent = merged(gap->extent, extent);
    }

    void join_free_parts() {
        if (free_parts_.empty()) return;
        for (const GodotObject::Part& part : object_.parts)
            free_parts_.push_back({part.mesh, nested_in(object_.frame, part.frame)});
        object_.parts = free_parts_;
        object_.frame = {};
    }

    static constexpr std::string_view adrift_kind = "node under an unknown one";

    GodotObject object_;
    std::vector<GodotVisit> pending_;
    std::vector<GodotObject::Part> free_parts_;  ///< In the scene's frame.
    std::unordered_map<const GodotShape*, Bounds> bounds_;
};

}  // namespace

void for_godot_objects(const GodotNode& root, FunctionRef<void(const GodotObject&)> visit) {
    GodotWalk().run(root, visit);
}

}  // namespace plumb
