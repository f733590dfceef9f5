#include "solids/mesh/mesh_tree.hpp"

#include <algorithm>
#include <numbers>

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
    return is_sliver(mesh, triangle) ? Bounds{} : bounds_of(corners_of(mesh, triangle));
}

/// 1 if a ray straight up from `point` leaves through the triangle, -1 if it enters, and 0 if it misses.
int exit_above(const Vec3& point, const TriangleCorners& corners) {
    const TriangleCorners at{corners[0] - point, corners[1] - point, corners[2] - point};
    int in_front = 0;
    for (std::size_t k = 0; k < 3; ++k)
        in_front += origin_is_in_front(in_plan(at[k]), in_plan(at[(k + 1) % 3])) ? 1 : 0;
    if (in_front % 3 != 0) return 0;
    const int upward = in_front == 0 ? 1 : -1;
    const Vec3 normal = glm::cross(at[1] - at[0], at[2] - at[0]);
    return normal.y != 0 && glm::dot(normal, at[0]) * upward > 0 ? upward : 0;
}

/// The share of the sphere round `point` that is taken by a curtain hanging for ever from an edge
/// (Van Oosterom and Strackee, "The solid angle of a plane triangle").
double curtain_share(const Vec3& point, const Shell::Edge& edge) {
    const Vec3 a = unit_or_zero(edge[0] - point);
    const Vec3 b = unit_or_zero(edge[1] - point);
    // The denominator is 1 + a.b - a.y - b.y, in a form that keeps its digits under either end.
    return std::atan2(a.z * b.x - a.x * b.z, a.x * b.x + a.z * b.z + (1 - a.y) * (1 - b.y)) /
           (2 * std::numbers::pi);
}

}  // namespace

bool is_sliver(const TriangleMesh& mesh, std::uint32_t triangle) {
    constexpr double least_sine = 1e-12;
    const auto [a, b, c] = corners_of(mesh, triangle);
    return glm::length(glm::cross(b - a, c - a)) <= least_sine * glm::length(b - a) * glm::length(c - a);
}

MeshTree::MeshTree(const TriangleMesh& mesh)
    : mesh_(&mesh),
      shells_(find_shells(mesh)),
      tree_(mesh.triangles.size(),
            [&](BoxTree::Id triangle) { return bounds_unless_a_sliver(mesh, triangle); }),
      lids_(shells_.lids.size(), [&](BoxTree::Id lid) { return bounds_of(shells_.lids[lid].corners); }),
      shell_bounds_(shells_.shells.size(), [&](BoxTree::Id shell) { return shells_.shells[shell].bounds; }) {
    for (std::uint32_t triangle = 0; triangle < mesh.triangles.size(); ++triangle) {
        if (is_sliver(mesh, triangle)) slivers_.push_back(triangle);
    }
    sliver_tree_ =
        BoxTree(slivers_.size(), [&](BoxTree::Id at) { return bounds_of(corners_of(mesh, slivers_[at])); });
    constexpr std::size_t most_in_a_cloud = 4096;
    if (mesh.vertices.size() <= most_in_a_cloud) cloud_.emplace(mesh.vertices);
    find_cavities();
}

/// By the generalised winding number (Jacobson, Kavan and Sorkine-Hornung, "Robust inside-outside
/// segmentation using generalized winding numbers"). With a curtain hung from each loose edge the shell is
/// closed, so a ray counts its winding number exactly, and the curtains' share is then taken off again.
bool MeshTree::surrounds(std::uint32_t shell, const Vec3& point) const {
    assert(shell < shells_.shells.size());
    const Shell& own = shells_.shells[shell];
    if (!meet(own.bounds, {point, point})) return false;
    // Right under a loose edge, the ray and the curtain might each leave the count to the other.
    const Vec3 from = own.loose_edges.empty()
                          ? point
                          : point + Vec3(0.8314696, 0, 0.5555702) * (1e-9 * largest(size_of(own.bounds)));
    const Bounds column{from, {from.x, own.bounds.max.y, from.z}};
    double winding = 0;
    tree_.query(column, [&](BoxTree::Id triangle) {
        if (shells_.shell_of[triangle] == shell)
            winding += exit_above(from, corners_of(*mesh_, triangle)) * shells_.facing[triangle];
        return true;
    });
    lids_.query(column, [&](BoxTree::Id lid) {
        if (shells_.lids[lid].shell == shell) winding += exit_above(from, shells_.lids[lid].corners);
        return true;
    });
    for (const Shell::Edge& edge : own.loose_edges) winding -= curtain_share(from, edge);
    return winding > 0.5;
}

