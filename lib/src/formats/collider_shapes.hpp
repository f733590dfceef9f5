#pragma once

#include <memory>
#include <plumb/scene.hpp>

#include "geometry/frame.hpp"

namespace plumb {

class MeshCache;

/// A collider as engines describe one.
struct ColliderShape {
    enum class Form : std::uint8_t {
        mesh,
        hull,  ///< Of its mesh.
        box,   ///< A cube of 1 m around the origin.
        cylinder,
        capsule
    };

    Form form = Form::mesh;
    std::shared_ptr<const Mesh> mesh;
    Frame frame;  ///< In its node's.
    double top_radius = 0;
    double bottom_radius = 0;
    double height = 0;  ///< Along Y and around the origin; of a capsule, between the centres of its ends.
};

inline ColliderShape box_collider(const Vec3& size) {
    return {.form = ColliderShape::Form::box,
            .frame = {Vec3(0), Mat3(size.x, 0, 0, 0, size.y, 0, 0, 0, size.z)}};
}
inline ColliderShape cylinder_collider(double radius, double height) {
    return {ColliderShape::Form::cylinder, nullptr, {}, radius, radius, height};
}
/// With no height it is a sphere.
inline ColliderShape capsule_collider(double radius, double height) {
    return {ColliderShape::Form::capsule, nullptr, {}, radius, radius, height};
}
/// What is behind an endless plane, as far as 10 km from the origin. `normal` has length 1.
ColliderShape plane_collider(const Vec3& normal, double offset);

/// In the shape's `frame`; null if it has no faces. A round one is true to `error`, in units of that frame,
/// unless its radius is over 50,000 times that.
std::shared_ptr<const Mesh> mesh_of_collider(const ColliderShape& shape, double error, MeshCache& cache);

}  // namespace plumb
