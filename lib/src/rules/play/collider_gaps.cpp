#include "rules/play/collider_gaps.hpp"

#include "rules/game/scene_kind.hpp"
#include "rules/play/thresholds.hpp"

namespace plumb {

ColliderGaps::ColliderGaps(CheckContext& context)
    : context_(context),
      world_(context.world),
      tree_(context.shared<NodeTree>()),
      sampler_(context.shared<SurfaceSamples>()),
      is_in_a_level_(is_a_level(context)),
      is_reported_(tree_.all().size()) {}

bool ColliderGaps::is_scripted(NodeId node) const {
    for (NodeId at = node; at != NodeId::none; at = tree_[at].parent) {
        const bool is_the_root = tree_[at].parent == NodeId::none;
        if (tree_[at].has_script && !(is_the_root && is_in_a_level_)) return true;
    }
    return false;
}

Bounds ColliderGaps::bounds_of_mesh(NodeId node) const {
    return bounds_in(tree_.frame(node), sampler_.bounds_of(tree_[node].mesh->geometry));
}

void ColliderGaps::point_into_its_file(NodeId instance, Finding& finding) const {
    const NodeId child{index_of(instance) + 1};
    if (index_of(child) >= tree_.end_of(instance) || tree_[child].owner != instance) return;
    Location inside = context_.location_of(tree_[child].source, finding.subject, child);
    if (inside.path.empty() || !inside.pointer.empty() || inside.line == 0) return;
    inside.node = ".";
    finding.subject_location = std::move(inside);
}

void ColliderGaps::report(Severity severity, std::initializer_list<NodeId> nodes,
                          std::span<const NodeId> meshes, const std::string& message, Bounds region) {
    const bool is_given = !is_empty(region);
    for (const NodeId mesh : meshes) {
        is_reported_[index_of(mesh)] = true;
        if (!is_given) region = merged(region, bounds_of_mesh(mesh));
    }
    std::optional<Finding> finding = tree_.begin(Rule::missing_collider, severity, nodes);
    if (!finding) return;
    const Location& place = finding->subject_location;
    if (!places_.emplace(place.path, place.node.empty() ? finding->subject : place.node).second) return;
    if (const Mesh* const mesh = meshes.empty() ? nullptr : tree_[meshes[0]].mesh.get()) {
        // What the root of a prop lacks, it lacks wherever it is used.
        const Node& own = tree_[*nodes.begin()];
        if (own.is_instance && is_a_body(own.kind)) {
            if (!reused_.insert(mesh).second) return;
            point_into_its_file(*nodes.begin(), *finding);
        }
        finding->shape = static_cast<std::uint32_t>(mesh->geometry.triangles.size());
    }
    finding->point = is_empty(region) ? tree_.frame(*nodes.begin()).origin : middle_of(region);
    finding->region =
        is_empty(region) ? grown(Bounds{*finding->point, *finding->point}, play::least_solid_width) : region;
    if (const BodyId item = meshes.empty() ? no_body : tree_.item_at(meshes[0]);
        item != no_body && object_of(world_, item).id != finding->subject)
        finding->other = object_of(world_, item).id;
    finding->message = message;
    findings.push_back(std::move(*finding));
}

}  // namespace plumb
