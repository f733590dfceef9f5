#include "geometry/shells.hpp"

#include <bit>
#include <numeric>
#include <span>

#include "base/disjoint_sets.hpp"
#include "base/hash.hpp"
#include "base/hash_slots.hpp"
#include "geometry/bounds.hpp"

namespace plumb {
namespace {

/// For each vertex, the first one at its position.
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

/// Which triangles share each edge. Side `3 * t + k` runs from corner `k` of triangle `t` to the next.
class EdgeRings {
public:
    /// The triangles that are `left_out` share no edge.
    EdgeRings(const TriangleMesh& mesh, const std::vector<std::uint32_t>& welded,
              const std::vector<bool>& left_out)
        : next_(mesh.triangles.size() * 3) {
        for (const auto& triangle : mesh.triangles) {
            for (const std::uint32_t vertex : triangle) corners_.push_back(welded[vertex]);
        }
        HashSlots edges;
        edges.reserve(next_.size() / 2);
        for (std::uint32_t side = 0; side < next_.size(); ++side) {
            next_[side] = side;
            if (left_out[side / 3] || is_collapsed(side / 3)) continue;
            const std::uint64_t hash = mix_bits(key(side));
            const std::uint32_t twin =
                edges.find(hash, [&](std::uint32_t other) { return key(other) == key(side); });
            if (twin == HashSlots::none) {
                edges.insert(hash, side);
            } else {
                std::swap(next_[side], next_[twin]);
            }
        }
    }

    /// The next side around the same edge; `side` itself on a border.
    [[nodiscard]] std::uint32_t next(std::uint32_t side) const { return next_[side]; }
    [[nodiscard]] int direction(std::uint32_t side) const { return corners_[side] < end_of(side) ? 1 : -1; }

    /// Takes `side` off its edge, and returns the one that it leaves on a border, if any.
    std::uint32_t detach(std::uint32_t side) {
        std::uint32_t before = side;
        while (next_[before] != side) before = next_[before];
        next_[before] = std::exchange(next_[side], side);
        return before != side && next_[before] == before ? before : HashSlots::none;
    }

private:
    [[nodiscard]] std::uint32_t end_of(std::uint32_t side) const {
        return corners_[side % 3 == 2 ? side - 2 : side + 1];
    }
    [[nodiscard]] std::uint64_t key(std::uint32_t side) const {
        return std::uint64_t{std::min(corners_[side], end_of(side))} << 32U |
               std::max(corners_[side], end_of(side));
    }
    [[nodiscard]] bool is_collapsed(std::uint32_t triangle) const {
        const std::uint32_t* corner = &corners_[std::size_t{triangle} * 3];
        return corner[0] == corner[1] || corner[1] == corner[2] || corner[2] == corner[0];
    }

