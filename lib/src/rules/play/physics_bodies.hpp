#pragma once

#include "rules/analyses/node_tree.hpp"
#include "rules/game/sizes.hpp"
#include "world/queries/ray_walk.hpp"

namespace plumb {

struct PhysicsBody {
    NodeId node;
    std::vector<NodeId> shapes;     ///< Its children that are, whether or not they work.
    std::vector<BodyId> colliders;  ///< Those that are not disabled.
    std::vector<NodeId> meshes;  ///< What it stands for, hidden or not: those under it, or else its parent's.
    bool is_beside_its_meshes = false;  ///< They are only its siblings', so it may as well be a fence.
    bool has_unknown_parts = false;
};

/// The bodies and triggers of a scene, each with its shapes and its own meshes.
class PhysicsBodies {
public:
    explicit PhysicsBodies(CheckContext& context);

    [[nodiscard]] const std::vector<PhysicsBody>& all() const { return bodies_; }
    /// The one that is at `node`; null if none is.
    [[nodiscard]] const PhysicsBody* at(NodeId node) const {
        return node == NodeId::none || places_[index_of(node)] == no_place
                   ? nullptr
                   : &bodies_[places_[index_of(node)]];
    }
    /// The one whose mesh `node` draws; null if there is none.
    [[nodiscard]] const PhysicsBody* owner_of(NodeId node) const { return at(owners_[index_of(node)]); }
    [[nodiscard]] bool has_colliders() const { return has_colliders_; }

    /// Calls `visit` with each collider near `box` that stops a player and stays in place or is moved by
    /// animation, until it returns false.
    bool for_obstacles_near(const Bounds& box, FunctionRef<bool(BodyId)> visit) const;
    /// Whether one of those is within `reach` of a point, or around it.
    [[nodiscard]] bool covers(const Vec3& point, double reach) const;
    /// The first of those along a ray, of a layer in `mask`.
    [[nodiscard]] std::optional<FirstCrossing> first_obstacle(const Ray& ray, std::uint32_t mask = ~0U) const;
    [[nodiscard]] std::uint32_t layers_of(BodyId collider) const;
    [[nodiscard]] Bounds bounds_of(const PhysicsBody& body) const;

private:
    static constexpr std::uint32_t no_place = 0xffffffff;

    void give_meshes();

    const WorldState& world_;
    const NodeTree& tree_;
    std::vector<PhysicsBody> bodies_;    ///< By node.
    std::vector<std::uint32_t> places_;  ///< For each node, where it is among those.
    std::vector<NodeId> owners_;
    BoxTree movers_;  ///< The colliders of doors, lifts and frozen bodies.
    bool has_colliders_ = false;
};

/// Whether `solid` is within `reach` of a point, or around it.
bool is_at(const Solid& solid, const Vec3& point, double reach);

/// Whether a collider stands for a plane that has no end.
inline bool is_boundless(const Solid& collider) {
    return middling(size_of(collider.bounds)) >= 10'000;
}

inline bool is_solid_kind(NodeKind kind) {
    return is_a_body(kind) && kind != NodeKind::trigger;
}

}  // namespace plumb
