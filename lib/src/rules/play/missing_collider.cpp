#include <fmt/format.h>

#include "rules/game/scene_kind.hpp"
#include "rules/game/sizes.hpp"
#include "rules/play/likeness.hpp"
#include "rules/play/thresholds.hpp"
#include "rules/play/walkable_floor.hpp"

namespace plumb {
namespace {

class MissingColliderSearch {
public:
    explicit MissingColliderSearch(CheckContext& context)
        : context_(context),
          world_(context.world),
          tree_(context.shared<NodeTree>()),
          bodies_(context.shared<PhysicsBodies>()),
          sampler_(context.shared<SurfaceSamples>()),
          is_in_a_level_(is_a_level(context)),
          is_explained_(tree_.all().size()) {}

    void run() {
        for (const PhysicsBody& body : bodies_.all()) look_at_body(body);
        look_at_copies_of_bodies();
        for (std::uint32_t index = 0; index < tree_.all().size(); ++index) look_at_shape(NodeId{index});
        if (is_in_a_level_ && has_static_colliders(world_)) {
            look_at_meshes();
            look_at_falls();
        }
        context_.add(std::move(findings_));
    }

private:
    /// A script on it, or on the root of the prop that it is in, may fill a shape or switch it on.
    [[nodiscard]] bool is_scripted(NodeId node) const {
        for (NodeId at = node; at != NodeId::none; at = tree_[at].parent) {
            const bool is_the_root = tree_[at].parent == NodeId::none;
            if (tree_[at].has_script && !(is_the_root && is_in_a_level_)) return true;
        }
        return false;
    }

    [[nodiscard]] std::vector<SurfaceSample> bare_samples(NodeId node, double& share) const {
        std::vector<SurfaceSample> bare;
        share = share_of(sampler_.on(tree_[node].mesh->geometry, tree_.frame(node), 4),
                         [&](const SurfaceSample& sample) {
                             if (!material_of(tree_[node], sample.triangle).is_opaque ||
                                 bodies_.covers(sample.point, play::covered_within))
                                 return false;
                             bare.push_back(sample);
                             return true;
                         });
        return bare;
    }

    [[nodiscard]] Bounds bounds_of_mesh(NodeId node) const {
        return bounds_in(tree_.frame(node), sampler_.bounds_of(tree_[node].mesh->geometry));
    }

    /// Once for each place that it is written in.
    void report(Severity severity, std::initializer_list<NodeId> nodes, std::span<const NodeId> meshes,
                const std::string& message) {
        Bounds region;
        for (const NodeId mesh : meshes) {
            is_explained_[index_of(mesh)] = true;
            region = merged(region, bounds_of_mesh(mesh));
        }
        std::optional<Finding> finding = tree_.begin(Rule::missing_collider, severity, nodes);
        if (!finding) return;
        const Location& place = finding->subject_location;
        if (!reported_.emplace(place.path, place.node.empty() ? finding->subject : place.node).second) return;
        finding->point = is_empty(region) ? tree_.frame(*nodes.begin()).origin : middle_of(region);
        finding->region = is_empty(region)
                              ? grown(Bounds{*finding->point, *finding->point}, play::least_solid_width)
                              : region;
        if (const BodyId item = meshes.empty() ? no_body : tree_.item_at(meshes[0]);
            item != no_body && object_of(world_, item).id != finding->subject)
            finding->other = object_of(world_, item).id;
        finding->message = message;
        findings_.push_back(std::move(*finding));
    }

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
        if (!body.colliders.empty() || body.has_unknown_parts || node.is_hidden || is_scripted(body.node))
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
        report(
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
                    if (copies.size() < 3 * broken.size() || is_explained_[index_of(body->meshes[0])] ||
                        tree_[body->meshes[0]].is_hidden || are_covered(body->meshes))
                        continue;
                    report(Severity::warning, {own, body->node}, body->meshes,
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
            if (tree_[other].mesh && !tree_[other].is_hidden && meet(own, bounds_of_mesh(other)))
                meshes.push_back(other);
        }
        if (are_covered(meshes) || (meshes.empty() && bodies_.covers(middle_of(own), 0))) return;
        report(
            Severity::warning, {shape}, meshes,
            fmt::format(
                "The collision shape {} does nothing, since its parent is no body; put it directly under one",
                tree_.label(shape)));
    }

