#include "rules/play/collider_fit.hpp"

#include "rules/game/sizes.hpp"
#include "rules/play/thresholds.hpp"

namespace plumb {
namespace {

/// With unit axes that are square to each other, whatever the scale and shear of `axes`.
Mat3 square_axes(const Mat3& axes) {
    const Vec3 z = unit_or_zero(glm::cross(axes[0], axes[1]));
    if (z == Vec3(0)) return Mat3(1);
    const Vec3 x = glm::normalize(axes[0]);
    return upright_axes({x, glm::cross(z, x), z});
}

}  // namespace

ColliderFit::ColliderFit(const WorldState& world, const NodeTree& tree, const SurfaceSamples& sampler,
                         const PhysicsBody& body) {
    double longest = -1;
    for (const NodeId node : body.meshes) {
        if (tree[node].is_hidden) continue;
        shown.push_back(node);
        const Frame& own = tree.frame(node);
        const double length = glm::length(own.axes * size_of(sampler.bounds_of(tree[node].mesh->geometry)));
        if (length > longest * 1.001)
            std::tie(longest, frame) = std::pair(length, Frame{own.origin, square_axes(own.axes)});
    }
    const auto box_of = [&](const TriangleMesh& mesh, const Frame& placed) {
        const Frame relative{within(placed.origin), glm::transpose(frame.axes) * placed.axes};
        Bounds box;
        for (const Vec3& vertex : mesh.vertices) extend(box, relative.point(vertex));
        return box;
    };
    for (const NodeId node : shown) {
        all_meshes =
            merged(all_meshes, meshes.emplace_back(box_of(tree[node].mesh->geometry, tree.frame(node))));
        const bool is_plain = shown.size() == 1 && tree[node].mesh->geometry.triangles.size() == 12;
        for (const SurfaceSample& sample :
             sampler.on(tree[node].mesh->geometry, tree.frame(node), shown.size() > 8 ? 8 : 2)) {
            if (is_plain || material_of(tree[node], sample.triangle).is_opaque) samples.push_back(sample);
        }
    }
    for (const BodyId collider : body.colliders) {
        const Solid solid = solid_of(world, {collider});
        colliders.push_back(solid.is_mesh() ? box_of(solid.mesh->geometry(), solid.frame)
                                            : bounds_in({within(solid.frame.origin),
                                                         glm::transpose(frame.axes) * solid.frame.axes},
                                                        {-solid.half, solid.half}));
        all_colliders = merged(all_colliders, colliders.back());
    }
    const double third = all_meshes.min.y + size_of(all_meshes).y / 3;
    for (const NodeId node : shown) {
        const Frame& own = tree.frame(node);
        for (const Vec3& vertex : tree[node].mesh->geometry.vertices) {
            if (const Vec3 point = within(own.point(vertex)); point.y <= third) extend(foot, point);
        }
    }
}

std::optional<double> scale_between(const Bounds& collider, const Bounds& mesh) {
    const double scale = largest(size_of(collider)) / largest(size_of(mesh));
    const Vec3 wanted = size_of(mesh) * scale;
    return largest(glm::abs(size_of(collider) - wanted) - wanted * 0.01) <= 1e-4 ? std::optional(scale)
                                                                                 : std::nullopt;
}

std::optional<Vec3> shift_between(const Bounds& collider, const Bounds& mesh) {
    const Vec3 size = size_of(mesh);
    Vec3 shift{0};
    bool matters = false;
    int loose_axes = 0;
    for (int axis = 0; axis < 3; ++axis) {
        const double own = size_of(collider)[axis];
        if (std::abs(own - size[axis]) <= 0.15 * std::max(own, size[axis]) + 0.02) {
            shift[axis] = middle_of(mesh)[axis] - middle_of(collider)[axis];
            const double at_least = std::abs(shift[axis]) - std::abs(own - size[axis]) / 2;
            matters |= at_least >= std::min(play::least_shift, 0.75 * largest(size));
            continue;
        }
        // A sheet's collider is given some thickness, to either side.
        if (++loose_axes > 1 || size[axis] > middling(size) / 5) return std::nullopt;
        shift[axis] = std::max(mesh.min[axis] - collider.max[axis], 0.0) +
                      std::min(mesh.max[axis] - collider.min[axis], 0.0);
        matters |= std::abs(shift[axis]) >= play::least_shift;
    }
    return matters ? std::optional(shift) : std::nullopt;
}

}  // namespace plumb
