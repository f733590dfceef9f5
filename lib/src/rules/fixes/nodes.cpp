#include <glm/matrix.hpp>

#include "formats/readers.hpp"
#include "rules/fixes/changes.hpp"

namespace plumb {
namespace {

/// Around a mesh, if each of its faces lies in a face of that.
std::optional<Bounds> box_of_mesh(const TriangleMesh& mesh, const Frame& frame) {
    Bounds box;
    for (const Vec3& vertex : mesh.vertices) extend(box, frame.point(vertex));
    const double slack = 1e-4 * largest(size_of(box));
    const auto lies_in_a_face = [&](const std::array<std::uint32_t, 3>& triangle) {
        Bounds own;
        for (const std::uint32_t corner : triangle) extend(own, frame.point(mesh.vertices[corner]));
        return smallest(glm::min(own.max - box.min, box.max - own.min)) <= slack;
    };
    return smallest(size_of(box)) > slack &&
                   std::all_of(mesh.triangles.begin(), mesh.triangles.end(), lies_in_a_face)
               ? std::optional(box)
               : std::nullopt;
}

double greatest_stretch(const Mat3& axes) {
    return std::max({glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2])});
}

}  // namespace

/// As `NodeTree::id_of` names it. An item and a collider may share an id, and `first` says which is meant.
NodeId RemedyPlanner::node_called(const std::string& id, Purpose first) const {
    for (const Purpose purpose : {first, Purpose::drawn, Purpose::collider}) {
        if (const std::optional<Ref> ref = find_ref(world_, id, purpose))
            return node_id_of(world_, ref->body);
    }
    auto node = NodeId{0};
    for (std::string_view path = id; !path.empty() && node != NodeId::none;) {
        const std::string_view name = path.substr(0, path.find('/'));
        path.remove_prefix(std::min(path.size(), name.size() + 1));
        tree_->for_children(std::exchange(node, NodeId::none), [&](NodeId child) {
            if ((*tree_)[child].name == name) node = child;
        });
    }
    return node;
}

/// The nodes that a person would take hold of to move those of some items: a body and not its mesh, and a
/// prop's own root and not its parts.
std::vector<NodeId> RemedyPlanner::handles_of(std::vector<NodeId> nodes, Remedy& remedy) const {
    const NodeTree& tree = *tree_;
    std::sort(nodes.begin(), nodes.end());
    const auto holds_only_these = [&](NodeId top) {
        for (std::uint32_t index = index_of(top); index < tree.end_of(top); ++index) {
            const BodyId item = tree.item_at(NodeId{index});
            if (item != no_body && !std::binary_search(nodes.begin(), nodes.end(), node_id_of(world_, item)))
                return false;
        }
        return true;
    };
    const auto is_part_of = [&](NodeId node, NodeId parent) {
        if (is_a_body(tree[parent].kind)) return true;
        bool has_other_parts = false;
        bool has_strangers =
            false;  // Such as a trigger or the player's start, which are placed by themselves.
        tree.for_children(parent, [&](NodeId child) {
            if (child == node) return;
            const NodeKind kind = tree[child].kind;
            has_other_parts |= tree.item_at(child) != no_body || kind == NodeKind::static_body;
            has_strangers |= kind != NodeKind::plain && kind != NodeKind::static_body;
        });
        return tree[parent].local.origin != Vec3(0) && !has_strangers &&
               (has_other_parts || in_plan(tree[node].local.origin) == Vec2(0));
    };
    std::vector<NodeId> handles;
    for (NodeId node : nodes) {
        for (NodeId parent = tree[node].parent;
             index_of(parent) != 0 && parent != NodeId::none && !tree[node].is_top_level;
             node = std::exchange(parent, tree[parent].parent)) {
            if (!holds_only_these(parent)) {
                // Its collider would stay behind.
                remedy.is_doubtful |=
                    is_a_body(tree[parent].kind) && !is_a_body(tree[node].kind) && !tree[node].is_instance;
                break;
            }
            if (is_a_body(tree[node].kind) || (tree[node].is_instance && !is_a_body(tree[parent].kind)) ||
                !is_part_of(node, parent))
                break;
        }
        handles.push_back(node);
    }
    std::sort(handles.begin(), handles.end());
    std::vector<NodeId> outermost;
    for (const NodeId node : handles) {
        if (outermost.empty() || !tree.is_at_or_under(node, outermost.back())) outermost.push_back(node);
    }
    return outermost;
}

std::optional<Change> RemedyPlanner::change_of(NodeId node, Change::Action action, const Vec3& move) const {
    const Node& own = (*tree_)[node];
    const std::string& file = authored(world_).files[own.source.file];
    if (own.is_generated || own.parent == NodeId::none || (!file.empty() && !has_extension(file, ".tscn")))
        return std::nullopt;
    const Mat3 axes = own.is_top_level ? Mat3(1) : tree_->frame(own.parent).axes;
    if (!std::isnormal(glm::determinant(axes))) return std::nullopt;
    return Change{.action = action,
                  .target = Change::Target::node,
                  .source = own.source,
                  .pose = frame_of(own.local),
                  .by = glm::inverse(axes) * move,
                  .precision = precision_ / greatest_stretch(axes)};
}

