#pragma once

#include <optional>
#include <plumb/triangle_index.hpp>
#include <vector>

#include "index/float4.hpp"
#include "index/triangles/checked_mesh.hpp"
#include "index/triangles/ray_triangle.hpp"

namespace plumb::mesh_index {

/// The part of a ray that is level with a mesh along the axis that the ray mostly follows. A place on it is
/// a *run*: how far it is from `start` along that axis. Starting at the mesh keeps the numbers small.
struct RayPath {
    Vec3 start;
    Vec3 step;      ///< The direction, scaled so that its largest part is 1 or -1.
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
    [[nodiscard]] const std::optional<TriangleHit>& nearest() const { return nearest_; }
    /// Nearest first, with those that neighbouring triangles share listed once.
    [[nodiscard]] std::vector<TriangleHit> distinct_crossings(std::vector<FoundHit> found) const;

private:
    [[nodiscard]] Corners in_frame(std::uint32_t triangle) const;
    bool record(std::uint32_t triangle, const Crossing& crossing);

    RayFrame frame_;
    RayPath path_;
    const TriangleMesh* mesh_;
    std::vector<FoundHit>* every_hit_;
    double depth_per_distance_;  ///< The direction's largest part, with its sign.
    double skipped_run_;         ///< From the ray's origin to the path's start.
    double min_distance_;
    double max_distance_;
    std::optional<TriangleHit> nearest_;
};

/// The axes of `RayFrame` for a direction whose parts have these sizes, the largest of which is `pace`.
inline const std::array<int, 3>& axes_along(const Vec3& size, double pace) {
    // A table, as random rays would make the processor guess a branch wrong.
    static constexpr std::array<std::array<int, 3>, 4> orders{{{1, 2, 0}, {2, 0, 1}, {0, 1, 2}, {0, 1, 2}}};
    return orders[static_cast<int>(size.y > size.x) + 2 * static_cast<int>(size.z == pace)];
}

inline RayFrame frame_along(const Ray& ray, const CheckedMesh& mesh) {
    const Vec3 size = magnitudes(ray.direction);
    RayFrame frame;
    frame.axes = axes_along(size, largest_part(size));
    frame.origin = frame.reordered(ray.origin);
    frame.slack = mesh.slack(largest_part(magnitudes(ray.origin)));
    const Vec3 direction = frame.reordered(ray.direction);
    frame.shear = Vec2(direction.x, direction.y) / direction.z;
    return frame;
}

/// Where a `HitSearch` of `mesh` would find that the ray hits a triangle of it, whatever the ray's limits.
/// It is NaN for a miss.
inline double distance_to(const Corners& corners, const CheckedMesh& mesh, const Ray& ray) {
    const RayFrame frame = frame_along(ray, mesh);
    const Corners seen{frame.local(corners[0]), frame.local(corners[1]), frame.local(corners[2])};
    const std::optional<Crossing> crossing = cross_triangle(seen, frame.slack);
    return crossing ? crossing->depth / frame.reordered(ray.direction).z + 0.0
                    : std::numeric_limits<double>::quiet_NaN();
}

inline bool HitSearch::begin(const CheckedMesh& mesh, const Ray& ray, std::vector<FoundHit>* every_hit) {
    const double pace = largest_part(magnitudes(ray.direction));
    const Vec3 step = ray.direction / pace;
    frame_ = frame_along(ray, mesh);
    const Vec3 direction = frame_.reordered(ray.direction);

    const double reach = reach_in_slacks * frame_.slack;
    const double sign = std::copysign(1.0, direction.z);
    const double to_min = (frame_.reordered(mesh.bounds().min).z - frame_.origin.z) * sign;
    const double to_max = (frame_.reordered(mesh.bounds().max).z - frame_.origin.z) * sign;
    const double enter = std::max(std::min(to_min, to_max) - reach, ray.min_distance * pace);
    const double leave = std::min(std::max(to_min, to_max) + reach, ray.max_distance * pace);
    const Vec3 start = ray.origin + step * enter;
    path_ = {{start.x, start.y, start.z}, {step.x, step.y, step.z}, leave - enter, reach};

    mesh_ = &mesh.data();
    every_hit_ = every_hit;
    depth_per_distance_ = direction.z;
    skipped_run_ = enter;
    min_distance_ = ray.min_distance;
    max_distance_ = ray.max_distance;
    nearest_ = std::optional<TriangleHit>();
    // Whatever is wrong with the ray, and an empty mesh, leave the path not finite.
    return std::isfinite(start.x + start.y + start.z + path_.length) && enter <= leave &&
           min_distance_ <= max_distance_;
}

inline bool HitSearch::record(std::uint32_t triangle, const Crossing& crossing) {
    const double distance = crossing.depth / depth_per_distance_ + 0.0;  // The sum turns -0 into 0.
    if (!(distance >= min_distance_ && distance <= max_distance_)) return false;
    if (every_hit_ != nullptr) {
        every_hit_->push_back({{distance, triangle}, crossing.shared});
        return false;
    }
    if (distance == max_distance_ && nearest_ && triangle >= nearest_->triangle) return false;
    nearest_ = std::optional(TriangleHit{distance, triangle});
    max_distance_ = distance;
    path_.length = std::abs(crossing.depth * std::copysign(1.0, depth_per_distance_) - skipped_run_);
    return true;
}

/// Whether a search goes on after its first hit.
enum class Until : std::uint8_t { first_hit, end_of_path };

}  // namespace plumb::mesh_index
