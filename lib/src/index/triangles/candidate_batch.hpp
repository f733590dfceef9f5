#pragma once

#include <bit>
#include <span>

#include "index/triangles/flight_pool.hpp"

namespace plumb::mesh_index {

struct Candidate {
    Flight* flight;
    std::uint32_t triangle;
    std::array<std::uint32_t, 3> vertices;
};

/// The triangles that one round of leaves could not rule out, on their way from memory to the exact test.
/// Its functions are called in the order in which they stand.
class CandidateBatch {
public:
    explicit CandidateBatch(const TriangleMesh& mesh) : mesh_(mesh) {}

    void clear() { count_ = 0; }

    /// Adds the leaf's triangles whose bits are set. Most leaves keep one or none, which takes no branch.
    void add(Flight& flight, const WideLeaf& leaf, unsigned kept) {
        do {
            const int slot = std::countr_zero(kept | 1U << (tree_width - 1));
            candidates_[count_].flight = &flight;
            candidates_[count_].triangle = static_cast<std::uint32_t>(leaf.triangles[slot]);
            count_ += static_cast<std::size_t>(kept != 0);
            kept &= kept - 1;
        } while (kept != 0);
    }

    /// Always inlined, or GCC would take it for a call without effect and drop it.
    [[gnu::always_inline]] void fetch_triangles() {
        for (const Candidate& candidate : candidates())
            __builtin_prefetch(&mesh_.triangles[candidate.triangle]);
    }

    void fetch_vertices() {
        for (Candidate& candidate : candidates()) {
            candidate.vertices = mesh_.triangles[candidate.triangle];
            for (const std::uint32_t vertex : candidate.vertices) {
                __builtin_prefetch(&mesh_.vertices[vertex].x);
                __builtin_prefetch(&mesh_.vertices[vertex].z);
            }
        }
    }

    /// `HitSearch::offer` for each, with the numbers in columns so that the first looks run in vectors.
    void offer_all() {
        const std::size_t count = count_;
        for (std::size_t n = 0; n < count; ++n) place_corners(n);
        for (std::size_t n = 0; n < count; ++n) {
            const FirstLook look = first_look(corner(0, n), corner(1, n), corner(2, n), slacks_[n]);
            depths_[n] = look.depth;
            hit_margins_[n] = look.hit_margin;
            miss_margins_[n] = look.miss_margin;
        }
        for (std::size_t n = 0; n < count; ++n) {
            candidates_[n].flight->search.conclude(candidates_[n].triangle,
                                                   {depths_[n], hit_margins_[n], miss_margins_[n]});
        }
    }

    std::span<Candidate> candidates() { return {candidates_.data(), count_}; }

private:
    static constexpr std::size_t capacity = most_flights * tree_width;
    using Column = std::array<double, capacity + 8>;  ///< A line longer, so columns use different cache sets.

    void place_corners(std::size_t n) {
        const RayFrame frame = candidates_[n].flight->search.frame();
        for (std::size_t which = 0; which < 3; ++which) {
            const Vec3 local = frame.local(mesh_.vertices[candidates_[n].vertices[which]]);
            for (int axis = 0; axis < 3; ++axis) corners_[which][axis][n] = local[axis];
        }
        slacks_[n] = frame.slack;
    }
    [[nodiscard]] Vec3 corner(std::size_t which, std::size_t n) const {
        return {corners_[which][0][n], corners_[which][1][n], corners_[which][2][n]};
    }

    const TriangleMesh& mesh_;
    std::size_t count_ = 0;
    std::array<Candidate, capacity> candidates_;
    std::array<std::array<Column, 3>, 3> corners_;
    Column slacks_;
    Column depths_;
    Column hit_margins_;
    Column miss_margins_;
};

}  // namespace plumb::mesh_index