/// For the only collider of a body whose only mesh is a box that is turned as the collider is.
std::optional<Change> RemedyPlanner::fit_to_mesh(NodeId shape) const {
    const NodeTree& tree = *tree_;
    const NodeId body = tree[shape].parent;
    if (tree[shape].kind != NodeKind::shape || body == NodeId::none || tree.colliders_at(shape).size() != 1 ||
        item_of(world_, tree.colliders_at(shape)[0]).mesh)
        return std::nullopt;
    std::vector<NodeId> meshes;
    for (std::uint32_t index = index_of(body); index < tree.end_of(body); ++index) {
        const NodeId node{index};
        if (node != shape && !tree.colliders_at(node).empty()) return std::nullopt;
        if (tree[node].mesh && !tree[node].is_hidden) meshes.push_back(node);
    }
    const NodeId over = tree[body].parent;
    if (meshes.empty() && over != NodeId::none && tree[over].mesh) meshes.push_back(over);
    if (meshes.size() != 1) return std::nullopt;
    const Frame& own = tree.frame(shape);
    const std::optional<Bounds> box =
        box_of_mesh(tree[meshes[0]].mesh->geometry, nested_in(inverse_of(own), tree.frame(meshes[0])));
    std::optional<Change> change =
        box ? change_of(shape, Change::Action::resize, own.axes * middle_of(*box)) : std::nullopt;
    if (!change) return change;
    change->size = size_of(*box);
    change->precision = std::min(change->precision, precision_ / greatest_stretch(own.axes));
    return change;
}

/// A fault is written in another file only if every copy of its node here shows it.
bool RemedyPlanner::shows_in_every_copy(const Finding& finding, NodeId node) const {
    const Source& source = (*tree_)[node].source;
    if (source.file == 0) return true;
    const Location& at = finding.subject_location;
    const auto seen = sightings_.find({at.path, at.line, finding.rule});
    const auto copies = copies_.find({source.file, source.line});
    return seen != sightings_.end() && copies != copies_.end() && seen->second >= copies->second;
}

std::optional<Remedy> RemedyPlanner::mend_nodes(const Finding& finding) const {
    const bool is_about_a_collider = finding.rule == Rule::collider_mismatch;
    const bool removes = finding.rule == Rule::duplicate;
    if (!finding.move && !removes && !(is_about_a_collider && finding.distance)) return std::nullopt;
    const Purpose purpose = is_about_a_collider ? Purpose::collider : Purpose::drawn;
    const NodeId subject = node_called(finding.subject, purpose);
    std::vector<NodeId> nodes;
    for (const std::string& id : removes ? finding.ids : finding.moved)
        nodes.push_back(node_called(id, purpose));
    if (subject == NodeId::none || std::count(nodes.begin(), nodes.end(), NodeId::none) > 0)
        return std::nullopt;

    Remedy remedy{.is_doubtful = !finding.move};
    if (removes) {
        // Of the copies, one that is not this file's to delete stays, or else the first.
        const auto rank = [&](NodeId node) { return std::pair((*tree_)[node].source.file == 0, node); };
        nodes.erase(std::min_element(nodes.begin(), nodes.end(),
                                     [&](NodeId a, NodeId b) { return rank(a) < rank(b); }));
    }
    const auto is_under_the_subject = [&](NodeId node) { return tree_->is_at_or_under(node, subject); };
    if (is_about_a_collider) {
        if (!finding.move) nodes = {subject};
    } else if (!removes && tree_->item_at(subject) == no_body &&
               std::all_of(nodes.begin(), nodes.end(), is_under_the_subject)) {
        nodes = {subject};
    } else {
        nodes = handles_of(std::move(nodes), remedy);
    }

    const NodeId other = finding.rule == Rule::collision ? node_called(finding.other, purpose) : NodeId::none;
    for (const NodeId node : nodes) {
        const std::optional<Change> change = removes ? change_of(node, Change::Action::remove, Vec3(0))
                                             : finding.move
                                                 ? change_of(node, Change::Action::move, *finding.move)
                                                 : fit_to_mesh(node);
        if (!change || !shows_in_every_copy(finding, node)) return std::nullopt;
        // It may be the instance that is in the wrong place, and other levels may use that file as it is.
        remedy.is_doubtful |= change->source.file != 0 && other != NodeId::none &&
                              !tree_->is_at_or_under(other, (*tree_)[node].owner);
        remedy.changes.push_back(*change);
    }
    return remedy;
}

}  // namespace plumb
