#pragma once

#include "rules/analyses/surface_samples.hpp"
#include "rules/play/physics_bodies.hpp"

namespace plumb {

/// A body's meshes and colliders, each as a box in metres along the axes of its largest mesh, with Y the
/// upright one.
struct ColliderFit {
    ColliderFit(const WorldState& world, const NodeTree& tree, const SurfaceSamples& sampler,
                const PhysicsBody& body);

    Frame frame;  ///< In the world, with unit axes.
    std::vector<NodeId> shown;
    std::vector<Bounds> meshes;     ///< For each of those.
    std::vector<Bounds> colliders;  ///< For each of the body's.
    Bounds all_meshes;
    Bounds all_colliders;
    /// Around the lowest third of the meshes, which a trunk or a post must cover, though not what it carries.
    Bounds foot;
    std::vector<SurfaceSample> samples;  ///< Of the opaque faces or a lone box, in the world.

    [[nodiscard]] Vec3 within(const Vec3& point) const { return (point - frame.origin) * frame.axes; }
};

/// If `collider` has the size of `mesh` and is not at its place: the move that takes it there.
std::optional<Vec3> shift_between(const Bounds& collider, const Bounds& mesh);
/// If `collider` has the very proportions of `mesh`, as one that was made from it has: how many times as
/// large.
std::optional<double> scale_between(const Bounds& collider, const Bounds& mesh);
/// How far the face of one box that is farthest from the other's lies from it.
inline double misfit_of(const Bounds& a, const Bounds& b) {
    return largest(glm::max(glm::abs(a.min - b.min), glm::abs(a.max - b.max)));
}

}  // namespace plumb
