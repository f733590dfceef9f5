#pragma once

#include <cstdint>
#include <plumb/geometry.hpp>
#include <utility>
#include <vector>

#include "base/hash.hpp"
#include "base/hash_slots.hpp"

/// How a mesh's triangles are joined. Corners at the same position count as one.
namespace plumb {

/// For each vertex, the first one at its position.
std::vector<std::uint32_t> weld_by_position(const std::vector<Vec3>& vertices);

/// Which triangles share each edge. Side `3 * t + k` runs from corner `k` of triangle `t` to the next.
class EdgeRings {
public:
    /// The triangles that are `left_out` share no edge.
    EdgeRings(const TriangleMesh& mesh, const std::vector<std::uint32_t>& welded,
              const std::vector<bool>& left_out)
        : next_(mesh.triangles.size() * 3) {
        corners_.reserve(next_.size());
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

    /// The welded vertices at its ends.
    [[nodiscard]] std::uint32_t start_of(std::uint32_t side) const { return corners_[side]; }
    [[nodiscard]] std::uint32_t end_of(std::uint32_t side) const {
        return corners_[side % 3 == 2 ? side - 2 : side + 1];
    }
    [[nodiscard]] bool is_collapsed(std::uint32_t triangle) const {
        const std::uint32_t* corner = &corners_[std::size_t{triangle} * 3];
        return corner[0] == corner[1] || corner[1] == corner[2] || corner[2] == corner[0];
    }

private:
    [[nodiscard]] std::uint64_t key(std::uint32_t side) const {
        return std::uint64_t{std::min(corners_[side], end_of(side))} << 32U |
               std::max(corners_[side], end_of(side));
    }

    LargeVector<std::uint32_t> corners_;
    LargeVector<std::uint32_t> next_;
};

/// Winds alike the triangles that `seed` reaches over edges with two sides, the way most of them are wound.
/// `facing` is 1 for a triangle that keeps its winding, -1 for one that is turned over, and 0 until reached.
void wind_patch(const EdgeRings& rings, std::uint32_t seed, std::vector<std::int8_t>& facing);

/// Of the triangles that are not `closed`, those that lie on another, as in a mesh with a face for each side.
std::vector<bool> second_skin(const TriangleMesh& mesh, const std::vector<std::uint32_t>& welded,
                              const std::vector<bool>& closed);

/// One vertex of each connected part.
std::vector<std::uint32_t> one_vertex_a_part(const TriangleMesh& mesh,
                                             const std::vector<std::uint32_t>& welded);

}  // namespace plumb