    std::vector<std::uint32_t> corners_;
    std::vector<std::uint32_t> next_;
};

/// Peels away every triangle with a border, again and again. A fin goes; the box that it stood on stays.
std::vector<bool> peel_open_triangles(EdgeRings& rings, std::uint32_t triangles) {
    std::vector<bool> peeled(triangles);
    std::vector<std::uint32_t> borders;
    for (std::uint32_t side = 0; side < triangles * 3; ++side) {
        if (rings.next(side) == side) borders.push_back(side);
    }
    while (!borders.empty()) {
        const std::uint32_t triangle = borders.back() / 3;
        borders.pop_back();
        if (peeled[triangle]) continue;
        peeled[triangle] = true;
        for (std::uint32_t side = triangle * 3; side < triangle * 3 + 3; ++side) {
            if (const std::uint32_t left = rings.detach(side); left != HashSlots::none)
                borders.push_back(left);
        }
    }
    return peeled;
}

/// Winds alike the triangles that `seed` reaches over edges with two sides, the way most of them are wound.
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

/// For each triangle, the lowest one of its shell; `open` unless each edge there is run as often each way.
std::vector<std::uint32_t> closed_groups(const EdgeRings& rings, const std::vector<std::int8_t>& facing) {
    DisjointSets groups(facing.size());
    std::vector<bool> counted(facing.size() * 3);
    std::vector<std::uint32_t> unbalanced;
    for (std::uint32_t first = 0; first < counted.size(); ++first) {
        int balance = 0;
        for (std::uint32_t side = first; !counted[side]; side = rings.next(side)) {
            counted[side] = true;
            balance += facing[side / 3] * rings.direction(side);
            groups.unite(first / 3, side / 3);
        }
        if (balance != 0) unbalanced.push_back(first / 3);
    }
    std::vector<std::uint32_t> names = std::move(groups).names();
    std::vector<bool> leaks(facing.size());
    for (const std::uint32_t triangle : unbalanced) leaks[names[triangle]] = true;
    for (std::size_t triangle = 0; triangle < names.size(); ++triangle) {
        if (facing[triangle] == 0 || leaks[names[triangle]]) names[triangle] = Shells::open;
    }
    return names;
}

/// Numbers the shells, measures them, and turns each one's `facing` outward.
void measure_shells(const TriangleMesh& mesh, Shells& found) {
    std::vector<Vec3> origins;
    for (std::uint32_t triangle = 0; triangle < mesh.triangles.size(); ++triangle) {
        std::uint32_t& number = found.shell_of[triangle];
        if (number == Shells::open) continue;
        const auto [a, b, c] = mesh.triangles[triangle];
        if (number == triangle) {
            number = static_cast<std::uint32_t>(found.shells.size());
            found.shells.emplace_back();
            origins.push_back(mesh.vertices[a]);
        } else {
            number = found.shell_of[number];
        }
        Shells::Shell& shell = found.shells[number];
        for (const std::uint32_t vertex : {a, b, c}) extend(shell.bounds, mesh.vertices[vertex]);
        const Vec3& origin = origins[number];
        shell.volume += found.facing[triangle] *
                        glm::dot(mesh.vertices[a] - origin,
                                 glm::cross(mesh.vertices[b] - origin, mesh.vertices[c] - origin)) /
                        6;
    }
    for (std::size_t triangle = 0; triangle < mesh.triangles.size(); ++triangle) {
        std::uint32_t& number = found.shell_of[triangle];
        const double volume = number == Shells::open ? 0 : found.shells[number].volume;
        // A sheet with a face on each side has no border, and no inside either.
        constexpr double least_fill = 1e-12;
        if (volume == 0 ||
            std::abs(volume) <= least_fill * std::pow(largest(size_of(found.shells[number].bounds)), 3)) {
            number = Shells::open;
            found.facing[triangle] = 0;
        } else if (volume < 0) {
            found.facing[triangle] = static_cast<std::int8_t>(-found.facing[triangle]);
        }
    }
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

Shells shells_without(const TriangleMesh& mesh, const std::vector<std::uint32_t>& welded,
                      const std::vector<bool>& left_out) {
    const auto triangles = static_cast<std::uint32_t>(mesh.triangles.size());
    EdgeRings rings(mesh, welded, left_out);
    const std::vector<bool> peeled = peel_open_triangles(rings, triangles);
    Shells found;
    found.facing.resize(triangles);
    for (std::uint32_t triangle = 0; triangle < triangles; ++triangle) {
        if (!peeled[triangle] && found.facing[triangle] == 0) wind_patch(rings, triangle, found.facing);
    }
    found.shell_of = closed_groups(rings, found.facing);
    measure_shells(mesh, found);
    return found;
}

/// Marks the open triangles that lie on another, as in a mesh with a face for each side. A quad's back is
/// often split along its other diagonal, so a triangle goes if an earlier one in its plane has two of its
/// corners, on the same side.
std::vector<bool> second_skin(const TriangleMesh& mesh, const std::vector<std::uint32_t>& welded,
                              const Shells& found) {
    std::vector<bool> is_second(mesh.triangles.size());
    for (std::size_t triangle = 0; triangle < is_second.size(); ++triangle)
        is_second[triangle] = found.facing[triangle] != 0;
    const EdgeRings rings(mesh, welded, is_second);
    std::fill(is_second.begin(), is_second.end(), false);
    const auto inward_of = [&](std::uint32_t side) {
        const auto corner = [&](std::uint32_t k) {
            return mesh.vertices[mesh.triangles[side / 3][(side + k) % 3]];
        };
        const Vec3 edge = corner(1) - corner(0);
        return glm::normalize(glm::cross(glm::cross(edge, corner(2) - corner(0)), edge));
    };
    constexpr int most_around_an_edge = 8;
    for (std::uint32_t side = 0; side < is_second.size() * 3; ++side) {
        std::uint32_t other = rings.next(side);
        for (int seen = 0; other != side && seen < most_around_an_edge; other = rings.next(other), ++seen) {
            if (other < side && !is_second[other / 3] &&
                glm::dot(inward_of(side), inward_of(other)) > 1 - 1e-9)
                is_second[side / 3] = true;
        }
    }
    return is_second;
}

}  // namespace

Shells find_shells(const TriangleMesh& mesh) {
    const std::vector<std::uint32_t> welded = weld_by_position(mesh.vertices);
    Shells found = shells_without(mesh, welded, std::vector<bool>(mesh.triangles.size()));
    if (std::find(found.facing.begin(), found.facing.end(), 0) != found.facing.end()) {
        const std::vector<bool> left_out = second_skin(mesh, welded, found);
        if (std::find(left_out.begin(), left_out.end(), true) != left_out.end())
            found = shells_without(mesh, welded, left_out);
    }
    found.parts = one_vertex_a_part(mesh, welded);
    return found;
}

}  // namespace plumb