    /// Whether a player would take it for solid, and nothing says that it is something else.
    [[nodiscard]] bool looks_solid(NodeId node) const {
        const Node& own = tree_[node];
        if (!own.mesh || own.is_hidden || own.is_proxy || own.is_level_of_detail || own.moves) return false;
        const Vec3 size = size_of_mesh(tree_, sampler_, node);
        return largest(size) >= play::least_solid_length && middling(size) >= play::least_solid_width;
    }

    [[nodiscard]] bool has_a_collider(NodeId node) const {
        const PhysicsBody* const body = bodies_.owner_of(node);
        return body != nullptr && (!body->colliders.empty() || body->has_unknown_parts);
    }

    /// The item that it is part of, or else itself.
    [[nodiscard]] NodeId whole_of(NodeId mesh) const {
        return tree_.item_at(mesh) == no_body ? mesh : node_id_of(world_, tree_.item_at(mesh));
    }

    void look_at_meshes() {
        struct Copies {
            std::size_t solid = 0;
            std::vector<NodeId> bare;
        };
        std::map<MeshLikeness, Copies> by_likeness;
        std::size_t solid = 0;
        std::vector<NodeId> loose;
        for (std::uint32_t index = 0; index < tree_.all().size(); ++index) {
            const NodeId node{index};
            if (!looks_solid(node) || is_explained_[index]) continue;
            Copies& copies = by_likeness[likeness_of(tree_, sampler_, node)];
            const PhysicsBody* const body = bodies_.owner_of(node);
            if (has_a_collider(node) && !body->is_beside_its_meshes) {
                ++copies.solid;
                ++solid;
                if (body->meshes.size() > 1 && !body->has_unknown_parts) loose.push_back(node);
            } else if (has_a_collider(node) &&
                       (body->has_unknown_parts || meet(bodies_.bounds_of(*body), bounds_of_mesh(node))) &&
                       body->meshes.size() == 1) {
                ++copies.solid;
                ++solid;
            } else {
                copies.bare.push_back(node);
            }
        }
        for (const auto& [likeness, copies] : by_likeness) {
            const bool is_odd = copies.solid >= std::max<std::size_t>(2, 3 * copies.bare.size());
            for (const NodeId node : copies.bare) is_odd ? look_at_odd_copy(node) : loose.push_back(node);
        }
        if (solid >= 3) look_at_what_is_in_the_way(loose, solid);
    }

    void look_at_odd_copy(NodeId node) {
        double share = 0;
        static_cast<void>(bare_samples(node, share));
        if (share < 0.3) return;
        const auto& floor = context_.shared<WalkableFloor>();
        constexpr double out_of_reach = 3;
        if (!floor.empty() && floor.open_share() == 0 &&
            !meet(grown(floor.bounds(), out_of_reach), bounds_of_mesh(node)))
            return;
        report(Severity::warning, {whole_of(node)}, {&node, 1},
               fmt::format("{} has no collider, though its copies have; give it one like theirs",
                           tree_.label(whole_of(node))));
    }

