#include "index/mesh_tree.hpp"

#include "geometry/polygon.hpp"

namespace plumb {
namespace {

/// Which side of the edge the plan's origin is on. A tie is broken as if the origin lay a hair toward +X, and
/// less toward +Z, so the triangles around an edge or a corner never both claim it.
bool origin_is_in_front(const Vec2& from, const Vec2& to) {
    const double side = cross(from, to);
    if (side != 0) return side > 0;
    return from.y != to.y ? from.y > to.y : to.x > from.x;
}

Bounds bounds_unless_a_sliver(const TriangleMesh& mesh, std::uint32_t triangle) {
    constexpr double least_sine = 1e-12;
    const auto [a, b, c] = mesh.triangles[triangle];
    const Vec3 first = mesh.vertices[b] - mesh.vertices[a];
    const Vec3 second = mesh.vertices[c] - mesh.vertices[a];
    Bounds box;
    if (glm::length(glm::cross(first, second)) <= least_sine * glm::length(first) * glm::length(second))
        return box;
    for (const std::uint32_t vertex : {a, b, c}) extend(box, mesh.vertices[vertex]);
    return box;
}

}  // namespace

MeshTree::MeshTree(const TriangleMesh& mesh)
    : mesh_(&mesh), shells_(find_shells(mesh)), tree_(mesh.triangles.size(), [&](BoxTree::Id triangle) {
          return bounds_unless_a_sliver(mesh, triangle);
      }) {
    has_inside_ = std::any_of(shells_.facing.begin(), shells_.facing.end(),
                              [](std::int8_t facing) { return facing != 0; });
    constexpr std::size_t most_in_a_cloud = 4096;
    if (mesh.vertices.size() <= most_in_a_cloud) cloud_.emplace(mesh.vertices);
    hollow_out_cavities();
    shells_.shell_of = std::vector<std::uint32_t>();
}

int MeshTree::winding(const Vec3& point, FunctionRef<bool(std::uint32_t)> counts) const {
    int exits = 0;
    tree_.query({point, {point.x, infinity, point.z}}, [&](BoxTree::Id triangle) {
        if (facing(triangle) == 0 || !counts(triangle)) return true;
        const auto corner = [&](std::size_t k) {
            return mesh_->vertices[mesh_->triangles[triangle][k]] - point;
        };
        const std::array<Vec3, 3> at{corner(0), corner(1), corner(2)};
        int in_front = 0;
        for (std::size_t k = 0; k < 3; ++k)
            in_front += origin_is_in_front(in_plan(at[k]), in_plan(at[(k + 1) % 3])) ? 1 : 0;
        if (in_front % 3 != 0) return true;
        const int upward = in_front == 0 ? 1 : -1;
        const Vec3 normal = glm::cross(at[1] - at[0], at[2] - at[0]);
        if (normal.y != 0 && glm::dot(normal, at[0]) * upward > 0) exits += upward * facing(triangle);
        return true;
    });
    return exits;
}

bool MeshTree::encloses(const Vec3& point) const {
    return has_inside_ && winding(point, [](std::uint32_t /*triangle*/) { return true; }) > 0;
}

/// A shell wound against the largest one is a cavity if it lies within the others, and else just mirrored.
void MeshTree::hollow_out_cavities() {
    const std::vector<Shells::Shell>& shells = shells_.shells;
    double usual = 0;
    for (const Shells::Shell& shell : shells)
        usual = std::abs(shell.volume) > std::abs(usual) ? shell.volume : usual;
    const auto is_usual = [&](std::uint32_t triangle) {
        return shells[shells_.shell_of[triangle]].volume * usual > 0;
    };

    std::vector<bool> sticks_out(shells.size());
    for (std::uint32_t triangle = 0; triangle < mesh_->triangles.size(); ++triangle) {
        if (facing(triangle) == 0 || is_usual(triangle)) continue;
        const std::uint32_t shell = shells_.shell_of[triangle];
        for (const std::uint32_t vertex : mesh_->triangles[triangle]) {
            const Vec3& point = mesh_->vertices[vertex];
            const bool is_extreme =
                smallest(glm::min(point - shells[shell].bounds.min, shells[shell].bounds.max - point)) == 0;
            if (is_extreme && !sticks_out[shell] && winding(point, is_usual) <= 0) sticks_out[shell] = true;
        }
    }
    for (std::uint32_t triangle = 0; triangle < mesh_->triangles.size(); ++triangle) {
        if (facing(triangle) != 0 && !is_usual(triangle) && !sticks_out[shells_.shell_of[triangle]]) {
            shells_.facing[triangle] = static_cast<std::int8_t>(-facing(triangle));
        }
    }
}

}  // namespace plumb
