#include <fmt/format.h>

#include "rules/game/thresholds.hpp"
#include "rules/play/collider_gaps.hpp"
#include "rules/play/likeness.hpp"
#include "rules/play/thresholds.hpp"
#include "rules/play/walkable_floor.hpp"

namespace plumb {
namespace {

class PassableMeshSearch {
public:
    PassableMeshSearch(CheckContext& context, ColliderGaps& gaps)
        : context_(context),
          world_(context.world),
          tree_(context.shared<NodeTree>()),
          bodies_(context.shared<PhysicsBodies>()),
          sampler_(context.shared<SurfaceSamples>()),
          gaps_(gaps) {}

    void run() {
        look_at_meshes();
        look_at_falls();
        for (const PhysicsBody& body : bodies_.all()) look_at_walls_of(body);
    }

private:
    /// Of its area, what has no collider near it. Glass counts only if it `is_known_to_be_solid`.
    [[nodiscard]] double bare_share(NodeId node, bool is_known_to_be_solid = false) const {
        return share_of(
            sampler_.on(tree_[node].mesh->geometry, tree_.frame(node), 4), [&](const SurfaceSample& sample) {
                return (is_known_to_be_solid || material_of(tree_[node], sample.triangle).is_opaque) &&
                       !bodies_.covers(sample.point, play::covered_within);
            });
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

    /// Of the wrong size, perhaps, which is for another rule.
    [[nodiscard]] bool has_a_shape_of_its_own(const PhysicsBody& body, NodeId mesh) const {
        const Bounds drawn = gaps_.bounds_of_mesh(mesh);
        return std::any_of(body.colliders.begin(), body.colliders.end(), [&](BodyId collider) {
            return glm::distance(middle_of(body_bounds(world_, collider)), middle_of(drawn)) <
                   play::least_shift;
        });
    }

    /// The item that it is part of, or else itself.
    [[nodiscard]] NodeId whole_of(NodeId mesh) const {
        return tree_.item_at(mesh) == no_body ? mesh : node_id_of(world_, tree_.item_at(mesh));
    }

    [[nodiscard]] bool is_plain(NodeId node) const {
        return tree_[node].mesh->geometry.triangles.size() == 12;
    }

    /// Boxes of one material in one group are copies, whatever their sizes.
    using BlockKind = std::pair<NodeId, std::uint64_t>;
    [[nodiscard]] BlockKind block_kind_of(NodeId node) const {
        return {tree_[node].parent, material_of(tree_[node], 0).identity};
    }

    void look_at_meshes() {
        struct Copies {
            std::size_t solid = 0;
            std::vector<NodeId> bare;
        };
        std::map<MeshLikeness, Copies> by_likeness;
        std::map<BlockKind, std::pair<std::size_t, std::size_t>>
            blocks;  // How many are solid, and how many not.
        std::size_t solid = 0;
        std::vector<NodeId> loose;
        for (std::uint32_t index = 0; index < tree_.all().size(); ++index) {
            const NodeId node{index};
            if (!looks_solid(node) || gaps_.is_reported(node)) continue;
            Copies& copies = by_likeness[likeness_of(tree_, sampler_, node)];
            const PhysicsBody* const body = bodies_.owner_of(node);
            if (is_plain(node))
                ++(has_a_collider(node) ? blocks[block_kind_of(node)].first
                                        : blocks[block_kind_of(node)].second);
            if (has_a_collider(node) && !body->is_beside_its_meshes) {
                ++copies.solid;
                ++solid;
                if (body->meshes.size() > 1 && !body->has_unknown_parts &&
                    !has_a_shape_of_its_own(*body, node))
                    loose.push_back(node);
            } else if (has_a_collider(node) &&
                       (body->has_unknown_parts ||
                        meet(bodies_.bounds_of(*body), gaps_.bounds_of_mesh(node))) &&
                       body->meshes.size() == 1) {
                ++copies.solid;
                ++solid;
            } else {
                copies.bare.push_back(node);
            }
        }
        for (const auto& [likeness, copies] : by_likeness) {
            const bool is_odd = copies.solid >= std::max<std::size_t>(2, 3 * copies.bare.size());
            // Where several have none, it was meant.
            constexpr std::size_t several = 3;
            for (const NodeId node : copies.bare) {
                const auto [solid_blocks, bare_blocks] =
                    is_plain(node) ? blocks[block_kind_of(node)] : std::pair<std::size_t, std::size_t>();
                if (is_odd || solid_blocks >= std::max<std::size_t>(4, 4 * bare_blocks)) {
                    look_at_odd_copy(node);
                } else if (copies.bare.size() < several) {
                    loose.push_back(node);
                }
            }
        }
        if (solid >= 3) look_at_what_is_in_the_way(loose, solid);
    }

    void look_at_odd_copy(NodeId node) {
        if (bare_share(node, true) < 0.3) return;
        const auto& floor = context_.shared<WalkableFloor>();
        constexpr double out_of_reach = 3;
        if (!floor.empty() && floor.open_share() == 0 &&
            !meet(grown(floor.bounds(), out_of_reach), gaps_.bounds_of_mesh(node)))
            return;
        gaps_.report(Severity::warning, {whole_of(node)}, {&node, 1},
                     fmt::format("{} has no collider, though its copies have; give {} one like theirs",
                                 tree_.label(whole_of(node)), tree_[node].is_generated ? "its tile" : "it"));
    }

    /// A wall, a rail or a tower that the player walks through, in a level where such things are solid.
    void look_at_what_is_in_the_way(std::span<const NodeId> candidates, std::size_t solid) {
        const auto& floor = context_.shared<WalkableFloor>();
        const double tall = floor.empty() ? play::player_height : floor.player().height;
        const std::vector<NodeId> passed =
            parallel_collect<NodeId>(candidates.size(), 16, [&](std::size_t at, std::vector<NodeId>& found) {
                const NodeId node = candidates[at];
                const Bounds box = gaps_.bounds_of_mesh(node);
                if (size_of(box).y < tall / 2 || largest(size_of(box)) < tall ||
                    (!floor.empty() && !meet(box, grown(floor.bounds(), tall))) || tree_[node].is_generated ||
                    gaps_.is_scripted(node))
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
                if (area >= tall * tall / 2 && (squareness_of(samples) >= 0.7 || is_plain(node)) &&
                    bare_share(node) >= 0.5)
                    found.push_back(node);
            });
        if (4 * passed.size() > solid) return;
        for (const NodeId node : passed)
            gaps_.report(
                Severity::warning, {whole_of(node)}, {&node, 1},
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
            if (body != nullptr && !body->colliders.empty() && body->meshes.size() == 1 &&
                !body->is_beside_its_meshes)
                continue;
            if (static_cast<double>(falls) * floor.cell() < 2 * floor.player().radius || !looks_solid(node) ||
                gaps_.is_reported(node) || gaps_.is_scripted(node))
                continue;
            if (bare_share(node) >= 0.4)
                gaps_.report(
                    Severity::warning, {whole_of(node)}, {&node, 1},
                    fmt::format("{} goes on from a solid floor but has no collider, so the player falls "
                                "through it; give it one",
                                tree_.label(whole_of(node))));
        }
    }

    /// A building that was given a few plain shapes, of which some are lacking.
    void look_at_walls_of(const PhysicsBody& body) {
        if (tree_[body.node].kind != NodeKind::static_body || body.meshes.size() != 1 ||
            body.colliders.size() < 2 || body.has_unknown_parts || body.is_beside_its_meshes)
            return;
        const NodeId node = body.meshes[0];
        if (!looks_solid(node) || gaps_.is_reported(node) ||
            middling(size_of_mesh(tree_, sampler_, node)) < 2 * game::largest_prop)
            return;
        const auto& floor = context_.shared<WalkableFloor>();
        if (floor.empty()) return;
        const TriangleMesh& mesh = tree_[node].mesh->geometry;
        const double tall = floor.player().height;
        double length = 0;
        Bounds first;
        for (std::uint32_t triangle = 0; triangle < mesh.triangles.size(); ++triangle) {
            TriangleCorners corners = corners_of(mesh, triangle);
            for (Vec3& corner : corners) corner = tree_.frame(node).point(corner);
            const Bounds box = bounds_of(corners);
            const Vec3 area = area_of(corners);
            if (size_of(box).y < tall / 2 || std::abs(area.y) > 0.2 * glm::length(area) ||
                !material_of(tree_[node], triangle).is_opaque)
                continue;
            for (const double height : floor.heights_at(in_plan(middle_of(box)))) {
                const Vec3 point = at_height(in_plan(middle_of(box)), height + tall / 2);
                if (point.y < box.min.y || point.y > box.max.y || bodies_.covers(point, play::covered_within))
                    continue;
                length += glm::length(area) / size_of(box).y;
                if (is_empty(first)) first = grown(Bounds{point, point}, tall / 2);
            }
        }
        if (length >= 2 * tall)
            gaps_.report(Severity::warning, {body.node}, {&node, 1},
                         fmt::format("The player can walk through {:.0f} m of the walls of {}, which its "
                                     "colliders leave out; add shapes for those",
                                     length, tree_.label(whole_of(node))),
                         first);
    }

    CheckContext& context_;
    const WorldState& world_;
    const NodeTree& tree_;
    const PhysicsBodies& bodies_;
    const SurfaceSamples& sampler_;
    ColliderGaps& gaps_;
};

}  // namespace

void find_passable_meshes(CheckContext& context, ColliderGaps& gaps) {
    PassableMeshSearch(context, gaps).run();
}

}  // namespace plumb
