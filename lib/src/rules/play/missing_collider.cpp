#include <fmt/format.h>

#include "rules/game/scene_kind.hpp"
#include "rules/play/collider_gaps.hpp"
#include "rules/play/thresholds.hpp"

namespace plumb {
namespace {

/// Finds the shapes that are there, and stop nothing.
class IdleShapeSearch {
public:
    IdleShapeSearch(CheckContext& context, ColliderGaps& gaps)
        : world_(context.world),
          tree_(context.shared<NodeTree>()),
          bodies_(context.shared<PhysicsBodies>()),
          sampler_(context.shared<SurfaceSamples>()),
          gaps_(gaps) {}

    void run() {
        for (const PhysicsBody& body : bodies_.all()) look_at_body(body);
        look_at_copies_of_bodies();
        for (std::uint32_t index = 0; index < tree_.all().size(); ++index) look_at_shape(NodeId{index});
    }

private:
    /// Whether some other collider does the work for all that is shown.
    [[nodiscard]] bool are_covered(std::span<const NodeId> meshes) const {
        const auto is_covered = [&](NodeId mesh) {
            return tree_[mesh].is_hidden ||
                   share_of(sampler_.on(tree_[mesh].mesh->geometry, tree_.frame(mesh), 8),
                            [&](const SurfaceSample& sample) {
                                return bodies_.covers(sample.point, play::covered_within / 3);
                            }) > 0.8;
        };
        return !meshes.empty() && std::all_of(meshes.begin(), meshes.end(), is_covered);
    }

    void look_at_body(const PhysicsBody& body) {
        const Node& node = tree_[body.node];
        if (!body.colliders.empty() || body.has_unknown_parts || node.is_hidden ||
            gaps_.is_scripted(body.node))
            return;
        const auto has_a_script = [&](NodeId shape) { return tree_[shape].has_script; };
        // With no shape at all and nothing to show, it is a base for other scenes or only a folder.
        if (std::any_of(body.shapes.begin(), body.shapes.end(), has_a_script) ||
            (body.shapes.empty() && (body.meshes.empty() || node.kind == NodeKind::trigger)) ||
            are_covered(body.meshes))
            return;
        const NodeId shape = body.shapes.empty() ? body.node : body.shapes[0];
        if (tree_[shape].is_disabled && node.kind == NodeKind::trigger) return;
        const std::string who = tree_.label(body.node);
        gaps_.report(
            tree_[shape].is_disabled || body.shapes.empty() || body.meshes.empty() ? Severity::warning
                                                                                   : Severity::error,
            {shape, body.node}, body.meshes,
            body.shapes.empty()
                ? fmt::format("{} is a body with no collision shape, so things pass through it; add one", who)
            : tree_[shape].is_disabled
                ? fmt::format("The collision shape of {} is disabled, so things pass through it; enable it",
                              who)
                : fmt::format(
                      "The collision shape of {} is empty, so things pass through it; give it a shape", who));
    }

    /// A shape that works in the other copies of a prop was broken in this one, script or no script.
    void look_at_copies_of_bodies() {
        std::map<std::pair<const Mesh*, std::size_t>, std::vector<const PhysicsBody*>> by_make;
        for (const PhysicsBody& body : bodies_.all()) {
            const Node& node = tree_[body.node];
            if (is_solid_kind(node.kind) && !node.is_hidden && !body.meshes.empty() &&
                !body.has_unknown_parts)
                by_make[{tree_[body.meshes[0]].mesh.get(), body.shapes.size()}].push_back(&body);
        }
        for (const auto& [make, copies] : by_make) {
            for (std::size_t shape = 0; shape < make.second; ++shape) {
                std::vector<const PhysicsBody*> broken = copies;
                std::erase_if(broken, [&](const PhysicsBody* body) {
                    return !tree_[body->shapes[shape]].is_disabled &&
                           !tree_.colliders_at(body->shapes[shape]).empty();
                });
                for (const PhysicsBody* body : broken) {
                    const NodeId own = body->shapes[shape];
                    if (copies.size() < 3 * broken.size() || gaps_.is_reported(body->meshes[0]) ||
                        tree_[body->meshes[0]].is_hidden || are_covered(body->meshes))
                        continue;
                    gaps_.report(
                        Severity::warning, {own, body->node}, body->meshes,
                        fmt::format("The collision shape {} is {}, while those of its copies work; make "
                                    "it like theirs",
                                    tree_.label(own), tree_[own].is_disabled ? "disabled" : "empty"));
                }
            }
        }
    }

    void look_at_shape(NodeId shape) {
        const Node& node = tree_[shape];
        if (node.kind != NodeKind::shape || node.parent == NodeId::none || node.is_disabled ||
            tree_.colliders_at(shape).empty())
            return;
        if (is_a_body(tree_[node.parent].kind) || tree_[node.parent].has_unknown_shape ||
            tree_[node.parent].has_script || node.has_script)
            return;
        std::vector<NodeId> meshes;
        const Bounds own = body_bounds(world_, tree_.colliders_at(shape)[0]);
        for (std::uint32_t index = index_of(node.parent); index < tree_.end_of(node.parent); ++index) {
            const NodeId other{index};
            if (tree_[other].mesh && !tree_[other].is_hidden && meet(own, gaps_.bounds_of_mesh(other)))
                meshes.push_back(other);
        }
        if (are_covered(meshes) || (meshes.empty() && bodies_.covers(middle_of(own), 0))) return;
        gaps_.report(
            Severity::warning, {shape}, meshes,
            fmt::format(
                "The collision shape {} does nothing, since its parent is no body; put it directly under one",
                tree_.label(shape)));
    }

    const WorldState& world_;
    const NodeTree& tree_;
    const PhysicsBodies& bodies_;
    const SurfaceSamples& sampler_;
    ColliderGaps& gaps_;
};

}  // namespace

void check_missing_collider(CheckContext& context) {
    const std::vector<Node>& nodes = authored(context.world).nodes;
    if (std::none_of(nodes.begin(), nodes.end(),
                     [](const Node& node) { return node.kind == NodeKind::shape || is_a_body(node.kind); }))
        return;
    ColliderGaps gaps(context);
    IdleShapeSearch(context, gaps).run();
    if (is_a_level(context) && has_static_colliders(context.world)) find_passable_meshes(context, gaps);
    context.add(std::move(gaps.findings));
}

}  // namespace plumb
