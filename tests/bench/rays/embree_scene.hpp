#pragma once

#include <embree3/rtcore.h>

#include <memory>
#include <optional>
#include <plumb/triangle_index.hpp>

namespace plumb::bench {

/// A mesh in Embree, in robust mode and on one thread. While one exists, Embree holds oneTBB, and so
/// plumb too, to one thread.
class EmbreeScene {
public:
    /// Copies the mesh as floats, but leaves the tree to `build`, so that only that is timed.
    explicit EmbreeScene(const TriangleMesh& mesh);
    void build();
    void nearest_hits(std::span<const Ray> rays, std::span<std::optional<TriangleHit>> hits) const;
    /// The triangle nearest to the origin of each ray.
    void nearest_points(std::span<const Ray> rays, std::span<std::optional<TriangleHit>> hits) const;

private:
    std::unique_ptr<RTCDeviceTy, void (*)(RTCDevice)> device_;
    std::unique_ptr<RTCSceneTy, void (*)(RTCScene)> scene_;
    RTCGeometry geometry_ = nullptr;  ///< The scene keeps it alive.
};

}  // namespace plumb::bench