    /// A wall, a rail or a tower that the player walks through, in a level where such things are solid.
    void look_at_what_is_in_the_way(std::span<const NodeId> candidates, std::size_t solid) {
        const auto& floor = context_.shared<WalkableFloor>();
        const double tall = floor.empty() ? play::player_height : floor.player().height;
        const std::vector<NodeId> passed =
            parallel_collect<NodeId>(candidates.size(), 16, [&](std::size_t at, std::vector<NodeId>& found) {
                const NodeId node = candidates[at];
                const Bounds box = bounds_of_mesh(node);
                if (size_of(box).y < tall / 2 || largest(size_of(box)) < tall ||
                    (!floor.empty() && !meet(box, grown(floor.bounds(), tall))) || tree_[node].is_generated ||
                    is_scripted(node))
                    return;
                const std::vector<SurfaceSample> samples =
                    sampler_.on(tree_[node].mesh->geometry, tree_.frame(node));
                const auto is_at_body_height = [&](const SurfaceSample& sample) {
                    // With no player, any solid floor may be walked on.
                    if (floor.empty()) {
                        const auto under = bodies_.first_obstacle({sample.point, {0, -1, 0}, 0, tall});
                        return under && under->crossing.distance > tall / 5;
                    }
                    const std::vector<double> heights = floor.heights_at(in_plan(sample.point));
                    return std::any_of(heights.begin(), heights.end(), [&](double height) {
                        return sample.point.y > height + tall / 5 && sample.point.y < height + tall;
                    });
                };
                double area = 0;
                for (const SurfaceSample& sample : samples) {
                    if (is_at_body_height(sample) && material_of(tree_[node], sample.triangle).is_opaque &&
                        !bodies_.covers(sample.point, play::covered_within))
                        area += sample.area;
                }
                double share = 0;
                if (area >= tall * tall / 2 && squareness_of(samples) >= 0.7 &&
                    !bare_samples(node, share).empty() && share >= 0.5)
                    found.push_back(node);
            });
        if (4 * passed.size() > solid) return;
        for (const NodeId node : passed)
            report(Severity::warning, {whole_of(node)}, {&node, 1},
                   fmt::format("The player can walk through {}, while the floor and walls around it are "
                               "solid; give it a collider",
                               tree_.label(whole_of(node))));
    }

    /// Floor that is drawn where the player steps off the solid one.
    void look_at_falls() {
        const auto& floor = context_.shared<WalkableFloor>();
        const double step = floor.empty() ? 0 : floor.player().height / 4;
        std::map<BodyId, std::size_t> falls_through;
        for (const WalkableFloor::Fall& fall : floor.falls()) {
            const Vec3 start = fall.point + Vec3(0, step, 0);
            const std::optional<FirstCrossing> drawn = first_crossing(
                world_, Purpose::drawn, {start, {0, -1, 0}, 0, 1.5 * step}, [&](const Ref& ref) {
                    const Node* const node = node_of(world_, ref.body);
                    return node != nullptr && !node->is_proxy && !node->moves;
                });
            if (drawn && std::abs(glm::normalize(drawn->crossing.normal).y) > 0.9 &&
                !bodies_.first_obstacle({start, {0, -1, 0}, 0, 4 * step}))
                ++falls_through[drawn->ref.body];
        }
        for (const auto& [item, falls] : falls_through) {
            NodeId node = node_id_of(world_, item);
            while (!tree_[node].mesh && index_of(node) + 1 < tree_.end_of(node_id_of(world_, item)))
                node = NodeId{index_of(node) + 1};
            // A body that has a collider, but the wrong one, is for another rule.
            const PhysicsBody* const body = bodies_.owner_of(node);
            if (body != nullptr && !body->colliders.empty() && body->meshes.size() == 1) continue;
            if (static_cast<double>(falls) * floor.cell() < 2 * floor.player().radius || !looks_solid(node) ||
                is_explained_[index_of(node)] || is_scripted(node))
                continue;
            double share = 0;
            static_cast<void>(bare_samples(node, share));
            if (share >= 0.4)
                report(Severity::warning, {whole_of(node)}, {&node, 1},
                       fmt::format("{} goes on from a solid floor but has no collider, so the player falls "
                                   "through it; give it one",
                                   tree_.label(whole_of(node))));
        }
    }

    CheckContext& context_;
    const WorldState& world_;
    const NodeTree& tree_;
    const PhysicsBodies& bodies_;
    const SurfaceSamples& sampler_;
    bool is_in_a_level_;
    std::vector<bool> is_explained_;  ///< By node: a finding about its mesh has been made.
    std::set<std::pair<std::string, std::string>> reported_;
    Findings findings_;
};

}  // namespace

void check_missing_collider(CheckContext& context) {
    const std::vector<Node>& nodes = authored(context.world).nodes;
    if (std::any_of(nodes.begin(), nodes.end(),
                    [](const Node& node) { return node.kind == NodeKind::shape || is_a_body(node.kind); }))
        MissingColliderSearch(context).run();
}

}  // namespace plumb
