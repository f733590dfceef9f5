#include "formats/mesh_poser.hpp"

#include <glm/gtc/quaternion.hpp>
#include <glm/matrix.hpp>

#include "geometry/tolerances.hpp"

namespace plumb {
namespace {

/// A scale under this is 0. It leaves room above the least that an item may have.
constexpr double least_scale = 10 * tolerances::rounding;
/// A turn that was saved in single precision has up to this much shear.
constexpr double shear_of_rounding = 2e-7;

/// The longest cross product of two columns: of a flat frame, the normal of its plane.
Vec3 widest_normal(const Mat3& axes) {
    Vec3 widest{0};
    for (int column = 0; column < 3; ++column) {
        const Vec3 normal = glm::cross(axes[column], axes[(column + 1) % 3]);
        if (glm::dot(normal, normal) > glm::dot(widest, widest)) widest = normal;
    }
    return widest;
}

/// A QR decomposition by Gram-Schmidt. A mirror goes into the scale along X.
void set_rotation_scale_and_shear(Item& item, const Mat3& axes) {
    Mat3 rotation;
    rotation[0] = glm::normalize(axes[0]) * (glm::determinant(axes) < 0 ? -1.0 : 1.0);
    rotation[2] = glm::normalize(glm::cross(rotation[0], axes[1]));
    rotation[1] = glm::cross(rotation[2], rotation[0]);
    const Mat3 upper = glm::transpose(rotation) * axes;
    item.scale = {upper[0].x, upper[1].y, upper[2].z};
    item.shear = {upper[1].x / upper[1].y, upper[2].x / upper[2].z, upper[2].y / upper[2].z};
    if (largest(glm::abs(item.shear)) <= shear_of_rounding) item.shear = Vec3(0);
    if (rotation == Mat3(1)) return;
    const glm::dquat turned = glm::quat_cast(rotation);
    item.rotation = Quaternion{turned.x, turned.y, turned.z, turned.w};
}

}  // namespace

bool leaves_no_surface(const Mat3& axes) {
    const double longest = std::max({glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2])});
    return longest <= least_scale || glm::length(widest_normal(axes)) <= least_scale * longest;
}

void MeshPoser::pose(Item& item, const std::shared_ptr<const Mesh>& mesh, Frame frame) {
    item.mesh = mesh;
    item.position = frame.origin;
    const Vec3 normal = widest_normal(frame.axes);
    if (std::abs(glm::determinant(frame.axes)) <= least_scale * glm::length(normal)) {
        // The mesh loses the direction that the frame takes to nothing, so the frame may take that anywhere.
        const Vec3 lost = glm::normalize(widest_normal(glm::transpose(frame.axes)));
        item.mesh = flattened(mesh, lost);
        frame.axes += glm::outerProduct(normal / std::sqrt(glm::length(normal)), lost);
    }
    set_rotation_scale_and_shear(item, frame.axes);
}

std::shared_ptr<const Mesh> MeshPoser::flattened(const std::shared_ptr<const Mesh>& mesh, const Vec3& along) {
    std::shared_ptr<const Mesh>& known = flat_[{mesh, along.x, along.y, along.z}];
    if (known) return known;
    const auto& [vertices, triangles] = mesh->geometry;
    if (!size_.admits(vertices.size(), sizeof(Vec3)) || !size_.admits(triangles.size(), sizeof triangles[0]))
        throw Error(DecodedSize::refusal());
    Mesh flat{mesh->geometry, mesh->faces};
    for (Vec3& vertex : flat.geometry.vertices) vertex -= along * glm::dot(vertex, along);
    return known = std::make_shared<const Mesh>(std::move(flat));
}

}  // namespace plumb
