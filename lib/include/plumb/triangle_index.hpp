#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <plumb/geometry.hpp>
#include <plumb/runtime.hpp>
#include <span>
#include <vector>

namespace plumb {

enum class IndexKind : std::uint8_t { bvh, grid };

struct IndexOptions {
    IndexKind kind = IndexKind::bvh;
    /// Cells along each axis of a grid, at most 512^3 in all. Without them they are chosen to suit the mesh.
    /// Fewer are made where they would dwarf the mesh, which changes no answer.
    std::optional<std::array<std::uint32_t, 3>> grid_cells = std::array<std::uint32_t, 3>{16, 16, 16};
};

struct TriangleHit {
    double distance = 0;  ///< In lengths of the ray's direction, as are the ray's own limits.
    std::uint32_t triangle = 0;
};

/// Answers ray and box queries over one mesh. Every kind of index gives the same answers.
///
/// Rays hit both sides of a triangle, its edges and corners included, and never slip between triangles
/// that share an edge or a corner. A ray that starts on a triangle, within rounding, hits it at distance 0;
/// any other ray in a triangle's plane misses it. A ray that is not finite or has no direction hits nothing.
/// An index never changes, so any number of threads may query it at once.
/// Only `build` makes one: later releases may add members, so do not derive from it.
class TriangleIndex {
public:
    /// Throws `Error` if a triangle names no vertex, a vertex is not finite, or the grid is past its limit.
    static std::unique_ptr<TriangleIndex> build(std::shared_ptr<const TriangleMesh> mesh,
                                                const IndexOptions& options = {});
    virtual ~TriangleIndex() = default;

    /// At equal distance the lower triangle wins.
    [[nodiscard]] virtual std::optional<TriangleHit> nearest_hit(const Ray& ray) const = 0;
    /// `nearest_hit` for each ray, on the calling thread and faster than one by one. The spans are equally
    /// long.
    virtual void nearest_hits(std::span<const Ray> rays,
                              std::span<std::optional<TriangleHit>> hits) const = 0;
    [[nodiscard]] virtual bool any_hit(const Ray& ray) const = 0;
    /// Nearest first. A crossing through a shared edge or corner is listed once, as its lowest triangle.
    [[nodiscard]] virtual std::vector<TriangleHit> all_hits(const Ray& ray) const = 0;
    /// The triangles that meet `box`, touching included, each once and in ascending order.
    [[nodiscard]] virtual std::vector<std::uint32_t> triangles_in(const Bounds& box) const = 0;
    /// What the index holds, without the mesh.
    [[nodiscard]] virtual std::size_t memory_bytes() const = 0;
};

}  // namespace plumb
