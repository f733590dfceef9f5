#include "solids/mesh/measures.hpp"

#include <algorithm>
#include <glm/matrix.hpp>
#include <utility>

#include "solids/mesh/shells.hpp"

namespace plumb {

std::optional<double> uniform_scale(const Mat3& axes) {
    const Mat3 squares = glm::transpose(axes) * axes;
    const Mat3 off = absolute(squares - Mat3(squares[0][0]));
    if (largest(off * Vec3(1)) > 1e-6 * squares[0][0]) return std::nullopt;
    return std::sqrt(squares[0][0]);
}

SurfaceArea surface_area(const TriangleMesh& mesh, const Mat3& axes) {
    assert(!mesh.vertices.empty());
    SurfaceArea sum;
    const Vec3 origin = axes * mesh.vertices.front();
    for (const auto& [a, b, c] : mesh.triangles) {
        const TriangleCorners corners{axes * mesh.vertices[a] - origin, axes * mesh.vertices[b] - origin,
                                      axes * mesh.vertices[c] - origin};
        const Vec3 area = area_of(corners);
        sum.area += glm::length(area);
        sum.centre += (corners[0] + corners[1] + corners[2]) * (glm::length(area) / 3);
        sum.facing += area;
    }
    sum.centre = origin + (sum.area > 0 ? sum.centre / sum.area : Vec3(0));
    if (glm::determinant(axes) < 0) sum.facing = -sum.facing;
    return sum;
}

std::vector<FaceArea> face_areas(const TriangleMesh& mesh, const MeshTree& tree) {
    std::vector<FaceArea> faces;
    faces.reserve(mesh.triangles.size());
    tree.tree().query(tree.tree().bounds(), [&](BoxTree::Id triangle) {
        const Vec3 area = area_of(corners_of(mesh, triangle));
        if (tree.shells().facing[triangle] != 0) faces.push_back({area, glm::length(area), triangle});
        return true;
    });
    return faces;
}

/// By weighted votes for a few candidates (Misra and Gries, "Finding repeated elements"). Small triangles
/// pool their weight until it is worth a vote, so a fine mesh is sampled by area.
std::vector<Vec3> main_normals(const TriangleMesh& mesh) {
    constexpr std::size_t candidates = 24;
    std::vector<std::pair<double, Vec3>> votes;
    constexpr double most_votes = 400;
    double whole = 0;
    for (std::uint32_t triangle = 0; triangle < mesh.triangles.size(); ++triangle)
        whole += glm::length(area_of(corners_of(mesh, triangle)));
    double pool = 0;
    for (std::uint32_t triangle = 0; triangle < mesh.triangles.size(); ++triangle) {
        const Vec3 area = area_of(corners_of(mesh, triangle));
        const double own = glm::length(area);
        pool += own;
        if (own == 0 || pool < whole / most_votes) continue;
        const double weight = std::exchange(pool, 0);
        const auto same = std::find_if(votes.begin(), votes.end(), [&](const auto& vote) {
            return std::abs(glm::dot(vote.second, area)) > 0.9999 * own;
        });
        if (same != votes.end()) {
            same->first += weight;
            continue;
        }
        votes.emplace_back(weight, area / own);
        if (votes.size() <= candidates) continue;
        const double least = std::min_element(votes.begin(), votes.end(), [](const auto& a, const auto& b) {
                                 return a.first < b.first;
                             })->first;
        for (auto& vote : votes) vote.first -= least;
        std::erase_if(votes, [](const auto& vote) { return vote.first <= 0; });
    }
    std::stable_sort(votes.begin(), votes.end(),
                     [](const auto& a, const auto& b) { return a.first > b.first; });
    std::vector<Vec3> normals;
    for (const auto& [weight, normal] : votes) {
        if (weight > whole / (2 * candidates)) normals.push_back(normal);
    }
    return normals;
}

}  // namespace plumb
