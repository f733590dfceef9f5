#pragma once

#include <optional>
#include <plumb/triangle_index.hpp>
#include <vector>

#include "index/triangles/checked_mesh.hpp"
#include "index/triangles/ray_triangle.hpp"

namespace plumb::mesh_index {

/// The part of a ray that lies in a mesh's bounds. A place on it is a *run*: how far it is from `start`
/// along the axis that the ray mostly follows. Starting at the mesh keeps the numbers small.
struct RayPath {
    Vec3 start;
    Vec3 step;      ///< The direction, scaled so that its largest part is 1 or -1.
    Vec3 inverse;   ///< 1 / `step`, huge but finite where that is zero.
    double length;  ///< The run at which the path ends.
    double reach;   ///< A triangle that the ray hits is within this of the path, along each axis.
};

struct FoundHit {
    TriangleHit hit;
    bool shared;  ///< As in `Crossing`.
};

/// One ray's search of a mesh. An index offers it every triangle near its path, in any order and as often
/// as it likes; the answer depends on neither.
class HitSearch {
public:
    /// With `every_hit`, hits are appended to it and the path never shortens. False if nothing can be hit,
    /// and then nothing may be offered.
    bool begin(const CheckedMesh& mesh, const Ray& ray, std::vector<FoundHit>* every_hit = nullptr);

    /// Tests a triangle. True if it is the nearest hit so far, which ends the path there.
    bool offer(std::uint32_t triangle);

    [[nodiscard]] const RayFrame& frame() const { return frame_; }
    [[nodiscard]] const RayPath& path() const { return path_; }
    [[nodiscard]] std::optional<TriangleHit> nearest() const {
        if (nearest_ == no_triangle) return std::nullopt;
        return TriangleHit{max_distance_, nearest_};
    }
    /// Nearest first, with those that neighbouring triangles share listed once.
    [[nodiscard]] std::vector<TriangleHit> distinct_crossings(std::vector<FoundHit> found) const;

private:
    static constexpr std::uint32_t no_triangle = ~std::uint32_t{0};

    RayFrame frame_;
    RayPath path_;
    const TriangleMesh* mesh_;
    std::vector<FoundHit>* every_hit_;
    double depth_per_distance_;  ///< The direction's largest part, with its sign.
    double skipped_run_;         ///< From the ray's origin to the path's start.
    double min_distance_;
    double max_distance_;
    std::uint32_t nearest_;
};

/// Whether a search goes on after its first hit.
enum class Until : std::uint8_t { first_hit, end_of_path };

}  // namespace plumb::mesh_index
