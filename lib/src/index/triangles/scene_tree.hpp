#pragma once

#include <span>

#include "index/triangles/ray_triangle_tests.hpp"
#include "index/triangles/wide_tree.hpp"

/// A wide tree over parts of any kind. It only finds candidates, and leaves the deciding to its caller.
namespace plumb::mesh_index {

struct SceneTree {
    WideTree tree;
    Bounds bounds;
    double own_reach = 0;
    double reach_per_length = 0;

    /// How far outside its bounds, or off its triangle, a part may still be met from `origin`.
    [[nodiscard]] double reach_from(const Vec3& origin) const {
        return own_reach + reach_per_length * largest_part(magnitudes(origin - tree.frame.centre));
    }
};

/// A part that a ray may hit.
struct Candidate {
    std::uint32_t ray;
    std::uint32_t part;  ///< The number of a triangle or of an instance.
};

/// Rays under way at once: enough to hide the wait for memory, and few enough for the first-level cache.
inline constexpr std::size_t most_flights = 48;
/// In one walk: few enough for the second-level cache, with all that is noted about them.
inline constexpr std::size_t rays_per_walk = 1024;

/// Decides the candidates of a batch of rays, a few dozen at a time. It may lower the `max_distance` of their
/// rays; minus infinity ends a ray's walk.
class RayJudge {
public:
    virtual ~RayJudge() = default;
    /// May be called twice before the judging, with a pause after each, for what must come from memory.
    virtual void fetch(std::span<const Candidate> triangles, std::span<const Candidate> instances,
                       bool is_second_call) = 0;
    /// Gets at most `RayTriangleTests::most` candidates.
    virtual void judge_triangles(std::span<const Candidate> candidates) = 0;
    virtual void judge_instances(std::span<const Candidate> candidates) = 0;
};

[[gnu::always_inline]] inline void fetch_corners(const Vec3* vertices,
                                                 const std::array<std::uint32_t, 3>& triangle) {
    for (const std::uint32_t vertex : triangle) prefetch(vertices + vertex);
}

/// Takes the number of a triangle, with `Link::leaf`, or that of an instance.
using PartVisitor = FunctionRef<void(Link::Kind, std::uint32_t)>;

}  // namespace plumb::mesh_index
