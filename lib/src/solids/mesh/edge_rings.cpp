#include "solids/mesh/edge_rings.hpp"

#include <algorithm>
#include <bit>
#include <glm/geometric.hpp>

#include "base/disjoint_sets.hpp"

namespace plumb {

std::vector<std::uint32_t> weld_by_position(const std::vector<Vec3>& vertices) {
    HashSlots seen;
    seen.reserve(vertices.size());
    std::vector<std::uint32_t> first(vertices.size());
    for (std::uint32_t vertex = 0; vertex < vertices.size(); ++vertex) {
        std::uint64_t hash = 0;
        // Adding 0 makes -0 into 0.
        for (int axis = 0; axis < 3; ++axis)
            hash = mix_bits(hash ^ std::bit_cast<std::uint64_t>(vertices[vertex][axis] + 0.0));
        first[vertex] =
            seen.find(hash, [&](std::uint32_t other) { return vertices[other] == vertices[vertex]; });
        if (first[vertex] == HashSlots::none) seen.insert(hash, first[vertex] = vertex);
    }
    return first;
}

void wind_patch(const EdgeRings& rings, std::uint32_t seed, std::vector<std::int8_t>& facing) {
    std::vector<std::uint32_t> patch{seed};
    facing[seed] = 1;
    std::int64_t votes = 0;
    for (std::size_t i = 0; i < patch.size(); ++i) {
        const std::uint32_t triangle = patch[i];
        votes += facing[triangle];
        for (std::uint32_t side = triangle * 3; side < triangle * 3 + 3; ++side) {
            const std::uint32_t twin = rings.next(side);
            if (rings.next(twin) != side || facing[twin / 3] != 0) continue;
            facing[twin / 3] =
                static_cast<std::int8_t>(-facing[triangle] * rings.direction(side) * rings.direction(twin));
            patch.push_back(twin / 3);
        }
    }
    if (votes >= 0) return;
    for (const std::uint32_t triangle : patch) facing[triangle] = static_cast<std::int8_t>(-facing[triangle]);
}

/// A quad's back is often split along its other diagonal, so a triangle goes if an earlier one in its plane
/// has two of its corners, on the same side.
std::vector<bool> second_skin(const TriangleMesh& mesh, const std::vector<std::uint32_t>& welded,
                              const std::vector<bool>& closed) {
    const EdgeRings rings(mesh, welded, closed);
    std::vector<bool> is_second(mesh.triangles.size());
    const auto inward_of = [&](std::uint32_t side) {
        const auto corner = [&](std::uint32_t k) {
            return mesh.vertices[mesh.triangles[side / 3][(side + k) % 3]];
        };
        const Vec3 edge = corner(1) - corner(0);
        return glm::normalize(glm::cross(glm::cross(edge, corner(2) - corner(0)), edge));
    };
    for (std::uint32_t side = 0; side < is_second.size() * 3; ++side) {
        for (std::uint32_t other = rings.next(side); other != side && !is_second[side / 3];
             other = rings.next(other)) {
            if (other < side && !is_second[other / 3] &&
                glm::dot(inward_of(side), inward_of(other)) > 1 - 1e-9)
                is_second[side / 3] = true;
        }
    }
    return is_second;
}

std::vector<std::uint32_t> one_vertex_a_part(const TriangleMesh& mesh,
                                             const std::vector<std::uint32_t>& welded) {
    DisjointSets parts(welded.size());
    std::vector<bool> used(welded.size());
    for (const auto& triangle : mesh.triangles) {
        for (const std::uint32_t vertex : triangle) {
            used[welded[vertex]] = true;
            parts.unite(welded[triangle[0]], welded[vertex]);
        }
    }
    std::vector<std::uint32_t> firsts;
    for (std::uint32_t vertex = 0; vertex < welded.size(); ++vertex) {
        if (used[vertex] && parts.find(vertex) == vertex) firsts.push_back(vertex);
    }
    return firsts;
}

}  // namespace plumb
