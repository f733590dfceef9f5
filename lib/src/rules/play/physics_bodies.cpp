#include "rules/play/physics_bodies.hpp"

#include "solids/nearest_point.hpp"
#include "solids/surface.hpp"

namespace plumb {

bool is_at(const Solid& solid, const Vec3& point, double reach) {
    return meet(grown(solid.bounds, reach), {point, point}) &&
           (nearest_point(solid, point, reach).distance <= reach || contains(solid, point));
}

PhysicsBodies::PhysicsBodies(CheckContext& context)
    : world_(context.world),
      tree_(context.shared<NodeTree>()),
      places_(tree_.all().size(), no_place),
      owners_(places_.size(), NodeId::none) {
    for (std::uint32_t index = 0; index < tree_.all().size(); ++index) {
        const NodeId node{index};
        has_colliders_ |= !tree_.colliders_at(node).empty();
        if (!is_a_body(tree_[node].kind)) continue;
        places_[index] = static_cast<std::uint32_t>(bodies_.size());
        PhysicsBody& body = bodies_.emplace_back(PhysicsBody{node});
        const auto add_colliders = [&](NodeId holder) {
            body.has_unknown_parts |= tree_[holder].has_unknown_shape;
            if (!tree_[holder].is_disabled)
                body.colliders.insert(body.colliders.end(), tree_.colliders_at(holder).begin(),
                                      tree_.colliders_at(holder).end());
        };
        add_colliders(node);
        tree_.for_children(node, [&](NodeId child) {
            if (tree_[child].kind == NodeKind::shape) add_colliders(body.shapes.emplace_back(child));
        });
        if (tree_[node].kind != NodeKind::kinematic_body && !tree_[node].is_frozen) continue;
        for (const BodyId collider : body.colliders) movers_.set(collider, body_bounds(world_, collider));
    }
    give_meshes();
}

void PhysicsBodies::give_meshes() {
    const std::span<const Node> nodes = tree_.all();
    std::vector<std::uint32_t> shown_before{0};
    for (const Node& node : nodes)
        shown_before.push_back(
            shown_before.back() +
            ((node.mesh || node.has_unknown_shape) && node.kind != NodeKind::shape ? 1 : 0));
    // For each node, the body that the meshes under it belong to, and whether that is only beside them.
    std::vector<std::pair<NodeId, bool>> claims(nodes.size(), {NodeId::none, false});
    for (std::uint32_t index = 0; index < nodes.size(); ++index) {
        const Node& node = nodes[index];
        std::vector<NodeId> bare;
        tree_.for_children(NodeId{index}, [&](NodeId child) {
            if (is_solid_kind(tree_[child].kind) && tree_[child].kind != NodeKind::character &&
                !tree_[child].is_player && shown_before[index_of(child)] == shown_before[tree_.end_of(child)])
                bare.push_back(child);
        });
        if (node.parent != NodeId::none && !node.is_generated) claims[index] = claims[index_of(node.parent)];
        if (is_a_body(node.kind)) {
            claims[index] = {NodeId{index}, false};
        } else if (bare.size() == 1) {
            claims[index] = {bare[0], !node.mesh};
        }
        const auto [owner, is_beside] = claims[index];
        if (owner == NodeId::none || node.is_proxy || node.is_level_of_detail) continue;
        PhysicsBody& body = bodies_[places_[index_of(owner)]];
        body.has_unknown_parts |= node.has_unknown_shape;
        if (!node.mesh) continue;
        owners_[index] = owner;
        body.meshes.push_back(NodeId{index});
        body.is_beside_its_meshes = is_beside;
    }
}

bool PhysicsBodies::for_obstacles_near(const Bounds& box, FunctionRef<bool(BodyId)> visit) const {
    return for_things_near(
               world_, box, [&](const Ref& ref) { return visit(ref.body); }, Purpose::collider) &&
           movers_.query(box, visit);
}

bool PhysicsBodies::covers(const Vec3& point, double reach) const {
    return !for_obstacles_near(grown(Bounds{point, point}, reach), [&](BodyId collider) {
        return !is_at(solid_of(world_, {collider}), point, reach);
    });
}

std::optional<FirstCrossing> PhysicsBodies::first_obstacle(const Ray& ray, std::uint32_t mask) const {
    std::optional<FirstCrossing> first = first_crossing(
        world_, Purpose::collider, ray, [&](const Ref& ref) { return (layers_of(ref.body) & mask) != 0; });
    movers_.walk(ray.max_distance, RayEntry(ray), [&](BodyId collider) {
        const std::optional<Crossing> crossing = (layers_of(collider) & mask) != 0
                                                     ? nearest_crossing(solid_of(world_, {collider}), ray)
                                                     : std::nullopt;
        if (crossing && (!first || crossing->distance < first->crossing.distance))
            first = {{collider}, *crossing};
    });
    return first;
}

std::uint32_t PhysicsBodies::layers_of(BodyId collider) const {
    return tree_[body_of_collider(tree_.all(), node_id_of(world_, collider))].collision_layers;
}

Bounds PhysicsBodies::bounds_of(const PhysicsBody& body) const {
    Bounds bounds;
    for (const BodyId collider : body.colliders) bounds = merged(bounds, body_bounds(world_, collider));
    return bounds;
}

}  // namespace plumb