Interval MeshTree::extent(const Vec3& axis) const {
    return cloud_ ? cloud_->projection(axis) : Interval{lowest_along(axis), -lowest_along(-axis)};
}

double MeshTree::lowest_along(const Vec3& up) const {
    const Vec3 spread = glm::abs(up);
    // Corners level with the lowest so far are not worth a visit, and a flat side has many.
    const double worth_it = 1e-6 * glm::dot(size_of(tree_.bounds()), spread);
    double lowest = infinity;
    double limit = infinity;
    tree_.walk(
        limit,
        [&](const Bounds& box) {
            return (glm::dot(box.min + box.max, up) - glm::dot(size_of(box), spread)) / 2;
        },
        [&](BoxTree::Id triangle) {
            for (const Vec3& corner : corners_of(*mesh_, triangle))
                lowest = std::min(lowest, glm::dot(corner, up));
            limit = lowest - worth_it;
        });
    return lowest;
}

bool MeshTree::has_inside(const Mat3& axes) const {
    return std::any_of(shells_.shells.begin(), shells_.shells.end(),
                       [&](const Shell& shell) { return is_solid(shell, axes); });
}

bool MeshTree::encloses(const Vec3& point, const Mat3& axes) const {
    int layers = 0;
    shell_bounds_.query({point, point}, [&](BoxTree::Id shell) {
        if (const int sign = filling(shell, axes); sign != 0 && surrounds(shell, point)) layers += sign;
        return true;
    });
    return layers > 0;
}

/// A shell that lies within one wound the other way may be a cavity. One that sticks out was just mirrored.
void MeshTree::find_cavities() {
    std::vector<Shell>& shells = shells_.shells;
    const auto is_inward = [](const Shell& shell) { return shell.is_wound_inward; };
    if (std::all_of(shells.begin(), shells.end(), is_inward) ||
        std::none_of(shells.begin(), shells.end(), is_inward))
        return;

    std::vector<std::array<Vec3, 6>> extremes(shells.size());
    for (std::uint32_t triangle = 0; triangle < mesh_->triangles.size(); ++triangle) {
        const std::uint32_t shell = shells_.shell_of[triangle];
        if (shell == Shell::none) continue;
        for (const Vec3& corner : corners_of(*mesh_, triangle)) {
            for (int axis = 0; axis < 3; ++axis) {
                if (corner[axis] == shells[shell].bounds.min[axis]) extremes[shell][axis] = corner;
                if (corner[axis] == shells[shell].bounds.max[axis]) extremes[shell][axis + 3] = corner;
            }
        }
    }
    for (std::size_t shell = 0; shell < shells.size(); ++shell) {
        Shell& own = shells[shell];
        shell_bounds_.query({extremes[shell][0], extremes[shell][0]}, [&](BoxTree::Id around) {
            const Shell& other = shells[around];
            const bool is_nearer = own.lies_in == Shell::none || other.volume < shells[own.lies_in].volume;
            if (is_nearer && other.is_wound_inward != own.is_wound_inward && other.volume > own.volume &&
                std::all_of(extremes[shell].begin(), extremes[shell].end(),
                            [&](const Vec3& point) { return surrounds(around, point); }))
                own.lies_in = around;
            return true;
        });
    }
}

}  // namespace plumb
